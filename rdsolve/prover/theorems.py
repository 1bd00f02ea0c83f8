"""Running claims about the rules. `METHODS` names the proofs that are more than an expression."""

import gc
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from time import monotonic
from typing import Any

from rdsolve.errors import IllegalPositionError, LimitError
from rdsolve.logic.formulas import DECLARATION
from rdsolve.logic.host import using_z3
from rdsolve.logic.session import Session
from rdsolve.model.board import Board
from rdsolve.model.position import Rules
from rdsolve.prover import induction
from rdsolve.prover.claims import Claim, Finding, Method, Setting, Status, find_claims, vacuous
from rdsolve.prover.methods import blockade, games, geometry, lines, order, symmetry
from rdsolve.questions.answers import Teller
from rdsolve.questions.budget import Budget

PROVER = replace(DECLARATION, name="prove")
METHODS: dict[str, Method] = {
    "blockade": blockade.blockade,
    "cancelling": order.cancelling,
    "clearance-is-distance": geometry.clearance_is_distance,
    "dragon-delays": lines.dragon_delays,
    "ends-commute": geometry.ends_commute,
    "extra-plank": lines.extra_plank,
    "falling": lines.falling,
    "forbidden-is-convex": geometry.forbidden_is_convex,
    "games-end": games.games_end,
    "longer-reaches": geometry.longer_reaches,
    "narrow-gap": geometry.narrow_gap,
    "reaches-add": geometry.reaches_add,
    "seats-equivalent": symmetry.seats_equivalent,
    "solo-length": games.solo_length,
    "spans-apart": geometry.spans_apart,
    "turn-by-one-seat": symmetry.turn_by_one_seat,
}


@dataclass(frozen=True)
class ClaimResult:
    """What became of one claim.

    `expected` is the status that its file records. `scope` is what was examined. A refuted claim's
    `scenario` is the data of a puzzle file that shows it.
    """

    name: str
    statement: str
    status: Status
    expected: str
    scope: str
    detail: str = ""
    scenario: dict[str, Any] | None = None
    seconds: float = 0.0

    def __bool__(self) -> bool:
        return self.status == "proved"


def claims(names: Iterable[str | os.PathLike[str]] = ()) -> list[Claim]:
    return find_claims(names, METHODS)


@using_z3()
def _settle(claim: Claim, setting: Setting) -> Finding:
    """A claim with both an expression and a method holds if each does."""
    methods: list[Method] = [induction.prove] if claim.claim else []
    methods += [METHODS[claim.method]] if claim.method else []
    findings = []
    for method in methods:
        setting.session.tick()
        findings.append(method(claim, setting))
        if findings[-1].status != "proved":
            return findings[-1]
    return findings[-1]._replace(scope="; and ".join(each.scope for each in reversed(findings)))


def prove(
    chosen: Iterable[Claim], board: Board, rules: Rules, time_limit: float | None, progress: Teller
) -> Iterator[ClaimResult]:
    """A result for each claim in turn. `time_limit` is for all of them together."""
    PROVER.require(rules)
    claim: Claim
    session = Session(Budget(time_limit, progress=progress and (lambda _: progress(claim.name))))
    for claim in chosen:
        begun = monotonic()
        try:
            found = _settle(claim, Setting(session, board, rules))
        except LimitError as error:
            found = Finding("undecided", "nothing is settled", str(error))
        except IllegalPositionError:
            found = vacuous("no new game is legal under these rules")
        scenario = found.scenario and {
            "format": found.scenario["format"],
            "title": f"A counterexample to {claim.name}",
            "description": f"The claim: {claim.statement} But {found.detail}.",
            **found.scenario,
        }
        facts = (claim.name, claim.statement, found.status, claim.expect, found.scope, found.detail)
        yield ClaimResult(*facts, scenario, monotonic() - begun)
        if session.budget.time_left != 0:
            with using_z3():
                gc.collect()  # States and their cached terms form cycles, which hold z3's memory.
