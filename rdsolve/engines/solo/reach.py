"""Which spans the pawn can enter on its way to a win in time, if every span is granted its plank.

The pawn enters each leg of its path that it doesn't jump, and each plank that a sketch promises. So
no other span can be such a leg, or is worth a promise. `Detours` counts the steps to a plank, but
grants a jump in every turn, wherever the other pawns stand. Here a jump needs a pawn to go over,
and all the places of a move must fit at once. Any pawn card may fall, and any slot may idle.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache, reduce
from operator import or_

from rdsolve.engines.common.cards import MOVE1, MOVE2
from rdsolve.engines.common.tables import bits
from rdsolve.engines.solo.codes import BY_A, BY_B, NO_CARD, PAWN_CARDS
from rdsolve.engines.solo.task import Task
from rdsolve.engines.solo.whole_moves import REMEMBERED, WholeMoves

SUBSETS = range(0, PAWN_CARDS + 1, 1 << MOVE1)
DEADLINES = 64  # How many tables of winners are kept.


class Reach:
    """Places are as in `WholeMoves`, and `used` is a subset of the pawn cards. Without a stone
    card, only the spans that have their stones are `usable`.
    """

    def __init__(self, task: Task, moves: WholeMoves) -> None:
        self.task, self.moves, self.state = task, moves, moves.state
        self.home, self.goal = 1 << task.home, 1 << task.goal
        self.everywhere = (1 << len(moves.ends)) - 1
        self.puts_stones = "stone1" in task.hand or "stone2" in task.hand
        self.supported = lru_cache(REMEMBERED)(self._supported)
        self.after = lru_cache(REMEMBERED)(self._after)
        self.winners = lru_cache(DEADLINES)(self._winners)
        self.by_ends = lru_cache(REMEMBERED)(self._by_ends)
        state = self.state
        self.entrances = [
            (place, moves.entrances(place, state.end_a[i]), moves.entrances(place, state.end_b[i]))
            for i, place in enumerate(range(state.villages, len(moves.ends)))
        ]
        self.entered = lru_cache(REMEMBERED)(self._entered)

    def spans(self, deadline: int) -> bytes:
        """For the present state and each span: 1 if it is in reach, with BY_A and BY_B for the ends
        by which it may be entered; or 0.
        """
        state = self.state
        time, used = state.time, state.used & PAWN_CARDS
        if state.pending != NO_CARD:
            time, used = time + 1, 0 if self.task.ends_turn[time] else used
        usable = self.everywhere if self.puts_stones else self.supported(bytes(state.firm))
        return self.entered(state.place(), time, used, deadline, usable)

    def _supported(self, _stones: bytes) -> int:
        """The places with a support at each end. The argument is only for the cache's sake."""
        places = enumerate(self.moves.ends)
        return sum(1 << place for place, ends in places if all(self.state.firm[e] for e in ends))

    def _after(self, places: int, card: int) -> int:
        return reduce(or_, (self.moves.after(place, card) for place in bits(places)), 0)

    def _before(self, places: int, card: int) -> int:
        """A move can be made in reverse, unless it is a `move2` that wins with its first step."""
        halts = card == MOVE2 and self.state.win_mid_move
        return self.after(places, card) | (self.after(self.goal, MOVE1) if halts else 0)

    def _cards(self, time: int, used: int) -> Iterator[tuple[int, int]]:
        """Each card for a slot, with the used ones after it. NO_CARD is any but a pawn card."""
        task = self.task
        written, keeps = task.written[time], not task.ends_turn[time]
        cards = 0 if task.cancelled[time] else task.allowed[time] & ~(0 if written else used)
        yield NO_CARD, used * keeps
        for card in bits(cards & PAWN_CARDS):
            yield card, (used if written else used | 1 << card) * keeps

    def _winners(self, deadline: int, usable: int) -> dict[tuple[int, int], int]:
        """The places from which the goal is reached in time, by the time and the used cards."""
        winners = {(deadline, used): self.goal for used in SUBSETS}
        for time in range(deadline - 1, -1, -1):
            self.moves.budget.poll()
            for used in SUBSETS:
                winners[time, used] = 0
                for card, after in self._cards(time, used):
                    places = winners[time + 1, after]
                    if card != NO_CARD and places & self.home:
                        places = self.everywhere
                    elif card != NO_CARD:
                        places = self._before(places, card)
                    winners[time, used] |= places & usable
        return winners

    def _entered(self, start: int, now: int, used: int, deadline: int, usable: int) -> bytes:
        winners, entered = self.winners(deadline, usable), 0
        reached = {used: 1 << start}
        for time in range(now, deadline):
            later: defaultdict[int, int] = defaultdict(int)
            for used, places in reached.items():
                for card, after in self._cards(time, used):
                    ends, good = places, winners[time + 1, after]
                    if card != NO_CARD:
                        ends = self.after(places, card) & good
                        entered |= ends
                        if card == MOVE2:
                            entered |= self.after(places, MOVE1) & self.after(ends, MOVE1)
                        ends |= self.home
                    later[after] |= ends & good & ~self.goal
            reached = {used: places for used, places in later.items() if places}
        return self.by_ends(entered, entered | 1 << start | self.home)

    def _by_ends(self, entered: int, visited: int) -> bytes:
        return bytes(
            entered >> place & 1 and 1 + BY_A * (by_a & visited > 0) + BY_B * (by_b & visited > 0)
            for place, by_a, by_b in self.entrances
        )
