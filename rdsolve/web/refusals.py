"""The one place where an error becomes a message and an HTTP status."""

import os
import traceback

from rdsolve import errors
from rdsolve.web.request import Json


class BusyError(errors.RdsolveError):
    """As many workers are running as may."""


class ConflictError(errors.RdsolveError):
    """A file has changed on disk since the page read it."""


class GoneError(errors.RdsolveError):
    """There is no such job, or no longer."""


# The first match wins.
_STATUSES = ((BusyError, 429), (ConflictError, 409), (GoneError, 404), (errors.RdsolveError, 422))


def refusal(error: Exception) -> tuple[Json, int]:
    if isinstance(error, errors.RuleError):
        violations = [violation._asdict() for violation in error.violations]
        return {"error": f"{error.subject} is illegal", "violations": violations}, 422
    if isinstance(error, errors.LimitError | MemoryError):
        return {"error": f"undecided: {str(error) or 'the machine ran out of memory'}"}, 422
    for kind, status in _STATUSES:
        if isinstance(error, kind):
            return {"error": str(error)}, status
    if os.environ.get("RDSOLVE_DEBUG"):
        traceback.print_exception(error)
    return {
        "error": f"a fault in rdsolve, not in your file: {type(error).__name__}: {error} "
        "(serve with RDSOLVE_DEBUG=1 to see where)"
    }, 500
