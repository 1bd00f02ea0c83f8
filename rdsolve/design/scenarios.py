"""Whether a puzzle is what its `[expect]` table says.

Each check yields one sentence for each way in which an expectation fails.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from time import monotonic
from typing import Literal

from rdsolve.errors import (
    GameOverError,
    IllegalActionError,
    LimitError,
    OpenChoiceError,
    Violation,
)
from rdsolve.files import schema
from rdsolve.files.expectations import After, Expect
from rdsolve.model.actions import Action
from rdsolve.model.pieces import support_order
from rdsolve.model.position import Position
from rdsolve.rules import effects, legality, question, turns
from rdsolve.rules.answer import DEFAULT_MEMORY_MB, Solution

SHOWN = 5


@dataclass(frozen=True)
class Limits:
    """`time_limit` is for one scenario in all."""

    time_limit: float | None = None
    memory_mb: int = DEFAULT_MEMORY_MB


def _names(items: Iterable[object]) -> str:
    return "[" + ", ".join(sorted(map(str, items), key=support_order)) + "]"


def _first_few(items: Iterable[str], count: int) -> str:
    more = f"; and {count - SHOWN:,} more" if count > SHOWN else ""
    return "; ".join(islice(items, SHOWN)) + more


def _told(violations: Iterable[Violation]) -> str:
    return "; ".join(map(str, violations))


def _after_failures(position: Position, after: After) -> Iterator[str]:
    try:
        steps = list(turns.replay(position))
    except (IllegalActionError, OpenChoiceError) as error:
        yield f"after: the replay stops: {error}"
        return
    end = steps[-1].after if steps else position
    pairs: list[tuple[str, object, object]] = [("winner", after.winner, end.winner or "none")]
    pairs += [(f"pawns.{c}", place, end.player(c).pawn) for c, place in (after.pawns or {}).items()]
    sets: list[tuple[str, Iterable[object] | None, Iterable[object]]] = [
        ("stones", after.stones, end.stones),
        # A plank named without its span may lie anywhere.
        (
            "planks",
            after.planks,
            [p.plank if p.plank in (after.planks or ()) else p for p in end.planks],
        ),
        ("fell", after.fell, {s.colour for s in steps if s.action.outcome == "falls"}),
        (
            "cancelled",
            after.cancelled,
            {s.colour for s in steps if s.action.outcome == "cancelled"},
        ),
    ]
    for colour, planks in (after.reserves or {}).items():
        sets.append((f"reserves.{colour}", planks, end.player(colour).reserve))
    pairs += [(key, _names(want), _names(got)) for key, want, got in sets if want is not None]
    for key, wanted, found in pairs:
        if wanted is not None and wanted != found:
            yield f"after.{key}: expected {wanted}, found {found}"


class Scenario:
    """One position, with what is expected of it."""

    def __init__(self, position: Position, hero: str, expect: Expect, limits: Limits) -> None:
        self._position, self._hero, self._expect, self._limits = position, hero, expect, limits
        self._started = monotonic()

    def failures(self) -> Iterator[str]:
        """Cheap checks come first. Raises `LimitError` if one of the rest stays undecided."""
        position, expect = self._position, self._expect
        broken = legality.position_violations(position)
        if expect.violations is not None:
            yield from self._rule_failures("violations", None, expect.violations)
        asked = [
            key
            for key in schema.EXPECT_KEYS
            if key not in ("violations", "max_turns") and getattr(expect, key) is not None
        ]
        if broken:
            if asked:
                yield f"{', '.join(asked)}: the position is illegal: {_told(broken)}"
            return
        for action in expect.legal or ():
            yield from self._rule_failures(f'legal: "{action}"', action, frozenset())
        for action, rules in (expect.illegal or {}).items():
            yield from self._rule_failures(f'illegal: "{action}"', action, rules)
        for card, actions in (expect.choices or {}).items():
            yield from self._choice_failures(card, actions)
        if expect.after:
            yield from _after_failures(position, expect.after)
        if any(key in schema.SEARCH_KEYS for key in asked):
            yield from self._search_failures()

    def _time_left(self) -> float | None:
        if self._limits.time_limit is None:
            return None
        if (left := self._limits.time_limit - (monotonic() - self._started)) <= 0:
            raise LimitError("the time limit was reached")
        return left

    def _rule_failures(
        self, key: str, action: Action | None, rules: frozenset[str]
    ) -> Iterator[str]:
        from rdsolve.logic.checker import check

        if action and (winner := self._position.winner):
            yield f"{key}: the game is over: {winner} has won"
            return
        report = check(
            self._position, self._hero, action, time_limit=self._time_left(), repair=False
        )
        if {violation.rule for violation in report.violations} != rules:
            wanted = f"to break {_names(rules)}" if rules else "to be legal"
            found = f"breaks {_told(report.violations)}" if report.violations else "is legal"
            yield f"{key}: expected {wanted}, but it {found}"

    def _choice_failures(self, card: str, actions: Iterable[Action]) -> Iterator[str]:
        position, hero = self._position, self._hero
        legal = turns.legal_actions(position, hero, card)
        found = {effects.after(position, hero, action): action for action in legal}
        expected = set()
        for action in actions:
            if broken := turns.action_violations(position, hero, action):
                yield f'choices.{card}: "{action}" is illegal: {_told(broken)}'
                continue
            expected.add(result := effects.after(position, hero, action))
            if result not in found:
                yield f'choices.{card}: the card can\'t lead where "{action}" does'
        if extra := [f'"{action}"' for result, action in found.items() if result not in expected]:
            yield f"choices.{card}: the card also allows {_first_few(extra, len(extra))}"

    def _search_failures(self) -> Iterator[str]:
        from rdsolve.search.solver import is_duel, solve

        expect = self._expect
        duel = is_duel(self._position, self._hero, expect.max_turns)
        line_fault = None if duel or expect.solution is None else self._line_fault(expect.solution)
        if line_fault:
            yield f"solution: {line_fault}"
        best = solve(
            self._position,
            self._hero,
            max_turns=expect.max_turns,
            time_limit=self._time_left(),
            memory_mb=self._limits.memory_mb,
            explain=False,
        )
        if self._position.rules.free_stones and expect.solution and not (duel or line_fault):
            best = self._bettered(best, expect.solution)
        if best.status in ("found", "undecided"):
            if best.length is not None:
                if expect.solvable is False or (expect.length or 0) > best.length:
                    key = "solvable" if expect.solvable is False else "length"
                    line = "; ".join(map(str, best.actions))
                    yield f"{key}: a line of length {best.length} wins: {line}"
                elif all(getattr(expect, k) is None for k in schema.SEARCH_KEYS if k != "solvable"):
                    return
            if expect.length is not None and expect.length < best.lower_bound:
                yield f"length: expected {expect.length}, but no line is under {best.lower_bound}"
            raise LimitError(best.reason)
        if best.length is None:
            found = f"no line wins within {expect.max_turns} turn(s)"
        else:
            found = f"the shortest has length {best.length}: {'; '.join(map(str, best.actions))}"
        if expect.length not in (None, best.length):
            yield f"length: expected {expect.length}, but {found}"
        if expect.solvable not in (None, best.length is not None):
            yield f"solvable: expected {str(expect.solvable).lower()}, but {found}"
        if expect.solution is not None and duel:
            if best.length is None or not self._is_best_play(expect.solution, best.length):
                yield f"solution: it is not a line of best play by both sides; {found}"
        elif expect.solution is not None and not line_fault:
            slots = len(expect.solution)
            slots += bool(slots) and self._position.has_resolved(self._hero)
            if slots != best.length:
                yield f"solution: it wins in {slots} slot(s), but {found}"
        yield from self._listing_failures(best, found)

    def _bettered(self, best: Solution, line: tuple[Action, ...]) -> Solution:
        """A designer's winning line that meets the search's lower bound is proven shortest."""
        length = len(line) + self._position.has_resolved(self._hero)
        if best.status in ("found", "undecided") and length == best.lower_bound:
            return replace(best, status="shortest", length=length, actions=line)
        return best

    def _is_best_play(self, line: tuple[Action, ...], length: int) -> bool:
        from rdsolve.search.duel.solver import Effort, is_best_line

        position = self._position
        if position.rules.free_stones:
            from rdsolve.search.free.solver import as_centred

            if not (centred := as_centred(position, self._hero, position.turns_spanned(length))):
                # The search proves a length only if the win comes before any opponent's choice.
                return len(line) + position.has_resolved(self._hero) == length and (
                    not self._line_fault(line)
                )
            position = centred
        effort = Effort(self._time_left(), self._limits.memory_mb)
        return is_best_line(position, self._hero, line, length, effort)

    def _line_fault(self, line: tuple[Action, ...]) -> str | None:
        end, done = self._position, 0
        try:
            for step in turns.play_line(end, self._hero, line):
                if step.colour == self._hero:
                    entry = step.before.player(self._hero).entry()
                    done += 1
                    if not question.keeps_to(entry, step.action):
                        return f'action {done}, "{step.action}", leaves the program\'s "{entry}"'
                end = step.after
        except (IllegalActionError, OpenChoiceError, GameOverError) as error:
            return f"action {done + 1} can't be played: {error}"
        if not end.at_goal(self._hero):
            return f"the line doesn't win: the pawn ends on {end.player(self._hero).pawn}"
        return None

    def _listing_failures(self, best: Solution, found: str) -> Iterator[str]:
        from rdsolve.search.solver import shortest_lines

        expect = self._expect
        counts: dict[Literal["programs", "routes"], int | None]
        counts = {"programs": expect.programs, "routes": expect.routes}
        for kind, count in counts.items():
            needs = (expect.needs or ()) if kind == "programs" else ()
            forbids = (expect.forbids or ()) if kind == "programs" else ()
            if best.length is None:
                # "Every shortest line" would hold for want of any, which no designer means.
                asked = {kind: count, "needs": needs, "forbids": forbids}
                yield from (f"{key}: {found}" for key, value in asked.items() if value)
            elif count is not None or needs or forbids:
                lines = shortest_lines(
                    self._position,
                    self._hero,
                    best.length,
                    kind=kind,
                    time_limit=self._time_left(),
                    memory_mb=self._limits.memory_mb,
                )
                if count not in (None, lines.count):
                    shown = _first_few((" ".join(line) for line in lines), lines.count)
                    yield f"{kind}: expected {count}, found {lines.count:,}: {shown}"
                for card in needs:
                    if not lines.always_holds(card):
                        example = _example(line for line in _some(lines) if card not in line)
                        yield f"needs: a shortest line does without {card}{example}"
                for card in forbids:
                    if lines.ever_holds(card):
                        example = _example(line for line in _some(lines) if card in line)
                        yield f"forbids: a shortest line plays {card}{example}"


def _some(lines: Iterable[tuple[str, ...]]) -> Iterator[tuple[str, ...]]:
    """As many lines as it is worth looking through for an example."""
    return islice(lines, 50_000)


def _example(lines: Iterator[tuple[str, ...]]) -> str:
    return next((f": {' '.join(line)}" for line in lines), "")
