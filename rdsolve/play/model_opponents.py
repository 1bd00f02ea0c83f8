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
DRAWN, KNOWN, VARIED, KEPT = 12, 2, 12, 3
"""The programs that a seat considers in one round, by where they come from; and those it keeps."""
GAMES, TABLES = 40, 16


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
        options = [sampler.drawn(seat, noise) for noise in draws.choices(NOISES, k=DRAWN)]
        options += draws.sample(known, min(KNOWN, len(known)))
        options += [sampler.varied(seat, each) for each in draws.choices(options, k=VARIED)]
        return best_few(options, KEPT, GAMES, sampler.scorer(seat, tables))
