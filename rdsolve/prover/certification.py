"""Checking a saved proof of any kind, without the search kernel."""

import json
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from rdsolve.errors import IllegalPositionError, InputError, LimitError
from rdsolve.files import strategies, text
from rdsolve.files.fields import quoted, suggestion
from rdsolve.logic.host import using_z3
from rdsolve.logic.session import Session
from rdsolve.prover.certificates import RejectedError, check_certificate
from rdsolve.questions.answers import Teller
from rdsolve.questions.budget import Budget

MAX_BYTES = 200_000_000

Check = Callable[[Mapping[str, Any], Session, Callable[[str], None]], str]


def _check_strategy(data: Mapping[str, Any], session: Session, _: Callable[[str], None]) -> str:
    verdict = strategies.check_strategy(data, session.tick)
    if not verdict.valid:
        raise RejectedError(verdict.message)
    return verdict.message


KINDS: dict[str, Check] = {
    "shortest": check_certificate,
    "none": check_certificate,
    strategies.KIND: _check_strategy,
}


@dataclass(frozen=True)
class Certification:
    """`message` says what was shown, why the certificate is rejected, or which limit was hit."""

    status: Literal["valid", "rejected", "undecided"]
    kind: str
    message: str
    seconds: float

    @property
    def valid(self) -> bool:
        return self.status == "valid"

    def __bool__(self) -> bool:
        return self.valid


def read_certificate(path: str | os.PathLike[str]) -> dict[str, Any]:
    raw = text.read_bytes(None if path == "-" else Path(path), MAX_BYTES)
    try:
        data = json.loads(raw)
    except (ValueError, RecursionError) as error:
        cause = error if isinstance(error, json.JSONDecodeError) else "it is unreadable"
        raise InputError(
            f"not valid JSON ({cause}); a certificate comes from `solve --certificate OUT`"
        ) from None
    if not isinstance(data, dict):
        raise InputError("a certificate is one JSON object, as `solve --certificate OUT` writes")
    return data


@using_z3()
def certify(data: Mapping[str, Any], time_limit: float | None, progress: Teller) -> Certification:
    kind = data.get("kind")
    if kind is None:
        raise InputError("there is no kind; a certificate comes from `solve --certificate OUT`")
    if not isinstance(kind, str) or kind not in KINDS:
        raise InputError(f"kind: can't be {quoted(kind)}; {suggestion(str(kind), KINDS, 'kinds')}")
    if kind != strategies.KIND:
        text.check_depth(dict(data), "certificate")
    stage = ["checking"]
    budget = Budget(time_limit, progress=progress and (lambda _: progress(stage[-1])))
    session = Session(budget)
    try:
        return Certification(
            "valid", kind, KINDS[kind](data, session, stage.append), budget.seconds
        )
    except (RejectedError, IllegalPositionError) as error:
        return Certification("rejected", kind, str(error), budget.seconds)
    except LimitError as error:
        return Certification("undecided", kind, str(error), budget.seconds)
