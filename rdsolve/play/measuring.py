"""A program's figures, from whole sampled games that had no part in picking it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from statistics import fmean
from typing import NamedTuple

from rdsolve.model.actions import Action
from rdsolve.model.cards import dragon
from rdsolve.play.calibration import Tally
from rdsolve.play.estimates import Estimate, mean, proportion
from rdsolve.play.sampling import GAME_TURNS, Program, Sampler, Table, best_few, seated

QUICK_TRIALS = 48
LATER_WIN = 0.7
"""About what calibration leaves of a win after this turn."""

Trial = tuple[Table, int]
"""The opponents' programs, and the seed of the game."""


class DragonRisk(NamedTuple):
    """The chance to win if a dragon is sure to hit the hero in this slot."""

    slot: int
    win_chance: Estimate


class Outcome(NamedTuple):
    """One sampled game. `is_now` if it ends in this turn."""

    is_won: bool
    is_now: bool


def win_chance(players: int, outcomes: Iterable[Outcome]) -> Estimate:
    counts = Counter(outcomes)
    each = (counts[Outcome(won, now)] for now in (True, False) for won in (True, False))
    return Tally(players, *each).chance()


class Results(NamedTuple):
    """How each game ended; the lengths of those won; and the number with a fall in this turn."""

    outcomes: list[Outcome]
    win_chance: Estimate
    lengths: list[int]
    falls: int

    @property
    def fall_risk(self) -> Estimate:
        return proportion(self.falls, len(self.outcomes))

    @property
    def slots_to_win(self) -> Estimate | None:
        slots = mean(self.lengths)
        return slots and slots._replace(low=max(slots.low, 1.0))


def results(
    sampler: Sampler, program: Program, trials: Sequence[Trial], action: Action | None = None
) -> Results:
    """Where the programs settle this turn, that result stands in place of the sampled one."""
    games, hero = sampler.games, sampler.hero
    outcomes, lengths, falls = list[Outcome](), list[int](), 0
    this_turn = sampler.moment.position.slots_within(1)
    sure_winner = cache(lambda table: sampler.sure_winner(table, action))
    if action:
        games.write(action)
    for theirs, seed in trials:
        sampler.budget.poll()
        games.run(table := seated(theirs, hero, program), seed, GAME_TURNS)
        sure = sure_winner(table)
        is_won = (games.winner if sure is None else sure) == hero
        slots = games.slots if sure is None else min(games.slots, this_turn)
        outcomes.append(Outcome(is_won, slots <= this_turn))
        lengths += [slots] * is_won
        falls += games.fell
    return Results(outcomes, win_chance(len(sampler.hands), outcomes), lengths, falls)


def most_winning(
    sampler: Sampler, programs: Sequence[Program], tables: Sequence[Table], keep: int, count: int
) -> list[Program]:
    """The best few in whole games, about `count` of them in each halving."""
    games, hero, seed = sampler.games, sampler.hero, sampler.seed()
    this_turn = sampler.moment.position.slots_within(1)

    def score(program: Program, numbers: range) -> float:
        sampler.budget.poll()
        total = 0.0
        for number in numbers:
            table = seated(tables[number % len(tables)], hero, program)
            games.run(table, seed + number, GAME_TURNS)
            total += (games.winner == hero) * (1 if games.slots <= this_turn else LATER_WIN)
        return total

    return best_few(programs, keep, count, score)


def _struck(sampler: Sampler, trials: Sequence[Trial], ahead: int) -> Iterator[Trial]:
    """The trials with a dragon on the hero in one slot; none if nobody can put one there."""
    card = dragon(sampler.moment.hero)
    hands = enumerate(sampler.hands)
    able = [seat for seat, hand in hands if ahead in hand.slots and card in hand.spare(())]
    for number, (table, seed) in enumerate(trials if able else ()):
        seat = able[number % len(able)]
        yield seated(table, seat, sampler.with_dragon(seat, table[seat], ahead, card)), seed


def worth(sampler: Sampler, program: Program, trials: Sequence[Trial]) -> float:
    """A quick estimate of its chance, from one turn of the first few trials."""
    tables = ((seated(table, sampler.hero, program), seed) for table, seed in trials[:QUICK_TRIALS])
    return fmean(sampler.worth(table, [seed]) for table, seed in tables)


def worst_dragon(sampler: Sampler, program: Program, trials: Sequence[Trial]) -> DragonRisk | None:
    moment = sampler.moment
    struck = {ahead: hit for ahead in moment.ahead if (hit := [*_struck(sampler, trials, ahead)])}
    if not struck:
        return None
    worst = min(struck, key=lambda ahead: worth(sampler, program, struck[ahead]))
    chance = results(sampler, program, struck[worst]).win_chance
    return DragonRisk(moment.position.slot + worst, chance)
