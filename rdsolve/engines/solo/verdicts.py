"""What a search has learnt of each state, in a form that serves every deadline."""

from rdsolve.engines.common.memo import Memo
from rdsolve.questions.budget import Budget


class Verdicts:
    """A value has ten bits for the fewest slots known to do, and ten for the most known to be too
    few. Above those are the slots and the patience of the last search that failed without a proof.
    """

    def __init__(self, width: int, budget: Budget) -> None:
        self.memo = Memo(width, budget)

    def entry(self) -> int:
        """The entry for the key in `memo`."""
        return self.memo.entry(1023)

    def loses(self, entry: int, slots: int) -> bool:
        return slots <= self.memo.values[entry] >> 10 & 1023

    def wins(self, entry: int, slots: int) -> bool:
        return slots >= self.memo.values[entry] & 1023

    def note(self, entry: int, slots: int, won: bool) -> None:
        too_few = self.memo.values[entry] >> 10 & 1023
        enough = self.memo.values[entry] & 1023
        if won:
            enough = min(enough, slots)
        else:
            too_few = max(too_few, slots)
        self.memo.values[entry] = too_few << 10 | enough

    def was_missed(self, entry: int, slots: int, patience: int) -> bool:
        return self.memo.values[entry] >> 20 == patience << 10 | slots

    def note_miss(self, entry: int, slots: int, patience: int) -> None:
        self.memo.values[entry] = (patience << 10 | slots) << 20 | self.memo.values[entry] & 0xFFFFF
