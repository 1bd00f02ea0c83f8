"""Sampled `games`, in which a `rollout_policy` follows each player's `route_estimate`.

A game that is cut short ends with an `evaluation` of each player's chances. A `screening` plays
one turn with each of many programs.
"""

from rdsolve.engines.duel.rollouts.actions import rollout_action
from rdsolve.engines.duel.rollouts.games import Rollouts
from rdsolve.engines.duel.rollouts.screening import Screening

__all__ = ["Rollouts", "Screening", "rollout_action"]
