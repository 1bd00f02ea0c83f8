"""The one place where an error becomes a message and an HTTP status."""

import os
import traceback

from rdsolve import errors
from rdsolve.report.answers import violation_records
from rdsolve.web.request import Json


class BusyError(errors.RdsolveError):
    """As many workers are running as may."""


class ConflictError(errors.RdsolveError):
    """A file has changed on disk since the page read it."""


class GoneError(errors.RdsolveError):
    """There is no such job, or no longer."""


_STATUSES: dict[type, int] = {BusyError: 429, ConflictError: 409, GoneError: 404}
_STATUSES |= {errors.RdsolveError: 422, MemoryError: 422}


def refusal(error: Exception) -> tuple[Json, int]:
    if isinstance(error, errors.RuleError):
        violations = violation_records(error.violations)
        return {"error": f"{error.subject} is illegal", "violations": violations}, 422
    status = next((_STATUSES[kind] for kind in type(error).__mro__ if kind in _STATUSES), 500)
    if status == 500 and os.environ.get("RDSOLVE_DEBUG"):
        traceback.print_exception(error)
    return {"error": errors.explained(error)}, status
