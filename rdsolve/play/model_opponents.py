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

    def tables(self, count: int) -> list[Table]:
        """Fresh ones, with a program for every seat."""
        return self._with_replies(self._sampler.usual_tables(count))

    def _with_replies(self, habits: Sequence[Table]) -> list[Table]:
        draws = self._sampler.random
        return [
            tuple(
                draws.choice(replies) if replies and draws.random() >= HABITUAL else habit
                for habit, replies in zip(table, self._replies, strict=True)
            )
            for table in habits
        ]

    def _replies_at(self, tables: Sequence[Table], seat: int) -> list[Program]:
        sampler, draws, known = self._sampler, self._sampler.random, self._known[seat]
        drawn, games = (each // max(len(sampler.hands), 3) for each in (DRAWN, GAMES))
        options = [sampler.drawn(seat, noise) for noise in draws.choices(NOISES, k=drawn)]
        options += draws.sample(known, min(KNOWN, len(known)))
        options += [sampler.varied(seat, each) for each in draws.choices(options, k=drawn)]
        return best_few(options, KEPT, games, sampler.scorer(seat, tables))
