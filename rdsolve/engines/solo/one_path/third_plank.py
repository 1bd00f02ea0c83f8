"""What a path's work gains at a stop where the pawn must enter a plank that is neither leg.

That is so at a stone between two held legs, and at one with no pawn beside it whose legs lie
`apart`. Two such stops might share a plank or a stone, so only one is counted.
"""

from rdsolve.engines.solo.one_path.state import PathState


class ThirdPlank:
    """`plank` is a stop where it has yet to be laid, and `stone` one where its far end needs a
    stone that the path does not. Each is 0 if there is none.
    """

    def __init__(self, now: PathState) -> None:
        self.now = now
        self.plank = self.stone = 0

    def set(self) -> None:
        now = self.now
        facts = now.facts
        self.plank = self.stone = 0
        stops = facts.thirds[now.at]
        for k in range(1, now.at if stops else 0):
            if not stops >> k & 1:
                continue
            lacks_stone = self.lacks_stone(k)
            if lacks_stone:
                self.stone = k
            if (lacks_stone and not now.credits) or not self.may_be_laid(k):
                self.plank = k

    def lacks_stone(self, k: int) -> bool:
        """The pawn steps there from the one long plank, so the third is no longer than the second.

        The leg ahead is laid after that. So this stone too has two unlaid planks, as `CardBound`
        needs. A pattern doesn't know where the stones are.
        """
        now = self.now
        facts = now.facts
        if not (now.short and facts.apart[k]) or now.laid >> k & 1 or now.sees_only_pattern():
            return False
        size = facts.costs.second
        empty = now.absent() & ~now.missing
        return size < facts.anchor[2 * k] and not facts.in_reach(2 * k, size) & ~empty

    def may_be_laid(self, k: int) -> bool:
        """Between held legs, one beside either will do."""
        now = self.now
        if now.dumps or now.settled or now.longest_dump() or now.sides(k):
            return True
        parallel = now.facts.held[k] and now.laid >> k & 3
        return parallel > 0 or now.spurs_at(now.facts.support[k]) > 0
