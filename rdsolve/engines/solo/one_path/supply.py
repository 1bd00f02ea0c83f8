"""How many stones can be out by a deadline, and so how closely a one-path search follows them."""

from rdsolve.engines.solo.codes import FEW_PLANKS, MOST_FOLLOWED
from rdsolve.engines.solo.state import SoloState
from rdsolve.engines.solo.task import Task

FEW_STONES = 9  # With a supply of no more than these, it is worth following each stone.
MOST_PLANKS = 14  # A located state tries to remove each, so with more it is slower than the game.
MOST_LOCATED = 62 - MOST_FOLLOWED  # A located state's `short` has room for no larger supply.


class Supply:
    """No more than `size` stones are out at once. That is `plenty` if every island can have one.

    With `few`, the pawn is located wherever they are short. A search that `follows_more` takes
    most supplies for few that are not plenty, and `always_locates` the pawn. So does a `hard` one
    with few planks; with more, a dumped plank could lie nearly anywhere, and little is gained.
    """

    def __init__(self, task: Task, state: SoloState) -> None:
        self.state = state
        self.stones_a_turn = ("stone1" in task.hand) + 2 * ("stone2" in task.hand)
        self.few_stones = FEW_STONES
        self.size = 0
        self.few = self.plenty = self.hard = self.follows_more = self.always_locates = False

    def set(self, deadline: int, hard: bool) -> None:
        """No more stones can be out than are now, and all that the cards put down in time.

        At one a turn, those may be few. That is worth knowing if the question is `hard`.
        """
        state = self.state
        self.hard = hard
        credits = state.credits
        for time in range(state.time, deadline if hard or self.follows_more else 0):
            credits += self.stones_a_turn * (time == state.time or state.ends_turn[time - 1])
        most = state.stones + credits
        slow = hard and self.stones_a_turn <= 1 and most <= self.few_stones
        self.size = min(most, state.supply) if slow or not self.stones_a_turn else state.supply
        self.plenty = state.plenty and not slow
        followed = self.follows_more and not self.plenty
        self.few = self.size <= (MOST_FOLLOWED if followed else self.few_stones)
        fits = self.size <= MOST_LOCATED and min(self.size, credits) <= MOST_FOLLOWED
        wanted = state.movable <= (MOST_PLANKS if self.follows_more else FEW_PLANKS)
        self.always_locates = fits and wanted and (hard or self.follows_more)
