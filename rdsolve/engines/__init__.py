"""The solvers. Everything outside uses these names, or those of one engine's own `__init__`.

| package    | answers                                                               |
|------------|-----------------------------------------------------------------------|
| `solo`     | questions in which only the hero moves a piece                        |
| `duel`     | forced wins against opponents who act, and every other goal           |
| `free`     | questions with stones off centre or in open water                     |
| `smt`      | questions with no defender again, by z3 alone, as a check             |
| `common`   | nothing: it holds `Engine`, and the tables that the kernels share     |
| `dispatch` | which of them gets a question                                         |
"""

from rdsolve.engines.common.engine import ALL_LINES, Engine, Kind, is_compiled
from rdsolve.engines.common.listing import Listing
from rdsolve.engines.common.tables import tables_of
from rdsolve.engines.dispatch import can_list, engine_for, shortest_lines, solve

__all__ = [
    "ALL_LINES",
    "Engine",
    "Kind",
    "Listing",
    "can_list",
    "engine_for",
    "is_compiled",
    "shortest_lines",
    "solve",
    "tables_of",
]
