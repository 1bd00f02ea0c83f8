"""Seeded games on a row of islands, in which the others help the hero to win.

On the standard board, a bound that wrongly rules out one path mostly lets another pass, and so goes
unnoticed. Here there is little else, and the line that was played shows that a win exists.
"""

import random
from dataclasses import replace
from itertools import pairwise

from rdsolve.model.actions import ANY, WAIT, Action
from rdsolve.model.board import Board, Island, Village
from rdsolve.model.cards import dragon
from rdsolve.model.house_rules import Rules
from rdsolve.model.pieces import Laid, Span
from rdsolve.model.position import Position
from rdsolve.questions.goals import WIN, Goal
from rdsolve.questions.question import Question
from rdsolve.rules import effects, programs, turns
from tests import strategies

HERO = "pink"
MOST_SLOTS = 10
_STEP = 70


def _row_board(rng):
    """The board, and its row from the hero's village to the goal. A few islands lie off the row."""
    count, sizes = rng.randint(2, 5), rng.randint(3, 6)
    points = [(50 + _STEP * k, 120) for k in range(1, count + 1)]
    beside = rng.sample(range(count + 1), rng.choice([0, 0, 1, 2]))
    points += [(85 + _STEP * k, 180) for k in beside]
    points += [(50 + _STEP * k, 320) for k in range(rng.choice([0, 0, 2, 3]))]
    villages = (
        Village("black", (50 + _STEP * (count + 1), 120), HERO),
        Village("green", (50 + _STEP * rng.randint(1, count), 35), HERO),
        Village(HERO, (50, 120), "black"),
    )
    islands = tuple(Island(str(number), at) for number, at in enumerate(points, 1))
    row = [HERO, *(island.name for island in islands[:count]), "black"]
    needs = tuple(sorted((Span.between(*ends), rng.randint(1, sizes)) for ends in pairwise(row)))
    lengths = (45, 53, 61, 69, 77, 85)[-sizes:]
    return Board((520, 360), 10, 20, 18, 12, 5, lengths, villages, islands, needs), row


def _start(rng):
    board, row = _row_board(rng)
    colours = [HERO, *rng.sample(["black", "green"], rng.choice([1, 1, 2]))]
    limits = {"stone_limit": rng.choice([2, 3, 3]), "village_limit": rng.choice([1, 3, 3])}
    position = Position.start(board, colours, Rules(slots=rng.choice([3, 4, 5, 5]), **limits))
    position = replace(position, first=rng.choice(colours))
    position = position.with_stones(i.name for i in board.islands if rng.random() < 0.6)
    for _ in range(rng.randint(0, 4)):
        colour = rng.choice(colours)
        part = rng.choice(effects.part_choices(position, colour, "plank1"))
        if isinstance(part, Laid) and part.span is not None:
            position = effects.after_part(position, colour, "plank1", part)
    for colour in colours:
        free = [laid.plank for laid in position.planks if not position.pawns_on(laid.plank)]
        kept = [plank for plank in position.player(colour).reserve if rng.random() < 0.8]
        position = position.with_reserve(colour, kept)
        position = position.with_pawn(colour, rng.choice([colour, *free]))
    return strategies.with_other_rules(rng, position) if rng.random() < 0.3 else position, row


def _lacking(position, row):
    """The steps, planks and stones that the hero's way along the row still takes."""
    if position.winner:
        return 0 if position.winner == HERO else 100
    pawn = position.player(HERO).pawn
    ends = position.span_of(pawn) or [pawn]
    ahead = row[max((row.index(end) for end in ends if end in row), default=0) :]
    laid = {each.span for each in position.planks}
    planks = sum(Span.between(*ends) not in laid for ends in pairwise(ahead))
    return len(ahead) + planks + sum(island not in position.stones for island in ahead[1:-1])


def _play(rng, position, row):
    """Each player takes the best of a few actions. None unless the hero wins, after slot 3."""
    steps = []
    while not position.winner and len(steps) < MOST_SLOTS * len(position.players):
        colour = position.next
        # A dragon on a player who has resolved would undo that player's action.
        late = [dragon(other) for other in position.order[: position.resolved]]
        cards = [card for card in programs.playable_cards(position, colour) if card not in late]
        cards = rng.sample(cards, min(len(cards), rng.randint(2, 6) if colour == HERO else 2))
        if colour != HERO and (not cards or rng.random() < 0.4):
            actions = [WAIT]
        else:
            actions = [a for card in cards for a in turns.legal_actions(position, colour, card)]
            actions = rng.sample(actions, min(len(actions), 15))
        if not actions:
            return None
        tried = (turns.resolve(position, action) for action in actions)
        steps.append(min(tried, key=lambda step: _lacking(step.after, row)))
        position = steps[-1].after
    return steps if position.winner == HERO and len(steps) > 3 * len(position.players) else None


def _entries(steps, colour, bare):
    actions = [step.action for step in steps if step.colour == colour]
    return [Action(a.card) if bare or a.outcome == "cancelled" else a for a in actions]


def joint_win(seed, planks=None):
    """A question whose answer is a win within its horizon. The hero's cards are mostly given.

    The others' entries are written out, or else they help and have only their cards, or `?`.
    The hero starts with at most so many `planks`.
    """
    rng = random.Random(seed)
    steps = None
    while not steps:
        position, row = _start(rng)
        if planks is not None:
            held = position.player(HERO).reserve
            position = position.with_reserve(HERO, rng.sample(held, min(planks, len(held))))
        steps = _play(rng, position, row)
    kind = rng.choice(["written", "written", "written", "bare", "open"])
    for colour in position.colours:
        entries = _entries(steps, colour, colour == HERO or kind != "written")
        if colour == HERO:
            entries = entries if rng.random() < 0.8 else entries[: rng.randint(0, 5)]
        elif kind == "open":
            entries = [entry if entry == WAIT else ANY for entry in entries]
        position = position.with_program(colour, entries)
    slots = -(-len(steps) // len(position.players))
    return Question(position, HERO, slots, WIN if kind == "written" else Goal(help=True))


def long_joint_win(spans, sizes):
    """The hero can't fetch a plank, so five helpers lay most of a long row. Its spans are short."""
    islands = tuple(Island(str(k), (50 + _STEP * k, 120)) for k in range(1, spans))
    ends = Village("black", (50 + _STEP * spans, 120), HERO), Village(HERO, (50, 120), "black")
    far = ("blue", "green", "red", "yellow")
    villages = (*ends, *(Village(c, (50 + 200 * k, 400), HERO) for k, c in enumerate(far)))
    row = [HERO, *(island.name for island in islands), "black"]
    needs = tuple(sorted((Span.between(*pair), 1) for pair in pairwise(row)))
    size, lengths = (_STEP * spans + 800, 500), tuple(range(45, 45 + sizes))
    board = Board(size, 10, 20, 18, 12, 5, lengths, tuple(sorted(villages)), islands, needs)
    start = Position.start(board, board.seats, Rules(slots=3, stone_supply=spans))
    start = start.with_stones(row[1:-1])
    position = start = start.with_changed(HERO, hand=("plank1", "move1", "move2"))
    steps = []
    while not position.winner:
        colour, card = position.next, ("plank1", "move1", "move2")[position.slot - 1]
        plays = colour == HERO or card == "plank1"
        actions = turns.legal_actions(position, colour, card) if plays else [WAIT]
        tried = (turns.resolve(position, action) for action in actions)
        steps.append(min(tried, key=lambda step: _unbuilt(step.after, row)))
        position = steps[-1].after
    for colour in start.colours:
        start = start.with_program(colour, _entries(steps, colour, True))
    return Question(start, HERO, -(-len(steps) // len(start.players)), Goal(help=True))


def _unbuilt(position, row):
    """A key that prefers the position that lacks least, and then the planks nearest the start."""
    laid = {each.span for each in position.planks}
    return _lacking(position, row), [Span.between(*ends) not in laid for ends in pairwise(row)]
