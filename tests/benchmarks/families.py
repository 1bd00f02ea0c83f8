"""Seeded families of hard positions on the standard board, and the search for their slowest.

    python -m tests.benchmarks.families [--seeds 300] [FAMILY...]

prints candidates for `suite.SLOWEST`. An undecided position is kept, since it may belong.
"""

import argparse
import random
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rdsolve.errors import LimitError
from rdsolve.files.boards import standard_board
from rdsolve.model.actions import WAIT, Action
from rdsolve.model.cards import dragon
from rdsolve.model.pieces import Laid
from rdsolve.model.position import Position, Rules
from rdsolve.rules import building
from rdsolve.rules.legality import position_violations
from tests import asking
from tests.strategies import house_rules, legal_position


def _table(rng, players, stones, planks):
    """Scattered stones, and planks of the other colours with some of their pawns on them."""
    board = standard_board()
    colours = rng.sample(board.seats, players)
    hero = colours[0]
    position = Position.start(board, colours)
    position = position.with_stones(rng.sample([island.name for island in board.islands], stones))
    spare = [plank for seat in board.seats if seat != hero for plank in board.planks_of(seat)]
    for plank in rng.sample(spare, planks):
        if spans := building.open_spans(position, plank):
            position = position.with_planks((*position.planks, Laid(plank, rng.choice(spans))))
    for colour in colours[1:]:
        held = [plank for plank in board.planks_of(colour) if not position.span_of(plank)]
        position = position.with_reserve(colour, held)
        free = [laid.plank for laid in position.planks if not position.pawns_on(laid.plank)]
        if free and rng.random() < 0.8:
            position = position.with_pawn(colour, rng.choice(free))
    return position, hero


def _keeping(rng, position, hero, count):
    return position.with_reserve(hero, rng.sample(position.player(hero).reserve, count))


def _without(position, hero, cards):
    player = position.player(hero)
    hand = tuple(card for card in player.hand if card not in cards)
    return position.with_player(replace(player, hand=hand))


def _harried(rng, position, hero):
    """Each of one or two opponents plays a dragon on the hero in every turn."""
    others = [player for player in position.players if player.colour != hero]
    for player in others[: rng.randint(1, 2)]:
        program = [WAIT] * 30
        for turn in range(6):
            program[5 * turn + rng.randrange(5)] = Action(dragon(hero))
        position = position.with_player(replace(player, program=tuple(program)))
    return position


def _sparse(rng):
    return _table(rng, rng.randint(2, 6), rng.randint(0, 16), rng.randint(0, 8))


def crowded(rng):
    position, hero = _table(rng, 6, rng.randint(22, 27), 30)
    return _keeping(rng, position, hero, rng.randint(0, 4)), hero


def short_reserve(rng):
    position, hero = _sparse(rng)
    return _keeping(rng, position, hero, rng.randint(2, 3)), hero


def long_line(rng):
    position, hero = _sparse(rng)
    position = _keeping(rng, _harried(rng, position, hero), hero, rng.randint(2, 5))
    return _without(position, hero, rng.sample(["move2", "plank2", "stone2", "jump"], 1)), hero


def dragons(rng):
    position, hero = _sparse(rng)
    return _harried(rng, position, hero), hero


def restricted_hand(rng):
    position, hero = _sparse(rng)
    basic = position.player(hero).hand[:8]
    return _without(position, hero, rng.sample(basic, rng.randint(2, 3))), hero


def no_win(rng):
    """Enough planks to walk on for ever, but only two, and dragons that eat up the slots."""
    position, hero = _sparse(rng)
    return _keeping(rng, _harried(rng, position, hero), hero, 2), hero


def short_supply(rng):
    """The supply has two stones left at most. Some have house rules, dragons or fewer cards."""
    stones = rng.choice([3, 3, 3, 6, 6, 9, 18])
    position, hero = _table(rng, rng.randint(2, 6), stones, rng.randint(0, stones + 4))
    free = [laid.plank for laid in position.planks if not position.pawns_on(laid.plank)]
    position = position.with_pawn(hero, rng.choice([hero, hero, *free]))
    if rng.random() < 0.3:
        position = _keeping(rng, position, hero, rng.randint(2, 5))
    if rng.random() < 0.6:
        position = _harried(rng, position, hero)
    if rng.random() < 0.3:
        position = _without(position, hero, rng.sample(position.player(hero).hand[:8], 2))
    supply = stones + rng.choice([0, 0, 1, 2])
    usual = replace(position, rules=Rules(stone_supply=supply))
    other = replace(position, rules=replace(house_rules(rng), stone_supply=supply))
    return usual if rng.random() < 0.5 or position_violations(other) else other, hero


def random_legal(rng):
    return legal_position(rng, standard_board(), Rules())


def _wins(solution):
    return solution.length is not None


def _removals(solution):
    return sum(action.card == "remove" for action in solution.actions)


def _carries_forward(solution):
    """Whether a plank is laid, taken back and laid again."""
    laid = [p.plank for action in solution.actions for p in action.parts if isinstance(p, Laid)]
    return len(set(laid)) < len(laid)


class Family(NamedTuple):
    """`make` gives a position and its hero. It belongs if its solution meets `belongs`."""

    make: Callable
    belongs: Callable


FAMILIES = {
    "crowded": Family(crowded, lambda solution: _removals(solution) >= 2),
    "short-reserve": Family(short_reserve, _carries_forward),
    "long-line": Family(long_line, lambda solution: (solution.length or 0) >= 16),
    "dragons": Family(dragons, _wins),
    "restricted-hand": Family(restricted_hand, _wins),
    "no-win": Family(no_win, lambda solution: solution.status == "none"),
    "short-supply": Family(short_supply, lambda solution: True),
    "random": Family(random_legal, lambda solution: True),
}


def member(family, seed):
    return FAMILIES[family].make(random.Random(seed))


def _stop_at(deadline, _progress):
    """A limit on CPU time. The solver's own is by the clock, which a busy machine distorts."""
    if time.process_time() > deadline:
        raise LimitError("the limit on CPU time was reached")


def timed_solutions(family, seeds, limit, **wanted):
    """The CPU time, the seed and the solution of each, with the board's tables built already."""
    asking.solve(Position.start(standard_board(), ["pink"]), "pink", max_turns=1)
    for seed in seeds:
        position, hero = member(family, seed)
        start = time.process_time()
        solution = asking.solve(position, hero, progress=partial(_stop_at, start + limit), **wanted)
        yield time.process_time() - start, seed, solution


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*", default=list(FAMILIES), metavar="FAMILY")
    parser.add_argument("--seeds", type=int, default=300)
    parser.add_argument("--limit", type=float, default=10, help="CPU seconds for each position")
    options = parser.parse_args()
    for family in options.families:
        found = [
            (seconds, seed, solution.length or solution.status)
            for seconds, seed, solution in timed_solutions(
                family, range(options.seeds), options.limit
            )
            if solution.status == "undecided" or FAMILIES[family].belongs(solution)
        ]
        slowest = sorted(found, reverse=True)[:5]
        shown = ", ".join(f"{seed} ({answer}, {1000 * s:.0f} ms)" for s, seed, answer in slowest)
        print(f"{family}: {len(found)} belong; slowest seeds: {shown}", flush=True)


if __name__ == "__main__":
    main()
