"""A chance to win, from games of the rollout policy, corrected for players who search.

The correction is Platt scaling about a fair share. `python -m tests.benchmarks.matches calibration`
prints the slope and the shift that suit its games best.
"""

from math import exp
from typing import NamedTuple

from rdsolve.play.estimates import Estimate, proportion

SLOPE, SHIFT = 0.75, -0.5
"""Set on 36 games of seed 1, which slopes up to 1.05 fit as well. Other seeds measure the error."""


def calibrated(odds: float, players: int, slope: float = SLOPE, shift: float = SHIFT) -> float:
    """The chance that stands for these odds of winning a sampled game after this turn."""
    if rivals := players - 1:
        odds = exp(shift) * (rivals * odds) ** slope / rivals
    return odds / (1 + odds)


class Tally(NamedTuple):
    """How many sampled games were won and lost in this turn, and how many later."""

    players: int
    won_now: int
    lost_now: int
    won_later: int
    lost_later: int

    def chance(self, slope: float = SLOPE, shift: float = SHIFT) -> Estimate:
        """Only the later games are corrected: this turn's opponents are searched.

        Wilson's interval moves with the value, and keeps its width.
        """
        later, rivals = self.won_later + self.lost_later, self.players - 1
        games = self.won_now + self.lost_now + later
        sampled = proportion(self.won_now + self.won_later, games)
        if not (rivals and self.won_later and self.lost_later):
            return sampled
        share = calibrated(self.won_later / self.lost_later, self.players, slope, shift)
        change = (later * share - self.won_later) / games
        return Estimate(*(min(max(each + change, 0.0), 1.0) for each in sampled))
