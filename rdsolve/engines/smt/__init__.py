"""A second engine for solo and helped questions. It shares only the reference with the kernels.

It is bounded model checking: `logic.unrolling` states one slot after another as a formula, and
`engine` asks z3 for a line of each length in turn. Certificates and theorems use the same search.
"""

from rdsolve.engines.smt.engine import BoundedSearch, SmtEngine

__all__ = ["BoundedSearch", "SmtEngine"]
