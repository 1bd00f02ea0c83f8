"""The least work for a pawn that must reach its goal at the end of a `move2`, or of a `jump`.

That is so for a hand without `move1`, unless a win counts in mid-move. A path of odd length is then
no way to win: the pawn must make a detour, which `PathBound` would cut out of its walk. So this
bound follows whole moves, over spans that are granted their planks. The three places of a `move2`
are there at once, so a stone must have room for them.

It counts the steps, and the empty islands that the pawn passes through. Each of those needs a stone
with two planks on it, as one on a path does, so `CardBound` can count the work.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain

from rdsolve.engines.solo.span_costs import SpanCosts
from rdsolve.engines.solo.state import SoloState
from rdsolve.engines.solo.task import Task
from rdsolve.questions.budget import Budget

MOST_STONES = 3  # A walk that needs so many is granted all others, or there would be too many sets.
REMEMBERED = 4096


class WholeMoves:
    """A place is a village, or the number of villages plus a span. Sets are masks of bits."""

    def __init__(self, state: SoloState, costs: SpanCosts, budget: Budget) -> None:
        self.state, self.costs, self.budget = state, costs, budget
        self.ends = [{village} for village in range(state.villages)]
        self.ends += [{state.end_a[span], state.end_b[span]} for span in range(state.spans)]
        self.moves = cache(self._moves)
        self.with_every_stone = cache(self._search)
        self.least = lru_cache(REMEMBERED)(self._least)

    @staticmethod
    def applies(task: Task) -> bool:
        return "move1" not in task.hand and not task.rules.win_mid_move

    def work(self, falls: int) -> list[tuple[int, int]]:
        """Pairs of stones and steps. Every walk from the pawn, or from home, does one of them."""
        state = self.state
        place = state.home if falls else state.pawn
        if place >= state.villages:
            place = state.villages + state.where[place - state.villages]
        return self.least(place, bytes(state.firm))

    def _least(self, start: int, _stones: bytes) -> list[tuple[int, int]]:
        """The stones are an argument only for the cache's sake."""
        state = self.state
        empty = sum(1 << i for i in range(state.villages, state.supports) if not state.firm[i])
        anyhow = self.with_every_stone(start)
        return [*self._search(start, empty), *((MOST_STONES, steps) for _, steps in anyhow)]

    def _search(self, start: int, empty: int = 0) -> list[tuple[int, int]]:
        """Breadth first. For each number of steps, the places reached with each set of islands."""
        self.budget.poll()
        found, fewest = [], MOST_STONES
        reached: defaultdict[int, defaultdict[int, int]] = defaultdict(lambda: defaultdict(int))
        reached[0][0] = 1 << start
        seen: defaultdict[int, int] = defaultdict(int)
        while reached:
            steps = min(reached)
            for islands, places in reached.pop(steps).items():
                fresh = places & ~seen[islands] if islands.bit_count() < fewest else 0
                seen[islands] |= fresh
                if fresh >> self.state.goal & 1:
                    fewest = islands.bit_count()
                    found.append((fewest, steps))
                for (more, passed), ends in chain.from_iterable(map(self.moves, _bits(fresh))):
                    if (later := islands | passed & empty).bit_count() < fewest:
                        reached[steps + more][later] |= ends
        return found

    def _moves(self, start: int) -> list[tuple[tuple[int, int], int]]:
        """The places where they end, by their steps and the supports that they pass through."""
        moves: defaultdict[tuple[int, int], int] = defaultdict(int)
        for via, first in self._neighbours(start):
            for end, second in self._neighbours(via):
                if self._is_open(end) and self._is_open(via) and self._fit(start, via, end):
                    moves[2, first | second] |= 1 << end
                if self._is_open(end) and self._is_held(via) and self._fit(start, end):
                    moves[1, 0] |= 1 << end
        return list(moves.items())

    def _neighbours(self, place: int) -> Iterator[tuple[int, int]]:
        """Each with the support between them, as a mask. Parallel planks have none."""
        state = self.state
        is_span = place >= state.villages
        if is_span and state.parallel:
            yield place, 0
        for support in self.ends[place]:
            if is_span and support < state.villages:
                yield support, 0
            if not is_span or support >= state.villages or state.across_village:
                for i in range(state.touching[support], state.touching[support + 1]):
                    if (other := state.villages + state.touching[i]) != place:
                        yield other, 1 << support

    def _is_held(self, place: int) -> bool:
        return place >= self.state.villages and self.costs.held[place - self.state.villages] > 0

    def _is_open(self, place: int) -> bool:
        """Whether the pawn could ever enter it."""
        span = place - self.state.villages
        if span < 0:
            return True
        return not self.costs.barred[span] and (self.state.parallel or not self._is_held(place))

    def _fit(self, *places: int) -> bool:
        state = self.state
        ends = [*chain.from_iterable(self.ends[p] for p in set(places) if p >= state.villages)]
        return all(
            ends.count(end) <= state.room[end] + state.load[end] - self.costs.held_load[end]
            for end in ends
        )


def _bits(mask: int) -> Iterator[int]:
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1
