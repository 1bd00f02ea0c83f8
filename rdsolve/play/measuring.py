"""A program's figures, from whole sampled games that had no part in picking it."""

from collections.abc import Iterator, Sequence
from functools import cache
from statistics import fmean
from typing import NamedTuple

from rdsolve.model.actions import Action
from rdsolve.model.cards import dragon
from rdsolve.play.estimates import Estimate, mean, proportion
from rdsolve.play.sampling import GAME_TURNS, Program, Sampler, Table, seated

QUICK_TRIALS = 48

Trial = tuple[Table, int]
"""The opponents' programs, and the seed of the game."""


class DragonRisk(NamedTuple):
    """The chance to win if a dragon is sure to hit the hero in this slot."""

    slot: int
    win_chance: Estimate


class Results(NamedTuple):
    """Whether each game was won; the lengths of those; and the number with a fall in this turn."""

    won: list[bool]
    lengths: list[int]
    falls: int

    @property
    def win_chance(self) -> Estimate:
        return proportion(sum(self.won), len(self.won))

    @property
    def fall_risk(self) -> Estimate:
        return proportion(self.falls, len(self.won))

    @property
    def slots_to_win(self) -> Estimate | None:
        slots = mean(self.lengths)
        return slots and slots._replace(low=max(slots.low, 1.0))


def results(
    sampler: Sampler, program: Program, trials: Sequence[Trial], action: Action | None = None
) -> Results:
    """Where the programs settle this turn, that result stands in place of the sampled one."""
    games, hero = sampler.games, sampler.hero
    won, lengths, falls = list[bool](), list[int](), 0
    this_turn = sampler.moment.position.slots_within(1)
    sure_winner = cache(lambda table: sampler.sure_winner(table, action))
    if action:
        games.write(action)
    for theirs, seed in trials:
        sampler.budget.poll()
        games.run(table := seated(theirs, hero, program), seed, GAME_TURNS)
        sure = sure_winner(table)
        won.append((games.winner if sure is None else sure) == hero)
        lengths += [games.slots if sure is None else min(games.slots, this_turn)] * won[-1]
        falls += games.fell
    return Results(won, lengths, falls)


def _struck(sampler: Sampler, trials: Sequence[Trial], ahead: int) -> Iterator[Trial]:
    """The trials with a dragon on the hero in one slot; none if nobody can put one there."""
    card = dragon(sampler.moment.hero)
    hands = enumerate(sampler.hands)
    able = [seat for seat, hand in hands if ahead in hand.slots and card in hand.spare(())]
    for number, (table, seed) in enumerate(trials if able else ()):
        seat = able[number % len(able)]
        yield seated(table, seat, sampler.with_card(seat, table[seat], ahead, card)), seed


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
