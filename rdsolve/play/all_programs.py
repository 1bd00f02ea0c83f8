"""A first look at every one of the hero's programs, in a few games of one turn.

The best program is often one of a handful whose variants all do badly, which a local search finds
only by luck.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, combinations, cycle, permutations
from math import factorial

from rdsolve.engines.duel import Screening
from rdsolve.model.graphs import spans_of
from rdsolve.play.sampling import Program, Sampler, Table

ROUNDS = ((2, 48, 8), (3, 64, 6), (3, 96, 1))
"""Each has one part in so many of the work, and at most so many tables. It keeps one in so many."""
ALIKE = 3
"""The most programs to pass on that have the very same results. The rest are their variants."""
FEWEST_TABLES = 4
"""A screening by chances at fewer tables tells too little."""
SPANS_PER_WORK = 90
"""At one table, a program takes a unit of work for so many spans, times the players squared."""


def all_programs(sampler: Sampler, most: int) -> list[Program]:
    """The hero's, in order; or if there are more than `most`, about that many at random."""
    hand, draws = sampler.hands[sampler.hero], sampler.random
    size = len(hand.slots)
    # Dragons come first among the spare cards, so only a set's first card can be one too many.
    sets = [
        sampler.numbered(cards)
        for cards in combinations(hand.spare(()), size)
        if not cards or cards[0] in hand.spare(cards[1:])
    ]
    if len(sets) * factorial(size) > most:
        return sorted({tuple(draws.sample(cards, size)) for cards in draws.choices(sets, k=most)})
    return sorted(chain.from_iterable(map(permutations, sets)))


def can_estimate(sampler: Sampler, programs: Sequence[Program], work: int) -> bool:
    """Whether this work is enough to screen them by their chances, and not by their wins alone."""
    spans = len(spans_of(sampler.moment.position.board))
    table = len(programs) * len(sampler.hands) ** 2 * spans // SPANS_PER_WORK
    return FEWEST_TABLES * table <= work


def screened(
    sampler: Sampler,
    programs: Sequence[Program],
    tables: Sequence[Table],
    work: int,
    keep: int,
    only_wins: bool,
) -> list[Program]:
    """The best few, best first, and none that scores nothing. `only_wins` is as in `Screening`."""
    totals, unseen = dict[Program, float](), cycle(tables)
    for share, count, thinning in ROUNDS:
        screening = Screening(sampler.games, programs, only_wins)
        for _ in sampler.within(work // share, min(count, len(tables))):
            sampler.budget.poll()
            screening.play(next(unseen), sampler.seed())
        pairs = zip(programs, screening.totals, strict=False)
        totals = {
            each: totals.get(each, 0) + more for each, more in pairs if more or each in totals
        }
        ranked = list(totals)
        sampler.random.shuffle(ranked)
        ranked.sort(key=totals.__getitem__, reverse=True)
        programs = sorted(ranked[: max(len(programs) // thinning, ALIKE * keep)])
    counts, found = Counter[float](), []
    for program in ranked:
        counts[totals[program]] += 1
        found += [program] * (counts[totals[program]] <= ALIKE)
    return found[:keep]
