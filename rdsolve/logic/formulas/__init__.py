"""The rules as z3 formulas, one for each rule id.

A rule's formula has a clause for each occasion on which it applies: `stone-limit` says when a
position breaks it, and when laying a plank would. The checker, the bounded engine and the prover
reach the rules only through `faults`, so they all reason about the same formulas.
"""

from rdsolve.logic.formulas import cards, pawns, planks, stones
from rdsolve.logic.formulas.registry import FORMULAS, Fault, FaultSite, allows, faults
from rdsolve.questions.declarations import COMMON_RULES, OTHER_READINGS, Declaration, names

DECLARATION = Declaration(
    "the SMT engine",
    COMMON_RULES | OTHER_READINGS,
    goals=names("win pawns fell stones planks winner survive help"),
    helpers=True,
)
"""What the formulas know. Each of their users declares the same, under its own name."""

__all__ = [
    "DECLARATION",
    "FORMULAS",
    "Fault",
    "FaultSite",
    "allows",
    "cards",
    "faults",
    "pawns",
    "planks",
    "stones",
]
