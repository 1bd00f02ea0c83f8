"""Sampled `games`, in which a `rollout_policy` follows each player's `route_estimate`.

A game that is cut short ends with an `evaluation` of each player's chances.
"""

from rdsolve.engines.duel.rollouts.actions import rollout_action
from rdsolve.engines.duel.rollouts.games import Rollouts

__all__ = ["Rollouts", "rollout_action"]
