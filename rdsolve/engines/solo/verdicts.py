"""What a search has learnt of each state, in a form that serves every deadline."""

from rdsolve.engines.common.memo import Memo
from rdsolve.engines.solo.codes import NEVER
from rdsolve.questions.budget import Budget


class Verdicts:
    """A value is the most slots known to be too few, times NEVER, plus the fewest known to do."""

    def __init__(self, width: int, budget: Budget) -> None:
        self.memo = Memo(width, budget)

    def entry(self) -> int:
        """The entry for the key in `memo`."""
        return self.memo.entry(NEVER - 1)

    def loses(self, entry: int, slots: int) -> bool:
        return slots <= self.memo.values[entry] // NEVER

    def wins(self, entry: int, slots: int) -> bool:
        return slots >= self.memo.values[entry] % NEVER

    def note(self, entry: int, slots: int, won: bool) -> None:
        too_few = self.memo.values[entry] // NEVER
        enough = self.memo.values[entry] % NEVER
        if won:
            enough = min(enough, slots)
        else:
            too_few = max(too_few, slots)
        self.memo.values[entry] = too_few * NEVER + enough
