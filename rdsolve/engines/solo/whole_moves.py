"""The least work for the pawn, if it makes whole moves over spans that are granted their planks.

`PathBound` cuts the detours out of a walk, and takes it that any detour can be made. But a hero
without `move1` may have to end a `move2` at its goal, and then a path of odd length is no way to
win. And the places of one move are there at once, so their stones must have room for them all,
the supply must have all those stones, and the game a plank that is long enough for each.

This bound counts the steps, and the empty islands that the pawn passes through. Each of those needs
a stone with two planks on it, as one on a path does, so `CardBound` can count the work.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain
from operator import gt

from rdsolve.engines.common.cards import JUMP, MOVE2
from rdsolve.engines.common.tables import bits
from rdsolve.engines.solo.span_costs import SpanCosts
from rdsolve.engines.solo.state import SoloState
from rdsolve.engines.solo.task import Task
from rdsolve.questions.budget import Budget

MOST_STONES = 3  # A walk that needs so many is granted all others, or there would be too many sets.
REMEMBERED = 4096


class WholeMoves:
    """A place is a village, or the number of villages plus a span. Sets are masks of bits.

    The stones under held planks never move. The other `loose_stones` serve all the `loose` islands.
    """

    def __init__(self, task: Task, state: SoloState, costs: SpanCosts, budget: Budget) -> None:
        self.hand, self.state, self.costs, self.budget = task.hand, state, costs, budget
        self.jump_on_same_stone = task.rules.jump_on_same_stone
        self.ends = [{village} for village in range(state.villages)]
        self.ends += [{state.end_a[span], state.end_b[span]} for span in range(state.spans)]
        islands = range(state.villages, state.supports)
        self.loose = {island for island in islands if not costs.held_load[island]}
        self.loose_stones = state.supply - (len(islands) - len(self.loose))
        self.sizes = sorted((state.size[plank] for plank in range(state.movable)), reverse=True)
        self.moves, self.after = cache(self._moves), cache(self._after)
        self.two_steps, self.fit = cache(self._two_steps), cache(self._fit)
        self.with_every_stone = cache(self._search)
        self.least = lru_cache(REMEMBERED)(self._least)

    def work(self, falls: int) -> list[tuple[int, int]]:
        """Pairs of stones and steps. Every walk from the pawn, or from home, does one of them."""
        state = self.state
        return self.least(state.home if falls else state.place(), bytes(state.firm))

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
                for (more, passed), ends in chain.from_iterable(map(self.moves, bits(fresh))):
                    if (later := islands | passed & empty).bit_count() < fewest:
                        reached[steps + more][later] |= ends
        return found

    def _moves(self, start: int) -> list[tuple[tuple[int, int], int]]:
        """The places where they end, by their steps and the supports that they pass through."""
        moves: defaultdict[tuple[int, int], int] = defaultdict(int)
        if "move1" in self.hand:  # Two single steps do all that a `move2` does.
            for end, passed in self._neighbours(start):
                if self._fits(start, end):
                    moves[1, passed] |= 1 << end
        else:
            for steps, passed, end in self.two_steps(start):
                moves[steps, passed] |= 1 << end
        if "jump" in self.hand:
            moves[1, 0] |= self.after(start, JUMP)
        return list(moves.items())

    def _two_steps(self, start: int) -> set[tuple[int, int, int]]:
        """Each `move2`: its steps, the supports that it passes through, and its end."""
        moves = set()
        for via, first in self._neighbours(start):
            if not self._fits(start, via):
                continue
            if via == self.state.goal and self.state.win_mid_move:
                moves.add((1, first, via))
                continue
            for end, second in self._neighbours(via):
                if self._fits(start, via, end):
                    moves.add((2, first | second, end))
        return moves

    def _after(self, start: int, card: int) -> int:
        """The places where a pawn card ends, unless it falls."""
        if card == MOVE2:
            return sum({1 << end for _, _, end in self.two_steps(start)})
        ends = {end for end, _ in self._neighbours(start)}
        if card == JUMP:
            ends = {end for via in ends if self._is_held(via) for end in self._landings(start, via)}
        return sum(1 << end for end in ends if self._fits(start, end))

    def entrances(self, place: int, support: int) -> int:
        """The places from which a step or a jump may enter that one through a support."""
        beside = {start for start, _ in self._neighbours(place) if support in self.ends[start]}
        jumps = {s for over in beside if self._is_held(over) for s in self._landings(place, over)}
        return sum(1 << start for start in beside - {place} | jumps if self._fits(start, place))

    def _landings(self, start: int, over: int) -> Iterator[int]:
        shared = set() if self.jump_on_same_stone else self.ends[start] & self.ends[over]
        return (end for end, _ in self._neighbours(over) if not shared & self.ends[end])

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

    def _fits(self, *places: int) -> bool:
        """Whether planks for the pawn could lie on all those that are spans, at one time."""
        villages = self.state.villages
        return self.fit(frozenset(place - villages for place in places if place >= villages))

    def _fit(self, spans: frozenset[int]) -> bool:
        state, costs = self.state, self.costs
        needs = sorted((state.need[span] for span in spans), reverse=True)
        if len(needs) > len(self.sizes) or any(map(gt, needs, self.sizes)):
            return False
        if any(costs.barred[span] or (costs.held[span] and not state.parallel) for span in spans):
            return False
        ends = [end for span in spans for end in self.ends[state.villages + span]]
        if len(self.loose.intersection(ends)) > self.loose_stones:
            return False
        return all(ends.count(e) <= costs.capacity[e] for e in ends)
