"""The rules as z3 formulas, one for each rule id.

A rule's formula has a clause for each occasion on which it applies: `stone-limit` says when a
position breaks it, and when laying a plank would. The checker, the bounded engine and the prover
reach the rules only through `faults`, so they all reason about the same formulas.
"""

from rdsolve.logic.formulas import cards, pawns, planks, stones
from rdsolve.logic.formulas.book import FORMULAS, Fault, Scene, allows, faults

__all__ = ["FORMULAS", "Fault", "Scene", "allows", "cards", "faults", "pawns", "planks", "stones"]
