"""The hero's best mix of programs for one turn, by a double oracle on sampled games.

The hero and the opponents take turns to find better replies to each other's mixes. The opponents
are taken to play partly at large, and partly the mix that is worst for the hero. That is a
restricted Nash response (Johanson and others, 2007): it punishes careless play and is hard to read.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from operator import mul
from typing import NamedTuple

from rdsolve.play.sampling import NOISES, Program, Sampler, Table, best_few, seated

WARY = 0.6
"""The share of the worst mix in a lone opponent's play. Several divide it between them."""
THINKING = 0.65
"""The share of the first tables at which an opponent has searched for its program."""
TRIALS = 48


class Effort(NamedTuple):
    """The `rounds` of replies, the `games` in each halving, and the `tables` drawn by habit."""

    rounds: int
    games: int
    tables: int


def _shares(amounts: Sequence[float]) -> list[float]:
    total = sum(amounts)
    return [each / total for each in amounts] if total else [1 / len(amounts)] * len(amounts)


def _regrets(regrets: list[float], mix: list[float], payoffs: list[float]) -> list[float]:
    expected = sum(map(mul, mix, payoffs))
    return [max(old + payoff - expected, 0.0) for old, payoff in zip(regrets, payoffs, strict=True)]


def restricted_nash(
    matrix: Sequence[Sequence[float]], wary: float, steps: int
) -> tuple[list[float], list[float]]:
    """The mixes of the rows and of the columns, by regret matching+ (Tammelin, 2014).

    The columns are played evenly, but for the share `wary`, which is chosen against the rows.
    """
    columns = list(zip(*matrix, strict=True))
    even = (1 - wary) / len(columns)
    own, theirs = [0.0] * len(matrix), [0.0] * len(columns)
    own_total, their_total = list(own), list(theirs)
    for step in range(1, steps + 1):
        field = [even + wary * share for share in _shares(theirs)]
        own = _regrets(own, _shares(own), [sum(map(mul, row, field)) for row in matrix])
        mix = _shares(own)
        theirs = _regrets(theirs, _shares(theirs), [-sum(map(mul, each, mix)) for each in columns])
        own_total = [total + step * share for total, share in zip(own_total, mix, strict=True)]
        their_total = [
            total + step * share for total, share in zip(their_total, field, strict=True)
        ]
    return _shares(own_total), _shares(their_total)


class ProgramSearch:
    """`programs` are the hero's, and `tables` the opponents', that have been found so far.

    The first tables are drawn by habit, unless some are `given`.
    """

    def __init__(self, sampler: Sampler, effort: Effort, given: Sequence[Table] = ()) -> None:
        self._sampler, self._effort, self._hero = sampler, effort, sampler.hero
        seats = [seat for seat, hand in enumerate(sampler.hands) if hand.slots]
        rivals = (seat for seat in seats if seat != sampler.hero)
        self.rivals = sorted(rivals, key=lambda seat: sampler.games.route(seat)[0])
        self._wary = WARY / max(len(self.rivals), 1)
        self.tables, self._by_habit = list(given) or sampler.usual_tables(effort.tables), not given
        self.programs = list(dict.fromkeys(table[self._hero] for table in self.tables[:4]))
        self.considered = set(self.programs)
        self._seeds = [sampler.seed() for _ in range(2)]
        self._rows: dict[Program, list[float]] = {}

    def add(self, seat: int, programs: Iterable[Program]) -> None:
        for program in programs:
            if seat != self._hero:
                self.tables.append(seated(self._sampler.random.choice(self.tables), seat, program))
            elif program not in self.programs:
                self.programs.append(program)
                self.considered.add(program)

    def row(self, program: Program) -> list[float]:
        """What one of the hero's programs is worth against each table."""
        row = self._rows.setdefault(program, [])
        for number in range(len(row), len(self.tables)):
            table = seated(self.tables[number], self._hero, program)
            row.append(self._sampler.worth(table, [seed + number for seed in self._seeds]))
        return row

    def mixes(self, programs: Sequence[Program], steps: int) -> tuple[list[float], list[float]]:
        """The best mix of these programs, and the mix of `tables` that it expects."""
        return restricted_nash(list(map(self.row, programs)), self._wary, steps)

    def dealt(self, shares: Sequence[float], count: int) -> list[int]:
        """So many indices in random order, each in proportion to its share."""
        offset, found = self._sampler.random.random(), list[int]()
        for index, reach in enumerate(accumulate(shares)):
            found += [index] * (min(int(reach * count + offset), count) - len(found))
        found += [len(shares) - 1] * (count - len(found))
        self._sampler.random.shuffle(found)
        return found

    def _add_thinkers(self) -> None:
        """Seat each opponent's best replies to habit at some of the tables."""
        usual, draws = list(self.tables), self._sampler.random
        for rival in self.rivals:
            best = self.replies(rival, usual, 4)
            for number, table in enumerate(self.tables):
                if draws.random() < THINKING:
                    self.tables[number] = seated(table, rival, draws.choice(best))

    def run(self) -> None:
        if self._by_habit:
            self._add_thinkers()
        for number in range(self._effort.rounds):
            if self.rivals:
                rival = self.rivals[number % len(self.rivals)]
                self.add(rival, self.replies(rival, self._trials(), 2))
            self.add(self._hero, self.replies(self._hero, self._trials(), 2))

    def _trials(self) -> list[Table]:
        """Tables from both mixes. Each of the hero's programs has some share, for variety."""
        own, theirs = self.mixes(self.programs, 30)
        own = [0.7 * share + 0.3 / len(own) for share in own]
        pairs = zip(self.dealt(own, TRIALS), self.dealt(theirs, TRIALS), strict=True)
        return [seated(self.tables[t], self._hero, self.programs[p]) for p, t in pairs]

    def replies(self, seat: int, trials: Sequence[Table], keep: int) -> list[Program]:
        """A seat's best programs at these tables: drawn or known ones, and then their variants."""
        sampler, games = self._sampler, self._effort.games
        score = sampler.scorer(seat, trials)
        options = [table[seat] for table in trials]
        options += [sampler.drawn(seat, NOISES[k % len(NOISES)]) for k in range(games // 8)]
        best = best_few(options, keep, games, score)
        for _ in range(2):
            near = [*best, *sampler.variants(seat, best[0])]
            options += near
            leader, best = best[0], best_few(near, keep, games, score)
            if best[0] == leader:
                break
        if seat == self._hero:
            self.considered.update(options)
        return best
