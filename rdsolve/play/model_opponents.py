"""The opponents that advice measures its programs against, by sampled fictitious play.

In each round every seat, the hero's too, replies to the play of the rounds before. A reply is the
best of a few programs that are drawn afresh, so that no lucky find is handed on, and the mix of
many such replies is much the same for any seed. The few, strong replies of a `ProgramSearch` are
not.
"""

from collections.abc import Sequence

from rdsolve.play.sampling import NOISES, Program, Sampler, Table, best_few

HABITUAL = 0.4
"""How often a seat plays by habit alone."""
HABITS = 300
"""How many tables are drawn by habit for the replies to be tried at."""
DRAWN, GAMES = 36, 120
"""For one round, shared between three seats or more: fresh programs, and games in a halving."""
KNOWN, KEPT, TABLES = 2, 3, 16
"""For one seat in one round: the proofs' programs that it tries, its replies, and their tables."""


class ModelOpponents:
    """`known` are each seat's programs from proofs. It ends after so many `rounds`, or `work`."""

    def __init__(
        self, sampler: Sampler, known: Sequence[Sequence[Program]], rounds: int, work: int
    ) -> None:
        self._sampler, self._known = sampler, known
        self._replies: list[list[Program]] = [[] for _ in sampler.hands]
        habits = sampler.usual_tables(min(HABITS, TABLES * rounds))
        for _ in sampler.within(work, rounds):
            tables = self._with_replies(sampler.random.choices(habits, k=TABLES))
            for seat, hand in enumerate(sampler.hands):
                if hand.slots:
                    self._replies[seat] += self._replies_at(tables, seat)
                    self._replies[seat].sort()

    def tables(self, count: int) -> list[Table]:
        """Fresh ones, with a program for every seat."""
        return self._with_replies(self._sampler.usual_tables(count))

    def _with_replies(self, habits: Sequence[Table]) -> list[Table]:
        seats = zip(zip(*habits, strict=True), self._replies, strict=True)
        return list(zip(*(self._dealt(*seat) for seat in seats), strict=True))

    def _dealt(self, habits: Sequence[Program], replies: Sequence[Program]) -> Sequence[Program]:
        """One seat's programs. The replies are a systematic sample, which varies less than a random
        one: they are in order, so each way to begin a program gets very nearly its share."""
        draws, programs = self._sampler.random, list(habits)
        offset, count = draws.random(), len(habits)
        for rank, number in enumerate(draws.sample(range(count), count) if replies else ()):
            place = int((rank + offset) / count / (1 - HABITUAL) * len(replies))
            if place < len(replies):
                programs[number] = replies[place]
        return programs

    def _replies_at(self, tables: Sequence[Table], seat: int) -> list[Program]:
        sampler, draws, known = self._sampler, self._sampler.random, self._known[seat]
        drawn, games = (each // max(len(sampler.hands), 3) for each in (DRAWN, GAMES))
        options = [sampler.drawn(seat, noise) for noise in draws.choices(NOISES, k=drawn)]
        options += draws.sample(known, min(KNOWN, len(known)))
        options += [sampler.varied(seat, each) for each in draws.choices(options, k=drawn)]
        return best_few(options, KEPT, games, sampler.scorer(seat, tables))
