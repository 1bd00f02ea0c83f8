"""Seeded positions in which opponents act."""

import random
from dataclasses import replace

import networkx as nx

from rdsolve.engines.duel.oracle import Oracle
from rdsolve.files.boards import standard_board
from rdsolve.model.actions import ANY, WAIT, Action
from rdsolve.model.cards import BASIC_CARDS, dragon
from rdsolve.model.graphs import place_graph, span_graph
from rdsolve.model.pieces import Laid
from rdsolve.model.position import Position
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment, unopposed
from rdsolve.rules import building, effects, legality, programs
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
