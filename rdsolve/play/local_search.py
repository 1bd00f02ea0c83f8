"""The hero's best programs against fixed opponents, by local search on short games.

The games go to the programs with the highest upper confidence bounds, so that none is dropped for
a few unlucky ones. All meet the same games in the same order, and each is judged beside the leader
on those that both have played.
"""

from collections.abc import Iterable, Sequence
from heapq import nlargest
from math import sqrt

from rdsolve.play.calibration import calibrated
from rdsolve.play.sampling import Program, Sampler, Table

FIRST_GAMES, BATCHES = 5, 7
"""A program's first batch of games, and its most batches. Each doubles the games so far."""
OPTIMISM = 0.6
"""The bound lies this far above a program's chance, over the root of its number of games."""
AT_ONCE = 3
"""How many programs get a batch before the bounds are worked out again."""
STAGES, MOST_PARENTS = 5, 12
"""The first programs have one part in so many of the work; and how many programs are varied."""
UNJUDGED_BATCHES = 2
"""A program's first batches go without the kernel's verdicts, which most programs don't merit."""


class _Record:
    """One program's games. `chances` has its chance as it stood after each batch."""

    def __init__(self) -> None:
        self.games = self.won_now = self.later = 0
        self.won_later = 0.0
        self.chances: list[float] = []


class LocalSearch:
    """Its games stop after so many `turns`. `records` has every program that it has tried."""

    def __init__(self, sampler: Sampler, tables: Sequence[Table], turns: int) -> None:
        self._sampler, self._turns, self._seed = sampler, turns, sampler.seed()
        self._tables = [list(table) for table in tables]
        self.records: dict[Program, _Record] = {}
        self._leader: Program = ()

    def ranked(self, starts: Sequence[Program], work: int) -> list[Program]:
        """Best first, of these programs and the variants of whichever do well."""
        sampler, varied = self._sampler, set[Program]()
        self._leader = starts[0]
        self._enter(starts, work // STAGES)
        for _ in sampler.within(work - work // STAGES, MOST_PARENTS):
            parent = next((each for each in self._ranking() if each not in varied), None)
            if parent is None:
                break
            varied.add(parent)
            self._enter(sampler.variants(sampler.hero, parent), work // STAGES // 2)
        return self._ranking()

    def _ranking(self) -> list[Program]:
        return sorted(
            self.records, key=lambda each: (each != self._leader, -self._bound(each, -OPTIMISM / 2))
        )

    def _bound(self, program: Program, optimism: float) -> float:
        """How much better than the leader it may be."""
        own, leading = self.records[program], self.records[self._leader]
        return own.chances[-1] - leading.chances[len(own.chances) - 1] + optimism / sqrt(own.games)

    def _enter(self, programs: Iterable[Program], work: int) -> None:
        """Give each new program its first batch, and then this much work to the most promising."""
        records = self.records
        for program in programs:
            if program not in records:
                records[program] = _Record()
                self._play(program)
        for _ in self._sampler.within(work, BATCHES * len(records)):
            rivals = (p for p in records if p != self._leader and len(records[p].chances) < BATCHES)
            for program in nlargest(AT_ONCE, rivals, key=lambda p: self._bound(p, OPTIMISM)):
                self._challenge(program)

    def _challenge(self, program: Program) -> None:
        """It takes the lead only by doing better in all the games that the leader has played."""
        own, leading = self.records[program].chances, self.records[self._leader].chances
        self._play(program)
        if len(leading) < len(own):
            self._play(self._leader)
        if len(own) == len(leading) and own[-1] > leading[-1]:
            self._leader = program

    def _play(self, program: Program) -> None:
        """One more batch. Between two players, the kernel often finds a win that a game misses."""
        sampler, record = self._sampler, self.records[program]
        games, hero, players = sampler.games, sampler.hero, len(sampler.hands)
        this_turn = sampler.moment.position.slots_within(1)
        is_judged = players == 2 and len(record.chances) >= UNJUDGED_BATCHES
        sampler.budget.poll()
        numbers = range(record.games, 2 * record.games or FIRST_GAMES)
        for number in numbers:
            table = self._tables[number % len(self._tables)]
            table[hero] = program
            games.run(table, self._seed + number, self._turns)
            is_over = games.winner >= 0 and games.slots <= this_turn
            if (is_over and games.winner == hero) or (
                is_judged and sampler.sure_winner(tuple(table), seats=[hero]) == hero
            ):
                record.won_now += 1
            elif not is_over:
                record.later += 1
                record.won_later += games.chance(hero)
        record.games = numbers.stop
        # A quarter of a game each way keeps the odds finite.
        odds = (record.won_later + 0.25) / (record.later - record.won_later + 0.25)
        wins = record.won_now + record.later * calibrated(odds, players)
        record.chances.append(wins / record.games)
