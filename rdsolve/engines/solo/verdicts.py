"""What a search has learnt of each state, in a form that serves every deadline."""

from rdsolve.engines.common.memo import Memo
from rdsolve.questions.budget import Budget


class Verdicts:
    """A value is the most slots known to be too few, above ten bits for the fewest known to do."""

    def __init__(self, width: int, budget: Budget) -> None:
        self.memo = Memo(width, budget)

    def entry(self) -> int:
        """The entry for the key in `memo`."""
        return self.memo.entry(1023)

    def loses(self, entry: int, slots: int) -> bool:
        return slots <= self.memo.values[entry] >> 10

    def wins(self, entry: int, slots: int) -> bool:
        return slots >= self.memo.values[entry] & 1023

    def note(self, entry: int, slots: int, won: bool) -> None:
        too_few = self.memo.values[entry] >> 10
        enough = self.memo.values[entry] & 1023
        if won:
            enough = min(enough, slots)
        else:
            too_few = max(too_few, slots)
        self.memo.values[entry] = too_few << 10 | enough
