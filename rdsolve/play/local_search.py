"""The hero's best programs against fixed opponents, by stochastic local search on short games."""

from collections.abc import Sequence

from rdsolve.play.sampling import Program, Sampler, Table, best_few

VARIANTS, KEPT = 40, 2
"""How many programs a round tries, and how many of them go on to the common games."""
HALVING_GAMES, COMMON_GAMES = 120, 160
PARENTS = (8, 5, 4, 3, 2, 2)
"""How often each of the best programs so far is the one to vary."""
VARIANT_TABLES = 32
"""In the first halving of all the variants of a program, each meets one table in so many."""
SECOND_CHANGE = 0.3


class LocalSearch:
    """It ends after so many `rounds`, or `work`. `considered` are the programs that it tried."""

    def __init__(self, sampler: Sampler, tables: Sequence[Table], rounds: int) -> None:
        self._sampler, self._tables, self._rounds = sampler, tables, rounds
        self.considered = set[Program]()

    def ranked(
        self, starts: Sequence[Program], work: int, turns: int, later: float = 1
    ) -> list[Program]:
        """Best first. `turns` and `later` are as in `Sampler.scorer`.

        Each round is on games of its own, so that no program is lost to one unlucky draw.
        """
        sampler, hero, draws = self._sampler, self._sampler.hero, self._sampler.random
        common, totals = sampler.scorer(hero, self._tables, turns, later), dict[Program, float]()
        options, ranked, games = starts, list[Program](), range(len(self._tables))
        for _ in sampler.within(work, self._rounds):
            self.considered.update(options)
            score = sampler.scorer(hero, draws.sample(self._tables, len(games)), turns, later)
            for program in best_few(
                options, KEPT if totals else len(PARENTS), HALVING_GAMES, score
            ):
                totals[program] = common(program, games[:COMMON_GAMES])
            ranked = sorted(totals, key=lambda program: -totals[program])
            parents = draws.choices(ranked[: len(PARENTS)], PARENTS[: len(ranked)], k=VARIANTS)
            options = [each for each in map(self._varied, parents) if each not in totals]
        return ranked

    def best_variants(self, program: Program, later: float) -> list[Program]:
        """In one turn, with games enough to notice a variant that wins a little more often."""
        sampler = self._sampler
        options = list(dict.fromkeys([program, *sampler.variants(sampler.hero, program)]))
        self.considered.update(options)
        games = len(options) * len(self._tables) // VARIANT_TABLES
        return best_few(options, KEPT, games, sampler.scorer(sampler.hero, self._tables, 1, later))

    def _varied(self, program: Program) -> Program:
        sampler = self._sampler
        for _ in range(1 + (sampler.random.random() < SECOND_CHANGE) if program else 0):
            program = sampler.varied(sampler.hero, program)
        return program
