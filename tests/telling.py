"""Small questions whose answer depends on one rule key or one card, for the conformance test.

Plain minimax on the reference decides which they are, so an engine's fault can't hide one. Random
draws almost never meet some effects, such as a line that is shorter because `move2` may not turn
back. So positions in which the key does anything at all are changed at random until they do, and
the finds are kept in `cases/telling.jsonl`.

    python -m tests.telling [NAME...]

drops those that no longer tell, and looks for more. A row may also be added with an editor. A key
or card that has none is sought when the test runs.
"""

import json
import random
import sys
from dataclasses import replace
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import networkx as nx

import rdsolve
from rdsolve.engines import ALL_LINES, engine_for
from rdsolve.engines.common.engine import Wanted
from rdsolve.errors import UnsupportedError
from rdsolve.model.actions import ANY, WAIT, Action
from rdsolve.model.cards import CARDS, PAWN_CARDS, dragon, full_hand
from rdsolve.model.graphs import span_graph, spans_of
from rdsolve.model.house_rules import RULE_KEYS
from rdsolve.model.pieces import Laid
from rdsolve.model.position import Position
from rdsolve.questions.budget import Budget
from rdsolve.questions.declarations import COMMON_RULES
from rdsolve.questions.duel import Moment
from rdsolve.questions.question import Question
from rdsolve.rules import building, effects, legality
from tests import strategies
from tests.minimax import BestPlay, TooLargeError

KEPT = Path(__file__).parent / "cases" / "telling.jsonl"
SLOTS, MOST_POSITIONS, PATIENCE = 5, 400, 600


class Key(NamedTuple):
    """One key of the rule table, at its other values."""

    name: str

    def declared_by(self, declaration):
        return self.name in declaration.rules

    def added(self, rng, position):
        value = rng.choice(strategies.other_values(self.name))
        return replace(position, rules=replace(position.rules, **{self.name: value}))

    def removed(self, position):
        rules = replace(position.rules, **{self.name: RULE_KEYS[self.name].default})
        players = tuple(replace(player, forfeited=False) for player in position.players)
        return replace(position, rules=rules, players=players)

    def setting(self, position):
        """What must have cases of its own: each named value, and a start with a forfeit."""
        value = getattr(position.rules, self.name)
        return isinstance(value, str) and value, any(p.forfeited for p in position.players)


class Card(NamedTuple):
    name: str

    def declared_by(self, declaration):
        return self.name in declaration.cards

    def added(self, rng, position):
        players = self.removed(position).players
        players = (replace(player, hand=(*player.hand, self.name)) for player in players)
        return replace(position, players=tuple(players))

    def removed(self, position):
        hands = ((p, tuple(card for card in p.hand if card != self.name)) for p in position.players)
        return replace(position, players=tuple(replace(p, hand=hand) for p, hand in hands))

    def setting(self, position):
        return ()


THINGS = [*(Key(key) for key in RULE_KEYS if key != "stone_placement"), *map(Card, CARDS)]


class Case(NamedTuple):
    question: Question
    effect: str


def _unused_planks(rng, position):
    board, held = position.board, {plank for p in position.players for plank in p.reserve}
    planks = [plank for seat in board.seats for plank in board.planks_of(seat)]
    rng.shuffle(planks)
    return [plank for plank in planks if not (plank in held or position.span_of(plank))]


def _lay(rng, position, span):
    for end in span:
        if not any(building.stone_violations(position, end)):
            position = position.with_stones((*position.stones, end))
    for laid in (Laid(plank, span) for plank in _unused_planks(rng, position)):
        if not any(building.lay_violations(position, laid)):
            return position.with_planks((*position.planks, laid))
    return position


def _lift(rng, position):
    """Take a stone off the board, or a plank: as a rule, into the hero's reserve."""
    piece = rng.choice([None, *position.stones, *(laid.plank for laid in position.planks)])
    lifted = effects.after_part(position, position.first, "remove", piece) if piece else position
    return lifted if rng.random() < 0.7 else replace(lifted, players=position.players)


def _move_pawn(rng, position, colour):
    planks = [laid.plank for laid in position.planks]
    return position.with_pawn(colour, rng.choice([*position.board.seats, *planks, *planks]))


def _deal(rng, position, colour):
    """A hand so small that a card must often be played against its holder's will."""
    cards, size = full_hand(colour, position.colours), position.rules.slots + rng.choice([0, 0, 1])
    hand = [rng.choice(PAWN_CARDS), *rng.sample(cards, len(cards))]
    return position.with_changed(colour, hand=tuple(dict.fromkeys(hand))[:size], played=())


def _swap_card(rng, position, colour):
    hand = {card for card in position.player(colour).hand if rng.random() < 0.75}
    hand.add(rng.choice(full_hand(colour, position.colours)))
    return position.with_changed(colour, hand=tuple(sorted(hand)))


def _narrow(rng, position, hero):
    """Let the hand and the cards played force what the hero's program had written."""
    player = position.player(hero)
    written = [entry.card for entry in player.program if entry.names_card]
    hand = tuple(dict.fromkeys([*rng.sample(player.hand, 1), *written, rng.choice(PAWN_CARDS)]))
    played = tuple(card for card in hand if card not in written[:1])[: rng.choice([0, 4])]
    rules = replace(position.rules, slots=len(hand))
    players = tuple(replace(each, played=()) for each in position.players)
    position = replace(position, rules=rules, slot=len(played) + 1, players=players)
    return position.with_changed(hero, hand=hand, played=played, program=())


def _write(rng, position, colour, hero):
    card = rng.choice(position.player(colour).hand)
    written = rng.choice(list(effects.card_actions(position, colour, card)))
    return position.with_entry(colour, rng.randrange(3), rng.choice([Action(card), written]))


def _harry(rng, position, colour, hero):
    hand = tuple(dict.fromkeys([*position.player(colour).hand, dragon(hero)]))
    position = position.with_changed(colour, hand=hand)
    return position.with_entry(colour, rng.randrange(SLOTS), Action(dragon(hero)))


def _set_slot(rng, position, hero):
    slot, hand = rng.randint(1, position.rules.slots), position.player(hero).hand
    players = tuple(replace(player, played=()) for player in position.players)
    position = replace(position, slot=slot, players=players)
    position = strategies.with_other_rules(rng, position, declared=())
    return position.with_changed(hero, played=tuple(rng.sample(hand, min(slot - 1, len(hand)))))


def changed(rng, position, hero):
    """The position with one small change, which may be illegal."""
    if not is_legal(position):
        return position
    position = position.with_changed(hero, then=ANY)
    other = rng.choice([colour for colour in position.colours if colour != hero])
    anyone, key = rng.choice([hero, hero, other]), Key(rng.choice(sorted(COMMON_RULES)))
    reserve = position.player(anyone).reserve
    changes = [
        lambda: _lay(rng, position, rng.choice(spans_of(position.board))),
        lambda: replace(_lift(rng, replace(position, first=anyone)), first=position.first),
        lambda: position.with_reserve(anyone, (*reserve, *_unused_planks(rng, position)[:1])),
        lambda: position.with_reserve(anyone, (p for p in reserve if rng.random() < 0.5)),
        lambda: _move_pawn(rng, position, anyone),
        lambda: _move_pawn(rng, position, other),
        lambda: _deal(rng, position, anyone),
        lambda: _swap_card(rng, position, anyone),
        lambda: _swap_card(rng, position, hero),
        lambda: _write(rng, position, anyone, hero),
        lambda: _harry(rng, position, other, hero),
        lambda: position.with_program(anyone, ()),
        lambda: position.with_changed(other, then=rng.choice([ANY, WAIT])),
        lambda: _narrow(rng, position, hero),
        lambda: _set_slot(rng, position, hero),
        lambda: replace(position, first=anyone),
        lambda: rng.choice([key.added(rng, position), key.removed(position)]),
    ]
    return rng.choice(changes)()


def drawn(rng):
    """A position and its hero: a route that is all but built, other pieces, and pawns anywhere."""
    routes = []
    while not routes:
        board = strategies.small_board(rng, rng.randint(2, 4))
        colours = rng.sample(board.seats, rng.choice([2, 2, 3]))
        hero, graph = colours[0], span_graph(board)
        routes = list(nx.all_simple_edge_paths(graph, hero, board.goals[hero], 4))
    rules = replace(strategies.house_rules(rng), slots=rng.choice([1, 2, 2, 3, 3, 4]))
    position = Position.start(board, colours, rules).with_changed(hero, then=ANY)
    for colour in colours:
        position = _deal(rng, position.with_reserve(colour, ()), colour)
    route = [graph.edges[ends]["span"] for ends in min(rng.choices(routes, k=2), key=len)]
    for span in route + rng.choices(spans_of(board), k=rng.choice([0, 0, 1, 2, 4])):
        position = _lay(rng, position, span)
    for colour in colours:
        position = _move_pawn(rng, position, colour)
    for _ in range(rng.choice([0, 1, 2])):
        position = _lift(rng, position)
    return position, hero


def is_legal(position):
    return position.slot <= position.rules.slots and not legality.position_violations(position)


@lru_cache(maxsize=1024)
def truth(question):
    """The length, programs and routes."""
    minimax, position, hero = BestPlay(MOST_POSITIONS), question.position, question.hero
    length = minimax.length(position, hero, question.horizon)
    lines = () if length is None else minimax.lines(Moment.opening(position, hero), length)
    return length, {tuple(a.card for a in line) for line, _ in lines}, {route for _, route in lines}


def _guess(question):
    """The truth, if an engine has it right. It only says where to look."""
    try:
        engine = engine_for(question, Budget(nodes=20_000), [ALL_LINES])
    except UnsupportedError:
        return truth(question)
    found = engine.solve(Wanted(all_lines=True, explain=False))
    return found.length, found.programs, found.routes


def effect(thing, question, answer=truth):
    """Whether the thing makes a win "shorter" or "longer", changes its "lines", or does neither."""
    pair = question.position, thing.removed(question.position)
    if pair[0].winner or not all(map(is_legal, pair)):
        return None
    try:
        one, other = (answer(replace(question, position=each)) for each in pair)
    except TooLargeError:
        return None
    if change := (one[0] or SLOTS + 1) - (other[0] or SLOTS + 1):
        return "longer" if change > 0 else "shorter"
    return (
        "lines"
        if [*map(set, filter(None, one[1:]))] != [*map(set, filter(None, other[1:]))]
        else None
    )


def _kind(thing, question, found):
    """One question is kept for each of these."""
    entries = question.position.player(question.hero).program
    written = max((entry.names_card + (not entry.is_open) for entry in entries), default=0)
    return found, question.is_duel, written * (found != "lines"), thing.setting(question.position)


def _nearby(rng, thing, met):
    """As a rule, a question like one of those met; otherwise a new one."""
    if met and rng.random() < 0.8:
        (position, hero), changes = rng.choice(rng.choice(list(met.values()))), rng.randint(1, 3)
    else:
        (position, hero), changes = drawn(rng), rng.randint(0, 6)
    for _ in range(changes):
        position = changed(rng, position, hero)
    if position == thing.removed(position) or rng.random() < 0.1:
        position = thing.added(rng, position)
    return Question(position, hero, SLOTS)


def sought(thing, known):
    """A case of each kind that is met and not yet known.

    A bound that is wrong under a key misses a line, which shows best where the key shortens one.
    Duels are slow to judge, so they come second, and start from what has been found.
    """
    rng = random.Random(f"{thing.name} {len(known)}")
    met = {_kind(thing, *case): [(case.question.position, case.question.hero)] for case in known}
    kept = set(met)
    for duel in (False, True):
        fruitless = 0
        while fruitless < PATIENCE * (1 if any(kind[1] == duel for kind in kept) else 20):
            question, fruitless = _nearby(rng, thing, met), fruitless + 1
            if question.is_duel == duel and (found := effect(thing, question, _guess)):
                kind = _kind(thing, question, found)
                met.setdefault(kind, []).append((question.position, question.hero))
                if kind not in kept and effect(thing, question) == found:
                    kept.add(kind)
                    fruitless = 0
                    yield Case(question, found)


def _rows():
    return [json.loads(row) for row in KEPT.read_text("utf-8").splitlines()]


@cache
def _kept(thing):
    rows = ((rdsolve.puzzle_from_dict(row[2]), row[1]) for row in _rows() if row[0] == thing.name)
    return [Case(Question(puzzle.position, puzzle.hero, SLOTS), found) for puzzle, found in rows]


@cache
def cases(thing, duel):
    """Questions that the thing decides. Those with the least written for the hero are first."""
    found = [case for case in _kept(thing) if case.question.is_duel == duel]
    if not (found and effect(thing, found[0].question) == found[0].effect):
        found = list(islice((c for c in sought(thing, []) if c.question.is_duel == duel), 3))
    assert found, f"{thing.name} never changes an answer"
    return sorted(found, key=lambda case: _kind(thing, *case)[2])


def main(names):
    for thing in (thing for thing in THINGS if thing.name in names or not names):
        known = [case for case in _kept(thing) if effect(thing, case.question) == case.effect]
        found = [*known, *sought(thing, known)]
        rows = [row for row in _rows() if row[0] != thing.name]
        rows += [(thing.name, e, rdsolve.Puzzle(q.position, q.hero).to_dict()) for q, e in found]
        KEPT.write_text("".join(json.dumps(row, separators=",:") + "\n" for row in rows), "utf-8")
        print(thing.name, *sorted(str(_kind(thing, *case)[:3]) for case in found), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
