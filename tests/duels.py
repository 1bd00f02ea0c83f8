"""Seeded positions in which opponents act."""

import random
from dataclasses import replace
from functools import cache

import networkx as nx

from rdsolve.engines.common.tables import tables_of
from rdsolve.engines.duel.oracle import Oracle
from rdsolve.files.boards import standard_board
from rdsolve.model.actions import ANY, WAIT, Action
from rdsolve.model.cards import BASIC_CARDS, PAWN_CARDS, card_order, dragon
from rdsolve.model.graphs import place_graph, span_graph
from rdsolve.model.house_rules import Rules
from rdsolve.model.pieces import Laid
from rdsolve.model.position import Position
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment, unopposed
from rdsolve.questions.goals import WIN, Goal
from rdsolve.questions.question import Question
from rdsolve.rules import building, effects, legality, programs, turns
from tests import strategies


def _entry(rng, position, colour, hero):
    hand = position.player(colour).hand
    kind = rng.choice(["wait", "?", "?", "card", "card", "written", "written"])
    if kind in ("wait", "?") or not hand:
        return ANY if kind == "?" or colour == hero else WAIT
    card = rng.choice(hand)
    if kind == "card":
        return Action(card)
    if card in BASIC_CARDS and rng.random() < 0.05:
        return Action(card, outcome="cancelled")
    return rng.choice(list(effects.card_actions(position, colour, card)))


def _write_program(rng, position, colour, hero, length):
    """Written choices are legal now, and so only sometimes when their slot comes."""
    for _ in range(length):
        player = position.player(colour)
        entry = _entry(rng, position, colour, hero)
        longer = position.with_player(replace(player, program=(*player.program, entry)))
        if any(programs.program_violations(longer, colour)):
            longer = position.with_player(replace(player, program=(*player.program, ANY)))
        position = longer
    return position


def _near_goal(rng, position, hero):
    """Move the hero to a plank from which the board alone leads to its goal, if there is one."""
    graph = place_graph(position)
    distances = nx.single_source_shortest_path_length(graph, position.board.goals[hero], cutoff=3)
    places = [p for p, steps in distances.items() if steps and not position.pawns_on(p)]
    return position.with_pawn(hero, rng.choice(places)) if places else position


def small_duel(rng, players=None, slots=None, cards=5):
    """A position that plain minimax can search: a tiny board, short turns and small hands."""
    board = strategies.small_board(
        rng, rng.randint(2, cards - 1), rng.randint(1, min(cards // 2, 3))
    )
    rules = replace(strategies.house_rules(rng), slots=slots or rng.choice([1, 2, 2, 3, 3, 4]))
    colours = rng.sample(board.seats, players or rng.choice([2, 2, 3]))
    hero = colours[0]
    position = Position.start(board, colours, rules)
    if rng.random() < 0.5 and nx.has_path(span_graph(board), hero, board.goals[hero]):
        position = _bridge(rng, position, hero)
        for other in colours[1:]:
            free = [laid.plank for laid in position.planks if not position.pawns_on(laid.plank)]
            position = position.with_pawn(other, rng.choice([other, *free]))
    else:
        position = strategies._scatter_pieces(rng, position)
        if rng.random() < 0.7:
            position = _near_goal(rng, position, hero)
    slot = rng.choice([1, 1, rng.randint(1, rules.slots)])
    position = replace(position, slot=slot, first=rng.choice(colours))
    for player in position.players:
        kept = set(rng.sample(player.hand, rng.randint(cards - 4, cards)))
        if player.colour == hero:
            kept |= set(rng.sample(["move1", "move2", "jump"], 2))
        hand = tuple(card for card in player.hand if card in kept)
        played = tuple(rng.sample(hand, min(slot - 1, len(hand)))) if rng.random() < 0.5 else ()
        dealt = position.with_player(replace(player, hand=hand, played=played))
        if any(programs.program_violations(dealt, player.colour)):
            dealt = position.with_player(replace(player, hand=hand))
        length = rng.choice([0, 0, 0, 0, 2] if player.colour == hero else [0, 2, 4])
        position = _write_program(rng, dealt, player.colour, hero, length)
        if player.colour != hero and (not length or rng.random() < 0.3):
            position = position.with_player(replace(position.player(player.colour), then=ANY))
    if rng.random() < 0.2:
        position = replace(position, resolved=rng.randrange(len(colours)))
    legality.require_legal(position)
    return position, hero


def turns_for(position):
    """A horizon of four to six slots."""
    return {1: 4, 2: 2, 3: 2}.get(position.rules.slots, 1)


@cache
def contested_duel(seed, players=None, slots=None, cards=5):
    """A small duel in which the hero would win, though not at once, if the opponents waited."""
    rng = random.Random(seed)
    while True:
        position, hero = small_duel(rng, players, slots, cards)
        horizon = position.slots_within(turns_for(position))
        quiet = unopposed(Moment.opening(position, hero))
        oracle = Oracle(quiet, horizon, Budget())
        if oracle.wins(quiet, horizon) and (rng.random() < 0.1 or not oracle.wins(quiet, 1)):
            return position, hero


def random_play(rng, position, slots):
    """Every player's steps in so many slots of random cards and choices."""
    for _ in range(slots * len(position.players)):
        if position.winner:
            return
        cards = programs.playable_cards(position, colour := position.next)
        actions = cards and list(turns.legal_actions(position, colour, rng.choice(cards)))
        yield (step := turns.resolve(position, rng.choice(actions or [WAIT])))
        position = step.after


def written_duel(rng, players=None, cards=5):
    """The opponents repeat what they did in a turn of random play, and then wait."""
    position, hero = small_duel(rng, players, rng.choice([2, 3, 3, 4]), cards)
    return _written_out(rng, replace(position, resolved=0), hero), hero


def _written_out(rng, position, hero):
    for colour in position.colours:
        position = position.with_changed(colour, program=(), then=WAIT)
    steps = list(random_play(rng, position, position.slots_within(1)))
    for colour in sorted(set(position.colours) - {hero}):
        played = [step.action for step in steps if step.colour == colour]
        bare = [a.outcome == "cancelled" or rng.random() < 0.15 for a in played]
        entries = (
            Action(a.card) if is_bare else a for a, is_bare in zip(played, bare, strict=True)
        )
        position = position.with_program(colour, entries)
    return position


def jumping_duel(seed):
    """Pawns close together on the standard board, which mostly walk and jump as is written."""
    rng = random.Random(seed)
    board = standard_board()
    hero, *others = colours = rng.sample(board.seats, rng.choice([2, 3, 3, 4]))
    rules = Rules(slots=rng.choice([2, 3, 3, 4]))
    position = replace(Position.start(board, colours, rules), first=rng.choice(colours))
    graph = span_graph(board)
    route = nx.shortest_path(graph, board.goals[hero], hero, lambda *_: rng.uniform(1, 3))[:6]
    beside = sorted({n for near in route[1:] for n in graph[near]} - {*route, *board.seats})
    position = position.with_stones({*route, *rng.sample(beside, 2)} - set(board.seats))
    road = [graph.edges[ends]["span"] for ends in nx.utils.pairwise(route)]
    spans = [span for span in road if rng.random() < 0.85]
    spans += rng.sample(building.open_spans(position, board.planks_of(hero)[-1]), 4)
    for span in spans:
        held = [(c, p) for c in colours for p in position.player(c).reserve]
        for colour, plank in rng.sample(held, len(held)):
            if not any(building.lay_violations(position, Laid(plank, span))):
                position = effects.after_part(position, colour, "plank1", Laid(plank, span))
                break
    far_first = sorted(position.planks, key=lambda laid: laid.span not in road[2:])
    for colour in colours:
        free = [laid.plank for laid in far_first if not position.pawns_on(laid.plank)]
        places = free[:2] if colour == hero else [*free, *free, colour]
        reserve = position.player(colour).reserve
        extra = rng.sample(["plank1", "plank1", "plank2", "remove", dragon(others[0])], 2)
        hand = tuple(c for c in position.player(colour).hand if c in (*PAWN_CARDS, *extra))
        position = position.with_reserve(colour, rng.sample(reserve, min(len(reserve), 2)))
        position = position.with_changed(colour, hand=hand, pawn=rng.choice(places or [colour]))
    position = _written_out(rng, position, hero)
    if rng.random() < 0.25:
        position = strategies.with_other_rules(rng, position)
    legality.require_legal(position)
    return Question(position, hero, min(position.slots_within(2), 5))


def walking_duel(seed):
    """As `jumping_duel`, but each rival walks where it likes, and has one other card at most."""
    rng = random.Random(seed)
    question = jumping_duel(seed)
    position, hero = question.position, question.hero
    for colour in sorted(set(position.colours) - {hero}):
        cards = {rng.choice(PAWN_CARDS), rng.choice(["remove", "plank1", "jump", "stone1"])}
        program = tuple(map(Action, rng.sample(sorted(cards), len(cards))))
        position = position.with_changed(colour, hand=BASIC_CARDS, program=program)
    if rng.random() < 0.3:
        reading = rng.choice(["parallel_planks", "village_holds_one"])
        position = replace(position, rules=replace(position.rules, **{reading: True}))
    return Question(position, hero, 4)


def removing_duel(seed):
    """As `jumping_duel`, but the rivals are written to take planks from the hero's way."""
    rng = random.Random(seed)
    question = jumping_duel(seed)
    position, hero = question.position, question.hero
    steps = nx.single_source_shortest_path_length(place_graph(position), position.board.goals[hero])
    ahead = sorted((laid.plank for laid in position.planks), key=lambda p: steps.get(p, 9))[:3]
    hand = {*position.player(hero).hand, rng.choice(["plank1", "plank2"])}
    position = position.with_changed(hero, hand=tuple(sorted(hand, key=card_order)))
    if rng.random() < 0.5:
        held = {p for player in position.players for p in player.reserve}
        spare = set(position.board.planks_of(hero)) - held - {x.plank for x in position.planks}
        position = position.with_reserve(hero, sorted(spare)[-2:])
    for colour in sorted(set(position.colours) - {hero}) if ahead else ():
        rival = position.player(colour)
        program = [rival.entry(slot) for slot in range(position.rules.slots)]
        program = [WAIT if e.card == "remove" or rng.random() < 0.3 else e for e in program]
        if rng.random() < 0.2:
            program[rng.randrange(len(program))] = ANY
        program[rng.randrange(len(program))] = Action("remove", (rng.choice(ahead),))
        hand = tuple(sorted({*rival.hand, "remove"}, key=card_order))
        position = position.with_changed(colour, hand=hand, program=tuple(program))
    legality.require_legal(position)
    return Question(position, hero, min(position.slots_within(3), 6))


def zugzwang_duel(rng, players=None):
    """Opponents who must build and remove on a board with little room, and so may have to help."""
    board = strategies.small_board(rng, rng.randint(2, 4), rng.randint(2, 3))
    rules = replace(strategies.house_rules(rng), slots=rng.choice([2, 3, 4]))
    hero, *others = colours = rng.sample(board.seats, players or rng.choice([2, 2, 3]))
    position = replace(Position.start(board, colours, rules), first=rng.choice(colours))
    if nx.has_path(span_graph(board), hero, board.goals[hero]):
        position = _bridge(rng, position, hero)
    for colour in colours:
        kept = [plank for plank in position.player(colour).reserve if rng.random() < 0.7]
        position = position.with_reserve(colour, kept[: 1 if colour == hero else None])
    for colour in others:
        cards = rng.sample(["plank1", "plank2", "remove", "stone1", "move2", "jump"], rules.slots)
        position = position.with_program(colour, map(Action, cards))
    return position, hero


def crowded_duel(seed):
    """Supports with room for few planks, of mixed colours, which everyone lays and takes."""
    rng = random.Random(seed)
    while True:
        board = strategies.small_board(rng, rng.randint(2, 4), rng.randint(2, 3))
        hero, *others = colours = rng.sample(board.seats, rng.choice([2, 2, 3]))
        if nx.has_path(span_graph(board), hero, board.goals[hero]):
            break
    limits = {"stone_limit": rng.choice([2, 2, 3]), "village_limit": rng.choice([1, 2])}
    rules = Rules(slots=rng.choice([2, 3, 4]), reserve_colours=rng.choice([1, 2, 2]), **limits)
    position = replace(Position.start(board, colours, rules), first=rng.choice(colours))
    position = _bridge(rng, position, hero)
    for colour in colours:
        kept = [plank for plank in position.player(colour).reserve if rng.random() < 0.7]
        position = position.with_reserve(colour, kept)
    for colour in others:
        cards = rng.sample(["plank1", "plank2", "remove", "stone1", "move2"], rules.slots)
        choices = [rng.choice(list(effects.card_actions(position, colour, c))) for c in cards]
        entries = [each if rng.random() < 0.5 else Action(each.card) for each in choices]
        position = position.with_program(colour, entries)
    if rng.random() < 0.3:
        position = strategies.with_other_rules(rng, position)
    return Question(position, hero, min(position.slots_within(2), 5))


def _often_written(rng, position, colour, card):
    choice = rng.choice(list(effects.card_actions(position, colour, card)))
    return rng.choice([choice, choice, Action(card), WAIT])


def building_duel(seed):
    """The hero has stones to put down, where it matters to the others' cards which are bare."""
    rng = random.Random(seed)
    while True:
        board = strategies.small_board(rng, rng.randint(2, 4), rng.randint(1, 3))
        hero, *others = colours = rng.sample(board.seats, rng.choice([2, 2, 3]))
        joined = nx.has_path(span_graph(board), hero, board.goals[hero])
        if joined and not tables_of(board).has_covers:
            break
    limits = {"stone_limit": rng.choice([2, 3, 3]), "village_limit": rng.choice([1, 2, 3])}
    position = Position.start(board, colours, Rules(slots=rng.choice([3, 4, 5]), **limits))
    position = _bridge(rng, replace(position, first=rng.choice(colours)), hero)
    underfoot = position.player(hero).pawn
    laid = [each for each in position.planks if each.plank == underfoot or rng.random() < 0.4]
    stones = {end for each in laid for end in each.span} - set(board.seats)
    stones |= {stone for stone in position.stones if rng.random() < 0.3}
    position = position.with_planks(laid).with_stones(stones)
    for colour in colours:
        reserve = position.player(colour).reserve
        kept = rng.sample(reserve, min(rng.randint(1, 3), len(reserve)))
        position = position.with_reserve(colour, kept)
    builds = ["plank1", "plank1", "plank2", "remove", "stone1", "stone2"]
    hand = {rng.choice(["stone1", "stone1", "stone2"]), "move1", "move2", *rng.sample(builds, 3)}
    position = position.with_changed(hero, hand=tuple(c for c in BASIC_CARDS if c in hand))
    if rng.random() < 0.7:
        stone = min(card for card in hand if card.startswith("stone"))
        middle = rng.sample(
            sorted(hand - {stone, "move2"}), min(position.rules.slots, len(hand)) - 2
        )
        program = [stone, *sorted(middle, key=PAWN_CARDS.__contains__), "move2"]
        position = position.with_program(hero, map(Action, program))
    for colour in others:
        entries = []
        cards = [*dict.fromkeys(rng.sample(builds, 3)), *rng.sample([*PAWN_CARDS, dragon(hero)], 2)]
        for card in rng.sample(cards, min(position.rules.slots - 1, len(cards))):
            extra = rng.sample([island.name for island in board.islands], rng.randint(0, 1))
            later = position.with_stones({*position.stones, *extra})
            entries.append(_often_written(rng, later, colour, card))
        position = position.with_program(colour, entries)
    if rng.random() < 0.4:
        position = strategies.with_other_rules(rng, position)
    return Question(position, hero, min(position.slots_within(2), 6))


def two_stones_duel(seed):
    """As `building_duel`, but the hero holds both stone cards, and has named none of its cards."""
    question = building_duel(seed)
    position, hero = question.position, question.hero
    hand = {*position.player(hero).hand, "stone1", "stone2"}
    position = position.with_changed(hero, hand=tuple(c for c in BASIC_CARDS if c in hand))
    return replace(question, position=position.with_program(hero, ()))


def fetching_duel(seed):
    """The hero is short of long planks, and others of several sizes lie about for it to take."""
    rng = random.Random(seed)
    while True:
        board = strategies.small_board(rng, rng.randint(2, 4))
        board = replace(board, plank_lengths=(40, 55, 70, 85)[rng.randint(0, 1) :], spans=())
        hero, *others = colours = rng.sample(board.seats, rng.choice([2, 2, 3]))
        if nx.has_path(span_graph(board), hero, board.goals[hero]):
            break
    limits = {"stone_limit": rng.choice([2, 3, 3]), "village_limit": rng.choice([1, 2, 3])}
    rules = Rules(slots=rng.choice([3, 4, 5]), reserve_colours=rng.choice([1, 2, 2]), **limits)
    position = replace(Position.start(board, colours, rules), first=rng.choice(colours))
    position = _bridge(rng, position, hero)
    underfoot = position.player(hero).pawn
    position = position.with_planks(laid for laid in position.planks if laid.plank == underfoot)
    for island in board.islands:
        if not any(building.stone_violations(position, island.name)):
            position = position.with_stones((*position.stones, island.name))
    for colour in rng.choices(others, k=rng.randint(1, 3)):
        action = rng.choice(list(effects.card_actions(position, colour, "plank1")))
        position = effects.after_part(position, colour, "plank1", *action.parts)
    hand = "plank1", "plank2", "remove", "move1", "move2"
    position = position.with_changed(hero, hand=hand)
    for colour in others:
        cards = rng.sample(["plank1", "remove", "move1", dragon(hero)], rng.randint(1, 3))
        entries = [_often_written(rng, position, colour, card) for card in cards]
        position = position.with_program(colour, entries)
    if rng.random() < 0.3:
        position = strategies.with_other_rules(rng, position)
    return Question(position, hero, min(position.slots_within(2), 6))


def open_duel(seed):
    """Opponents with open cards, one of them a plank card, who resist, help or are feared."""
    rng = random.Random(-seed)
    question = rng.choice([crowded_duel, crowded_duel, building_duel, jumping_duel])(seed)
    position, hero = question.position, question.hero
    others = [colour for colour in position.colours if colour != hero]
    for colour in others:
        hand = position.player(colour).hand
        kept = {*rng.sample(hand, rng.randint(2, 3)), rng.choice(["plank1", "plank2"])}
        hand = tuple(sorted(kept, key=card_order))
        position = position.with_changed(colour, hand=hand, program=(), then=ANY)
    if rng.random() < 0.6:
        position = position.with_reserve(hero, position.player(hero).reserve[: rng.randint(0, 1)])
    goal = rng.choice([WIN, Goal(help=True), Goal(survive=3), Goal(winner=hero, help=True)])
    if goal.survive or goal.winner:
        position, hero = position.with_changed(hero, then=ANY), rng.choice(others)
    return Question(position, hero, min(question.horizon, 5), goal)


def some_goal(rng, position, hero):
    """A goal that is often within reach: most name what a little random play brings about."""
    kind = rng.choice(["survive", "help", "winner", *["named"] * 5])
    helped = rng.random() < 0.4
    if kind == "survive":
        return Goal(survive=rng.randint(1, 4))
    if kind == "help":
        return Goal(help=True)
    free = position
    for colour in position.colours:
        free = free.with_changed(colour, program=(), then=WAIT)
    steps = list(random_play(rng, replace(free, resolved=0), rng.randint(1, 4)))
    end = steps[-1].after if steps else position

    def some(items, fresh):
        return tuple(item for item in items if rng.random() < (0.5 if fresh(item) else 0.05))

    moved = some(end.colours, lambda c: end.player(c).pawn != position.player(c).pawn)
    places = {colour: end.player(colour).pawn for colour in moved}
    planks = some(end.planks, lambda laid: laid not in position.planks)
    goal = Goal(
        pawns=tuple((c, rng.choice([at, end.span_of(at) or at])) for c, at in places.items()),
        fell=some(end.colours, lambda c: any(s.fell and s.colour == c for s in steps)),
        stones=some(end.stones, lambda stone: stone not in position.stones),
        planks=tuple(rng.choice([laid, laid.span]) for laid in planks),
        winner=end.winner or rng.choice(position.colours) if kind == "winner" else None,
        help=helped,
    )
    return Goal(fell=(rng.choice(position.colours),), help=helped) if goal.is_win else goal


@cache
def varied_duel(seed, players=None, slots=None, cards=5):
    """A question: a third of them are written out, and many have a reading or a goal."""
    rng = random.Random(seed)
    if seed % 3 == 0:
        position, hero = written_duel(rng, players, cards)
        horizon = position.slots_within(2)
    elif seed % 6 == 5:
        position, hero = zugzwang_duel(rng, players)
        horizon = min(position.slots_within(2), 5)
    else:
        draw = contested_duel(seed, players, slots, cards) if seed % 5 else None
        position, hero = draw or small_duel(rng, players, slots, cards)
        horizon = position.slots_within(turns_for(position))
    if rng.random() < 0.5:
        position = strategies.with_other_rules(rng, position)
    goal = some_goal(rng, position, hero) if rng.random() < 0.4 else WIN
    return Question(position, hero, max(horizon, goal.survive or 0), goal)


def roomy_duel(seed):
    """On the standard board, where stones can be kept out of the way: some player's route lacks a
    piece or two, which others may hold, and hands are small.
    """
    rng = random.Random(seed)
    board = standard_board()
    colours = rng.sample(board.seats, rng.choice([2, 2, 3]))
    hero, runner = colours[0], rng.choice([colours[0], *colours])
    position = replace(Position.start(board, colours), first=rng.choice(colours))
    sizes = {edge["span"]: edge["size"] ** 2 for *_, edge in span_graph(board).edges(data=True)}
    ends = board.goals[runner], runner
    route = nx.shortest_path(span_graph(board), *ends, lambda a, b, edge: sizes[edge["span"]])
    route = route[: rng.choice([3, 4])]
    spans = [span_graph(board).edges[ends]["span"] for ends in nx.utils.pairwise(route)]
    plank = board.planks_of(runner)[-1]
    stones = {
        *route[-2:],
        *rng.sample([island.name for island in board.islands], rng.randint(0, 3)),
    }
    position = position.with_stones(stones).with_planks([Laid(plank, spans[-1])])
    for colour in colours:
        reserve = rng.sample(sorted(set(board.planks_of(colour)) - {plank}), rng.randint(1, 4))
        walks = rng.sample(
            ["move1", "move2", "jump"], rng.choice([2, 3] if colour == runner else [0, 1, 2])
        )
        others = [card for card in position.player(colour).hand if card not in PAWN_CARDS]
        useful = rng.choice(["plank2"] if colour == runner else ["stone1", "stone1", "plank1"])
        hand = tuple(dict.fromkeys((useful, *rng.sample(others, rng.randint(0, 1)), *walks)))
        program = tuple(map(Action, hand)) if colour != hero and rng.random() < 0.4 else ()
        position = position.with_reserve(colour, reserve)
        position = position.with_changed(colour, hand=hand, then=WAIT if program else ANY)
        longer = position.with_program(colour, program)
        position = position if any(programs.program_violations(longer, colour)) else longer
    position = position.with_pawn(runner, plank)
    if rng.random() < 0.4:
        position = strategies.with_other_rules(rng, position)
    helped = rng.random() < 0.4
    goals = [Goal(winner=runner, help=helped), Goal(pawns=((runner, spans[0]),), help=helped)]
    goals.append(Goal(help=helped) if runner == hero else Goal(survive=rng.choice([3, 4])))
    legality.require_legal(position)
    return Question(position, hero, 4, rng.choice(goals))


def _bridge(rng, position, colour):
    """Build most of a route for a player, and put its pawn on the far part of it."""
    board = position.board
    weights = {edge["span"]: rng.uniform(1, 2) for *_, edge in span_graph(board).edges(data=True)}
    path = nx.shortest_path(
        span_graph(board), colour, board.goals[colour], lambda a, b, edge: weights[edge["span"]]
    )
    stand = len(path) - 1 - rng.choice([1, 1, 2, 2, 2, 3, 3, 4])
    for index, ends in enumerate(nx.utils.pairwise(path)):
        if index != stand and rng.random() < 0.3:
            continue
        span = span_graph(board).edges[ends]["span"]
        for end in span:
            if not any(building.stone_violations(position, end)):
                position = position.with_stones((*position.stones, end))
        for plank in position.player(colour).reserve:
            if not any(building.lay_violations(position, Laid(plank, span))):
                position = effects.after_part(position, colour, "plank1", Laid(plank, span))
                if index <= stand:
                    position = position.with_pawn(colour, plank)
                break
    return position


def late_game(seed, opponents=1):
    """A standard-board position in which each pawn is one to four planks from its goal.

    Every opponent is `?`. Half of the positions are in mid-turn, often after the dragons.
    """
    rng = random.Random(seed)
    board = standard_board()
    colours = rng.sample(board.seats, opponents + 1)
    if opponents == 1 and rng.random() < 0.5:
        colours[1] = board.goals[colours[0]]
    hero = colours[0]
    position = Position.start(board, colours)
    for colour in rng.sample(colours, len(colours)):
        position = _bridge(rng, position, colour)
    for _ in range(rng.randint(0, 6)):
        colour, card = rng.choice(colours), rng.choice(["stone1", "stone1", "plank1"])
        part = rng.choice(effects.part_choices(position, colour, card))
        position = effects.after_part(position, colour, card, part)
    position = replace(position, slot=rng.choice([1, 1, 1, 2, 2, 3]), first=rng.choice(colours))
    for player in position.players:
        played = rng.sample(BASIC_CARDS[:5], position.slot - 1)
        if played and player.colour != hero and rng.random() < 0.75:
            played[0] = dragon(hero)
        then = WAIT if player.colour == hero else ANY
        position = position.with_player(replace(player, played=tuple(played), then=then))
    legality.require_legal(position)
    return position, hero


def cancelled_duel(seed):
    """A rival's dragons are written against a hero who has few cards, and dragons of its own."""
    rng = random.Random(seed)
    question = rng.choice([jumping_duel, building_duel, roomy_duel, _any_duel, _any_duel])(seed)
    position, hero = question.position, question.hero
    rivals = sorted(set(position.colours) - {hero})
    player = position.player(hero)
    hand = sorted({*player.hand, *map(dragon, rivals)}, key=card_order)
    rules = replace(position.rules, dragons_per_turn=rng.choice([1, 1, 2]))
    position = replace(position, rules=rules).with_changed(hero, hand=tuple(hand))
    if seed % 3 == 0:  # So few that the cancelled slot may take one that is needed.
        walks = [card for card in player.hand if card in PAWN_CARDS]
        position = position.with_changed(hero, hand=tuple(walks), played=(), program=())
    for colour in rng.choices(rivals, k=2):
        rival = position.player(colour)
        program = [rival.entry(ahead) for ahead in range(max(len(rival.program), rules.slots))]
        program[rng.randrange(rules.slots)] = Action(dragon(hero))
        hand = tuple(sorted({*rival.hand, dragon(hero)}, key=card_order))
        written = position.with_changed(colour, hand=hand, program=tuple(program))
        position = position if any(programs.program_violations(written, colour)) else written
    return Question(position, hero, question.horizon, question.goal)


def _any_duel(seed):
    return varied_duel(seed, None, 3 + seed % 3, 5 + seed % 3)
