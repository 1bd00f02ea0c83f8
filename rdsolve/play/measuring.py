"""A program's figures, from whole sampled games that had no part in picking it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate, pairwise
from statistics import fmean
from typing import NamedTuple

from rdsolve.model.actions import Action
from rdsolve.model.cards import dragon
from rdsolve.play.calibration import Tally
from rdsolve.play.estimates import Estimate, mean, proportion
from rdsolve.play.sampling import GAME_TURNS, Program, Sampler, Table, best_few, seated

QUICK_TURNS = 144
"""How many turns a quick estimate plays, counting each player's apart."""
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

    players: int
    outcomes: list[Outcome]
    lengths: list[int]
    falls: int

    def joined(self, more: "Results") -> "Results":
        outcomes, lengths = self.outcomes + more.outcomes, self.lengths + more.lengths
        return Results(self.players, outcomes, lengths, self.falls + more.falls)

    @property
    def win_chance(self) -> Estimate:
        return win_chance(self.players, self.outcomes)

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
    """Where the programs settle this turn, that result stands in place of the sampled one.

    With a safe program, a loss in this turn is the rollout policy's own slip. That game is taken
    to go on, and to be anyone's.
    """
    games, hero = sampler.games, sampler.hero
    outcomes, lengths, falls = list[Outcome](), list[int](), 0
    this_turn = sampler.moment.position.slots_within(1)
    sure_winner = cache(lambda table, seats: sampler.sure_winner(table, action, seats))
    rivals = tuple(seat for seat in range(len(sampler.hands)) if seat != hero)
    if action:
        games.write(action)
    for theirs, seed in trials:
        sampler.budget.poll()
        games.run(table := seated(theirs, hero, program), seed, GAME_TURNS)
        falls += games.fell
        is_over = games.slots <= this_turn
        has_lost = is_over and games.winner != hero
        # Of a game that is over in this turn, only a sure win for the other side changes anything.
        sure = sure_winner(table, (hero,) if has_lost else rivals if is_over else None)
        if has_lost and sure is None and program in sampler.safe:
            outcomes.append(Outcome(seed % len(table) == 0, is_now=False))
            continue
        is_won = (games.winner if sure is None else sure) == hero
        slots = games.slots if sure is None else min(games.slots, this_turn)
        outcomes.append(Outcome(is_won, slots <= this_turn))
        lengths += [slots] * is_won
    return Results(len(sampler.hands), outcomes, lengths, falls)


def most_winning(
    sampler: Sampler, programs: Sequence[Program], trials: Sequence[Trial], keep: int, count: int
) -> list[Program]:
    """The best few in whole games, about `count` of them in each halving."""

    def score(program: Program, numbers: range) -> float:
        found = results(sampler, program, [trials[number % len(trials)] for number in numbers])
        return len(numbers) * found.win_chance.value

    return best_few(programs, keep, count, score)


def mix_chance(found: Sequence[Results], weights: Sequence[float]) -> Estimate:
    """Each program has its share of the trials, and no two have the same one."""
    pairs = sorted(zip(found, weights, strict=True), key=lambda pair: len(pair[0].outcomes))
    played = [each.outcomes for each, weight in pairs if weight]
    ends = list(accumulate(weight for _, weight in pairs if weight))
    count = min(len(outcomes) / end for outcomes, end in zip(played, ends, strict=True))
    shares = zip(played, pairwise([0, *(round(count * end) for end in ends)]), strict=True)
    return win_chance(found[0].players, (o for each, (a, b) in shares for o in each[a:b]))


def _struck(sampler: Sampler, trials: Sequence[Trial], ahead: int) -> Iterator[Trial]:
    """The trials with a dragon on the hero in one slot; none if nobody can put one there."""
    card = dragon(sampler.moment.hero)
    hands = enumerate(sampler.hands)
    able = [seat for seat, hand in hands if ahead in hand.slots and card in hand.spare(())]
    for number, (table, seed) in enumerate(trials if able else ()):
        seat = able[number % len(able)]
        yield seated(table, seat, sampler.with_dragon(seat, table[seat], ahead, card)), seed


def worth(sampler: Sampler, program: Program, trials: Sequence[Trial]) -> float:
    """A quick estimate of its chance, from one turn of the first few trials.

    The kernel is slow to confirm a sampled win and seldom overturns it, so it is asked of the rest.
    """

    def worth_at(table: Table, seed: int) -> float:
        sampled = sampler.estimate(sampler.hero, table, seed)
        if sampler.games.winner < 0:
            return sampler.worth(table, [seed]) if sampler.may_end_now else sampled
        return max(sampled, (program in sampler.safe) / len(table))

    sampler.budget.poll()
    few = trials[: QUICK_TURNS // max(len(sampler.hands), 3)]
    return fmean(worth_at(seated(table, sampler.hero, program), seed) for table, seed in few)


def worst_dragon(sampler: Sampler, program: Program, trials: Sequence[Trial]) -> DragonRisk | None:
    moment = sampler.moment
    struck = {ahead: hit for ahead in moment.ahead if (hit := [*_struck(sampler, trials, ahead)])}
    if not struck:
        return None
    worst = min(struck, key=lambda ahead: worth(sampler, program, struck[ahead]))
    chance = results(sampler, program, struck[worst]).win_chance
    return DragonRisk(moment.position.slot + worst, chance)
