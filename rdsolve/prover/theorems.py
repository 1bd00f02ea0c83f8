"""Running claims about the rules. `METHODS` has each value of a claim's `method`."""

import gc
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from time import monotonic
from typing import Any

from rdsolve.errors import IllegalPositionError, LimitError
from rdsolve.files.boards import standard_board
from rdsolve.files.documents import Overrides
from rdsolve.logic.host import using_z3
from rdsolve.logic.session import Session
from rdsolve.model.board import Board
from rdsolve.model.position import Rules
from rdsolve.prover import bounded, induction
from rdsolve.prover.bounds import PROVER
from rdsolve.prover.claims import Claim, Finding, Method, Setting, Status, find_claims, vacuous
from rdsolve.prover.methods import blockade, games, geometry, lines, symmetry
from rdsolve.questions.answers import Teller
from rdsolve.questions.budget import Budget

METHODS = {
    "blockade": Method("three-stop-one", blockade.blockade),
    "cancelling": Method("cancelling-ignores-order"),
    "clearance-is-distance": Method("clearance-is-distance", geometry.clearance_is_distance),
    "dragon-delays": Method("dragon-always-delays", lines.dragon_delays),
    "ends-commute": Method("ends-in-either-order", geometry.ends_commute),
    "extra-plank": Method("extra-plank-never-hurts", lines.extra_plank),
    "falling": Method("falling-never-helps", lines.falling),
    "forbidden-is-convex": Method("forbidden-points-are-convex", geometry.forbidden_is_convex),
    "games-end": Method("every-game-ends", games.games_end),
    "longer-reaches": Method("longer-plank-fits", geometry.longer_reaches),
    "narrow-gap": Method("narrow-gap-stops-planks", geometry.narrow_gap),
    "reaches-add": Method("reaches-add-up", geometry.reaches_add),
    "seats-equivalent": Method("seats-equivalent", symmetry.seats_equivalent),
    "solo-length": Method("solo-needs-eleven-slots"),
    "spans-apart": Method("planks-meet-at-supports", geometry.spans_apart),
    "turn-by-one-seat": Method("sixty-degree-symmetry", symmetry.turn_by_one_seat),
}


@dataclass(frozen=True)
class ClaimResult:
    """What became of one claim.

    `expected` is the status that its file records. `scope` is what was examined. A refuted claim's
    `scenario` is the data of a puzzle file that shows it; for a claim about games, `game` lists
    the cards up to the one that fails. `expressions` are what was examined: `statement` is only
    their author's words for them. `surprise` says that it was proved, against `expected`.
    """

    name: str
    statement: str
    status: Status
    expected: str
    scope: str
    detail: str = ""
    scenario: dict[str, Any] | None = None
    seconds: float = 0.0
    expressions: tuple[str, ...] = ()
    game: tuple[str, ...] = ()
    surprise: bool = False

    def __bool__(self) -> bool:
        return self.status == "proved" and not self.surprise


def claims(names: Iterable[str | os.PathLike[str]] = (), rules: Overrides = None) -> list[Claim]:
    return find_claims(names, METHODS, rules)


@using_z3()
def _settle(claim: Claim, setting: Setting) -> Finding:
    """A claim with both expressions and a method holds if each does."""
    proofs = [(bounded.prove if part.games else induction.prove, part) for part in claim.parts]
    method = METHODS[claim.method].proof if claim.method else None
    findings = []
    for proof, part in [*proofs, *([(method, claim)] if method else [])]:
        setting.session.tick()
        findings.append(proof(part, setting))
        if findings[-1].status != "proved":
            return findings[-1]
    scopes = dict.fromkeys(each.scope for each in reversed(findings))
    return findings[-1]._replace(scope="; and ".join(scopes))


def _result(claim: Claim, setting: Setting, found: Finding, seconds: float) -> ClaimResult:
    failing = f", at {found.game[-1]}" if found.game else ""
    scenario = found.scenario and {
        "format": found.scenario["format"],
        "title": f"A counterexample to {claim.name}{failing}",
        "description": f"The claim: {claim.statement} But {found.detail}.",
        **found.scenario,
    }
    # A shipped claim's `expect` is about the standard game.
    applies = not claim.is_shipped or setting[1:] == (standard_board(), Rules())
    surprise = applies and (found.status, claim.expect) == ("proved", "refuted")
    expressions = dict.fromkeys(
        text
        for part in claim.parts
        for text in (*map(str, part.claim), *(f"sometimes {each}" for each in part.sometimes))
    )
    facts = (claim.name, claim.statement, found.status, claim.expect, found.scope, found.detail)
    return ClaimResult(*facts, scenario, seconds, (*expressions,), found.game, surprise)


def prove(
    chosen: Iterable[Claim], board: Board, rules: Rules, time_limit: float | None, progress: Teller
) -> Iterator[ClaimResult]:
    """A result for each claim in turn. `time_limit` is for all of them together."""
    PROVER.require(rules)
    claim: Claim
    session = Session(Budget(time_limit, progress=progress and (lambda _: progress(claim.name))))
    setting = Setting(session, board, rules)
    for claim in chosen:
        begun = monotonic()
        try:
            found = _settle(claim, setting)
        except LimitError as error:
            found = Finding("undecided", "nothing is settled", str(error))
        except IllegalPositionError:
            found = vacuous("no new game is legal under these rules")
        yield _result(claim, setting, found, monotonic() - begun)
        if session.budget.time_left != 0:
            with using_z3():
                gc.collect()  # States and their cached terms form cycles, which hold z3's memory.
