"""Seeded random boards, rules and legal positions, shared by the property tests."""

import random
from dataclasses import replace

from hypothesis import strategies as st

from rdsolve.model.actions import WAIT, Action
from rdsolve.model.board import Board, Island, Village
from rdsolve.model.cards import dragon
from rdsolve.model.geometry import within
from rdsolve.model.house_rules import RULE_KEYS
from rdsolve.model.pieces import Laid, Span
from rdsolve.model.position import Position, Rules
from rdsolve.questions.declarations import COMMON_RULES
from rdsolve.rules import building, programs

rngs = st.integers(0, 2**32).map(random.Random)

VILLAGES = (
    Village("black", (260, 100), "pink"),
    Village("green", (150, 20), "pink"),
    Village("pink", (40, 100), "black"),
)


def small_board(rng, islands=None, sizes=None):
    """Three villages and a few islands, close enough for crossings and clearance to matter."""
    points = []
    count = islands or rng.randint(2, 4)
    while len(points) < count:
        column = 85 + 130 * len(points) // count
        point = rng.randint(column, column + 130 // count), rng.randint(65, 140)
        if not any(within(point, other, 20) for other in points):
            points.append(point)
    lengths = (40, 60, 85)[-(sizes or rng.randint(1, 3)) :]
    spans = ()
    if rng.random() < 0.15:
        spans = ((Span.between("1", rng.choice(["2", "black"])), rng.randint(0, len(lengths))),)
    named = tuple(Island(str(number), at) for number, at in enumerate(points, 1))
    return Board((300, 180), 10, 20, 18, 12, 5, lengths, VILLAGES, named, spans)


# Values that make for lively games on a small board. Any other key takes its values from the table.
LIVELY = {
    "slots": [1, 2, 3, 4, 6],
    "dragons_per_turn": [0, 2],
    "stone_supply": [1, 2, 3],
    "stone_limit": [1, 2, 2, 4],
    "village_limit": [1, 2],
    "reserve_colours": [1, 3],
}


def other_values(key):
    default, values, *_ = RULE_KEYS[key]
    return LIVELY.get(key) or [value for value in values[:5] if value != default]


def house_rules(rng):
    """The default rules, with each key that every component knows changed now and then."""
    keys = [key for key in RULE_KEYS if key in COMMON_RULES]
    return Rules(**{key: rng.choice(other_values(key)) for key in keys if rng.random() < 0.2})


def with_other_rules(rng, position, declared=RULE_KEYS):
    """The position with some of the other declared keys changed too. Its pieces stay legal."""
    keys = [key for key in RULE_KEYS if key in declared and key not in COMMON_RULES]
    keys = [key for key in keys if key != "stone_placement" and rng.random() < 0.3]
    rules = replace(position.rules, **{key: rng.choice(other_values(key)) for key in keys})
    position = replace(position, rules=rules)
    for colour in position.colours:
        if rules.remove_loses_turn and position.slot > 1 and rng.random() < 0.15:
            position = position.with_changed(colour, forfeited=True)
    return position


def _scatter_pieces(rng, position):
    board = position.board
    islands = [island.name for island in board.islands]
    count = min(rng.randint(0, len(islands) + 1), len(islands), position.rules.stone_supply)
    position = position.with_stones(rng.sample(islands, count))
    planks = [plank for colour in board.seats for plank in board.planks_of(colour)]
    for plank in rng.sample(planks, rng.randint(0, len(planks))):
        if spans := building.open_spans(position, plank):
            position = position.with_planks((*position.planks, Laid(plank, rng.choice(spans))))
    spare = [plank for plank in planks if position.span_of(plank) is None]
    for colour in position.colours:
        reserve = []
        keep = rng.choice([1, 1, 0.7, 0.3])
        for plank in list(spare):
            wanted = rng.random() < (keep if plank.colour == colour else 0.05)
            if wanted and not any(building.reserve_violations(position, colour, [*reserve, plank])):
                reserve.append(plank)
                spare.remove(plank)
        position = position.with_reserve(colour, reserve)
        places = [laid.plank for laid in position.planks if not position.pawns_on(laid.plank)]
        if rng.random() < 0.15 or not places:
            places = [colour, *(seat for seat in board.seats if seat != board.goals[colour])]
        if rng.random() < 0.7:
            position = position.with_pawn(colour, rng.choice(places))
    return position


def _deal_cards(rng, position, hero):
    slots = position.rules.slots
    slot = rng.choice([1, rng.randint(1, slots)])
    position = replace(position, slot=slot, first=rng.choice(position.colours))
    player = position.player(hero)
    if rng.random() < 0.25:
        hand = tuple(card for card in player.hand if rng.random() < 0.8)
        position = position.with_player(replace(player, hand=hand))
    for _ in range(slot - 1):
        if cards := programs.playable_cards(position, hero):
            player = position.player(hero)
            played = (*player.played, rng.choice(cards))
            position = position.with_player(replace(player, played=played))
    for player in position.players:
        if player.colour != hero and position.rules.dragons_per_turn and rng.random() < 0.4:
            program = [WAIT] * (3 * slots)
            for turn in range(3):
                if rng.random() < 0.7:
                    program[turn * slots + rng.randrange(slots)] = Action(dragon(hero))
            position = position.with_player(replace(player, program=tuple(program[slot - 1 :])))
    return position


def legal_position(rng, board=None, rules=None):
    """A legal position and its hero. The opponents wait or play dragons."""
    board = board or small_board(rng)
    colours = rng.sample(board.seats, rng.randint(1, min(len(board.seats), 6)))
    position = Position.start(board, colours, rules or house_rules(rng))
    return _deal_cards(rng, _scatter_pieces(rng, position), colours[0]), colours[0]
