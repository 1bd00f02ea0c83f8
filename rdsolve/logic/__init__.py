"""The rules as z3 formulas, and the tools that use them."""
