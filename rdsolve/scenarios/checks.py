"""Whether a puzzle is what its `[expect]` table says.

Each check yields one sentence for each way in which an expectation fails.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Literal

from rdsolve import engines
from rdsolve.errors import (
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
from rdsolve.questions.answers import Solution
from rdsolve.questions.budget import Budget
from rdsolve.questions.lines import fault_of
from rdsolve.questions.question import Question
from rdsolve.rules import effects, legality, turns

SHOWN = 5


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

    def __init__(self, position: Position, hero: str, expect: Expect, budget: Budget) -> None:
        self._position, self._hero, self._expect, self._budget = position, hero, expect, budget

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

    def _rule_failures(
        self, key: str, action: Action | None, rules: frozenset[str]
    ) -> Iterator[str]:
        from rdsolve.logic.checker import check

        if action and (winner := self._position.winner):
            yield f"{key}: the game is over: {winner} has won"
            return
        report = check(self._position, self._hero, action, budget=self._budget, repair=False)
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
        expect = self._expect
        question = Question.ask(self._position, self._hero, expect.max_turns)
        duel, line = question.is_duel, expect.solution
        line_fault = None if duel or line is None else fault_of(question, line)
        if line_fault:
            yield f"solution: {line_fault}"
        self._budget.poll()
        best = engines.solve(question, self._budget.child(), explain=False)
        # A designer's winning line that meets the search's lower bound is proven shortest.
        wins, unproven = not (duel or line_fault), best.status in ("found", "undecided")
        if line and wins and unproven and question.length_of(line) == best.lower_bound:
            best = replace(best, status="shortest", length=best.lower_bound, actions=line)
        if best.status in ("found", "undecided"):
            if best.length is not None:
                if expect.solvable is False or (expect.length or 0) > best.length:
                    key = "solvable" if expect.solvable is False else "length"
                    told = "; ".join(map(str, best.actions))
                    yield f"{key}: a line of length {best.length} wins: {told}"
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
        if line is not None and duel:
            engine = engines.engine_for(question.within(best.length or 0), self._budget.child())
            if best.length is None or not engine.is_best_line(line, best.length):
                yield f"solution: it is not a line of best play by both sides; {found}"
        elif line is not None and wins and question.length_of(line) != best.length:
            yield f"solution: it wins in {question.length_of(line)} slot(s), but {found}"
        yield from self._listing_failures(question, best, found)

    def _listing_failures(self, question: Question, best: Solution, found: str) -> Iterator[str]:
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
                lines = engines.shortest_lines(question, best.length, kind, self._budget.child())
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
