"""Seeded mid-game positions with free stones, on the standard board.

Two to six players play one to three turns of legal cards. They choose at random, leaning towards
their goals: stones go near their pawns, planks lead on from them, and pawns step forward.
"""

import random
from dataclasses import replace
from math import cos, dist, pi, sin

from rdsolve.files.boards import standard_board
from rdsolve.model.actions import Action
from rdsolve.model.cards import PAWN_CARDS, STONE_CARDS, dragon, is_dragon, part_count
from rdsolve.model.pieces import Laid, Plank
from rdsolve.model.position import Position, Rules
from rdsolve.rules import building, effects, programs, turns

WEIGHTS = {"stone1": 3, "stone2": 5, "plank1": 4, "plank2": 4, "move1": 3, "move2": 2, "jump": 0.3}


def _where(position, place):
    ends = position.span_of(place) if isinstance(place, Plank) else [place]
    return [position.board.points[end] for end in ends]


def _front(position, colour):
    goal = position.board.points[position.board.goals[colour]]
    return min(_where(position, position.player(colour).pawn), key=lambda at: dist(at, goal)), goal


def _stone(rng, position, colour):
    board = position.board
    here, goal = _front(position, colour)
    found = []
    for _ in range(40):
        if position.rules.stone_placement == "water":
            (x, y), far = here, rng.uniform(50, 200)
        else:
            (x, y), far = rng.choice(board.islands).at, rng.uniform(0, board.rim)
        angle = rng.uniform(0, 2 * pi)
        at = round(x + far * cos(angle)), round(y + far * sin(angle))
        if not any(building.stone_violations(position, position.stone_at(at))):
            found.append(at)
        if len(found) == 6:
            break
    if not found:
        return next(building.open_points(position), None)
    return position.stone_at(min(found, key=lambda at: 1.3 * dist(here, at) + dist(at, goal)))


def _part(rng, position, colour, card):
    if card in STONE_CARDS:
        return _stone(rng, position, colour)
    choices = effects.part_choices(position, colour, card)
    if not (laid := [choice for choice in choices if isinstance(choice, Laid)]):
        return rng.choice(choices)
    here, _ = _front(position, colour)
    at = position.board.points
    return min(
        laid,
        key=lambda c: min(dist(here, at[end]) for end in c.span) + rng.uniform(0, 80),
    )


def _action(rng, position, colour, card):
    if is_dragon(card):
        return Action(card)
    if card in PAWN_CARDS:

        def left(action):
            return dist(*_front(effects.after(position, colour, action), colour))

        return min(effects.card_actions(position, colour, card), key=left)
    parts = []
    for _ in range(part_count(card)):
        parts.append(_part(rng, position, colour, card))
        position = effects.after_part(position, colour, card, parts[-1])
    return Action(card, tuple(parts))


def mid_game(seed, placement):
    """A position and its hero. The opponents wait from here on, but for a dragon now and then."""
    rng = random.Random(seed)
    board = standard_board()
    colours = rng.sample(board.seats, rng.randint(2, 6))
    position = Position.start(board, colours, Rules(stone_placement=placement))
    for _ in range(rng.randint(4, 15) * len(colours)):
        colour = position.next
        cards = [card for card in programs.playable_cards(position, colour) if not is_dragon(card)]
        card = rng.choices(cards, [WEIGHTS.get(card, 1) for card in cards])[0]
        later = turns.resolve(position, _action(rng, position, colour, card)).after
        if later.winner:
            return mid_game(seed + 10**6, placement)
        position = later
    hero = rng.choice(colours)
    if rng.random() < 0.4:
        other = position.player(next(colour for colour in colours if colour != hero))
        program = [other.then] * 15
        for turn in range(1, 3):
            program[5 * turn + rng.randrange(5)] = Action(dragon(hero))
        position = position.with_player(replace(other, program=tuple(program[position.slot - 1 :])))
    return position, hero
