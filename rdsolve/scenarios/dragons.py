"""The main game's checks of a scenario."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from typing import ClassVar, Literal

from rdsolve import engines
from rdsolve.errors import LimitError, Violation
from rdsolve.files import schema
from rdsolve.files.expectations import FALL, After
from rdsolve.files.puzzles import Puzzle
from rdsolve.files.replays import Replay
from rdsolve.files.schema import Schema
from rdsolve.model.actions import Action
from rdsolve.model.pieces import Span
from rdsolve.questions.answers import Solution
from rdsolve.questions.goals import terms
from rdsolve.questions.lines import fault_of
from rdsolve.questions.question import Question
from rdsolve.rules import effects, legality, turns
from rdsolve.scenarios import falls
from rdsolve.scenarios.checks import Scenario, bracketed, first_few, joined

_CHOICE_BYTES = 2_000  # An action, and two copies of the position that it leads to.


class DragonsScenario(Scenario[Puzzle]):
    _schema: ClassVar[Schema] = schema
    _position_violations = staticmethod(legality.position_violations)

    def failures(self) -> Iterator[str]:
        """The other readings are tried only once all holds under the rules as they stand."""
        holds = True
        for failure in self._failures_as_set():
            holds = False
            yield failure
        if holds and self._expect.every_reading:
            from rdsolve.scenarios.readings import EveryReading

            every = EveryReading(self._puzzle, self._expect, self._budget, DragonsScenario)
            yield from every.failures()

    def _failures_as_set(self) -> Iterator[str]:
        yield from super().failures()
        if self._expect.odds is not None and not self._position_violations(self._position):
            yield from self._odds_failures(self._expect.odds)

    def _odds_failures(self, expected: Fraction) -> Iterator[str]:
        from rdsolve.play.odds import odds

        found = odds(self._position, self._hero, self._puzzle.goal, self._budget.child())
        if not found.low <= expected <= found.high:
            figure = found.value if found else f"from {found.low} to {found.high}"
            yield f"odds: expected {expected}, but they are {figure}"
        elif not found:
            raise LimitError(found.reason)

    def _violations(self, action: Action | None) -> Sequence[Violation]:
        from rdsolve.logic.checker import check

        report = check(self._position, self._hero, action, budget=self._budget, repair=False)
        return report.violations

    def _after_failures(self, after: After) -> Iterator[str]:
        played = Replay[Puzzle, turns.Step].of(self._puzzle, turns.replay(self._position))
        if played.stopped:
            yield f"after: the replay stops: {played.stopped}"
            return
        end, outcomes = played.puzzle.position, [(s.colour, s.action.outcome) for s in played.steps]
        pairs: list[tuple[str, object, object]] = [("winner", after.winner, end.winner or "none")]
        for colour, place in (after.pawns or {}).items():
            pawn = end.player(colour).pawn
            across = end.span_of(pawn) if isinstance(place, Span) else None
            pairs.append((f"pawns.{colour}", place, across or pawn))
        # A plank named without its span may lie anywhere.
        lying = [p.plank if p.plank in (after.planks or ()) else p for p in end.planks]
        sets: list[tuple[str, Iterable[object] | None, Iterable[object]]] = [
            ("stones", after.stones, end.stones),
            ("planks", after.planks, lying),
            ("fell", after.fell, {c for c, how in outcomes if how == "falls"}),
            ("cancelled", after.cancelled, {c for c, how in outcomes if how == "cancelled"}),
        ]
        for colour, planks in (after.reserves or {}).items():
            sets.append((f"reserves.{colour}", planks, end.player(colour).reserve))
        pairs += [
            (key, bracketed(want), bracketed(got)) for key, want, got in sets if want is not None
        ]
        for key, wanted, found in pairs:
            if wanted is not None and wanted != found:
                yield f"after.{key}: expected {wanted}, found {found}"

    def _choice_failures(self, card: str, actions: Iterable[Action]) -> Iterator[str]:
        position, hero = self._position, self._hero
        legal = self._budget.child().each(turns.legal_actions(position, hero, card), _CHOICE_BYTES)
        found = {effects.after(position, hero, action): action for action in legal}
        expected = set()
        for action in actions:
            if broken := turns.action_violations(position, hero, action):
                yield f'choices.{card}: "{action}" is illegal: {joined(broken)}'
                continue
            expected.add(result := effects.after(position, hero, action))
            if result not in found:
                yield f'choices.{card}: the card can\'t lead where "{action}" does'
        if extra := [f'"{action}"' for result, action in found.items() if result not in expected]:
            yield f"choices.{card}: the card also allows {first_few(extra, len(extra))}"

    def _search_failures(self) -> Iterator[str]:
        expect = self._expect
        question = Question.of(self._puzzle, expect.max_turns)
        duel, line, said = question.is_duel, expect.solution, terms(question.goal)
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
                    shown = joined(best.actions)
                    yield f"{key}: a line of length {best.length} {said.wins}: {shown}"
                elif all(getattr(expect, k) is None for k in schema.SEARCH_KEYS if k != "solvable"):
                    return
            if expect.length is not None and expect.length < best.lower_bound:
                yield f"length: expected {expect.length}, but no line is under {best.lower_bound}"
            raise LimitError(best.reason)
        if best.length is None:
            found = f"no line {said.wins} within {expect.max_turns} turn(s)"
        else:
            found = f"the shortest has length {best.length}: {joined(best.actions)}"
        if expect.length not in (None, best.length):
            yield f"length: expected {expect.length}, but {found}"
        if expect.solvable not in (None, best.length is not None):
            yield f"solvable: expected {str(expect.solvable).lower()}, but {found}"
        if line is not None and duel:
            engine = engines.engine_for(question.within(best.length or 0), self._budget.child())
            if best.length is None or not engine.is_best_line(line, best.length):
                yield f"solution: it is not a line of best play by both sides; {found}"
        elif line is not None and wins and question.length_of(line) != best.length:
            yield f"solution: it {said.wins} in {question.length_of(line)} slot(s), but {found}"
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
                continue
            if FALL in needs and falls.some_line(question, best, False, self._budget):
                yield "needs: a shortest line does without a fall"
            if FALL in forbids and falls.some_line(question, best, True, self._budget):
                yield "forbids: a shortest line has a fall"
            needs, forbids = (tuple(c for c in cards if c != FALL) for cards in (needs, forbids))
            if count is not None or needs or forbids:
                lines = engines.shortest_lines(question, best.length, kind, self._budget.child())
                if count not in (None, lines.count):
                    shown = first_few((" ".join(line) for line in lines), lines.count)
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
