"""A second engine for solo questions, which shares nothing with the kernels but the reference.

It is bounded model checking: `logic.unrolling` states one slot after another as a formula, and
`engine` asks z3 for a win at each length in turn. Certificates and theorems use the same search.
"""

from rdsolve.engines.smt.engine import BoundedSearch, SmtEngine

__all__ = ["BoundedSearch", "SmtEngine"]
