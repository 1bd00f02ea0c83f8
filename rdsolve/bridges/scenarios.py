"""The bridges game's checks of a scenario."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from rdsolve.bridges import api, checks, schema, solver
from rdsolve.bridges.files import Puzzle
from rdsolve.bridges.model import Turn, spaced
from rdsolve.bridges.play import Playout
from rdsolve.bridges.search import Search
from rdsolve.errors import GameOverError, IllegalActionError, LimitError, OpenChoiceError, Violation
from rdsolve.files.schema import Schema
from rdsolve.rules.messages import counted
from rdsolve.scenarios.checks import Scenario, first_few, joined


class BridgesScenario(Scenario[Puzzle]):
    _schema: ClassVar[Schema] = schema
    _position_violations = staticmethod(checks.position_violations)

    def _violations(self, action: Turn | None) -> Sequence[Violation]:
        return api.check(self._puzzle, action).violations

    def _choice_failures(self, card: str, actions: list[Turn]) -> Iterator[str]:
        legal = api.legal_actions(self._puzzle, card)
        if missing := [turn for turn in actions if turn not in legal]:
            yield f"choices.{card}: these are not among them: {first_few(missing, len(missing))}"
        if extra := [turn for turn in legal if turn not in actions]:
            yield f"choices.{card}: there is also {first_few(extra, len(extra))}"

    def _after_failures(self, after: dict[str, list[str]]) -> Iterator[str]:
        result = api.replay(self._puzzle)
        if result.stopped:
            yield f"after: the replay stops: {result.stopped}"
            return
        end = result.puzzle.position
        found = {"winners": end.winners, "whirlpools": end.whirlpools}
        for player in end.players:
            found |= {f"pawns.{player.colour}": player.pawns, f"hands.{player.colour}": player.hand}
        for key, names in after.items():
            if sorted(names) != sorted(found[key]):
                yield f"after.{key}: expected {spaced(names)}, found {spaced(found[key])}"

    def _line_fault(self, line: list[Turn], best: solver.Solution) -> str:
        position, hero, budget = self._position, self._hero, self._budget
        fits = len(line) == best.length and best.cards is not None
        budget.release_all()
        if fits and Search(position, hero, budget).follows(position, line, best.cards or 0):
            return ""
        game = Playout(position)
        try:
            game.play_line(hero, line)
        except OpenChoiceError:
            return "it doesn't keep to a shortest forced win against any defence"
        except (IllegalActionError, GameOverError) as error:
            return f"it can't be played: {error}"
        for entry, turn in zip(position.player(hero).program, line, strict=False):
            if isinstance(entry, Turn) and entry != turn:
                return f'"{turn}" leaves the program\'s "{entry}"'
        if hero not in game.position.winners:
            return "it doesn't win"
        cards = sum(len(turn.cards) for turn in line)
        return f"it wins in {counted(len(line), 'turn')} with {counted(cards, 'card')}"

    def _search_failures(self) -> Iterator[str]:
        position, hero, expect, budget = self._position, self._hero, self._expect, self._budget
        best = solver.solve(position, hero, expect.max_turns or solver.DEFAULT_TURNS, budget)
        if best.status in ("found", "undecided"):
            if expect.length is not None and expect.length < best.lower_bound:
                yield f"length: expected {expect.length}, but no line is under {best.lower_bound}"
            raise LimitError(best.reason)
        if best.length is None or best.cards is None:
            found = f"no line wins within {counted(best.max_turns, 'turn')}"
        else:
            takes = f"{counted(best.length, 'turn')} and {counted(best.cards, 'card')}"
            found = f"the shortest takes {takes}: {joined(best.actions)}"
        figures = {"length": best.length, "cards": best.cards, "solvable": best.length is not None}
        for key, figure in figures.items():
            if (wanted := getattr(expect, key)) not in (None, figure):
                yield f"{key}: expected {str(wanted).lower()}, but {found}"
        line = expect.solution
        if line is not None and (fault := self._line_fault(line, best)):
            yield f"solution: {fault}; {found}"
        for card in expect.needs or ():
            budget.release_all()
            if best.length is None or best.cards is None:
                yield f"needs: {found}"
            elif Search(position, hero, budget, banned=card).wins(
                position, best.length, best.cards
            ):
                yield f"needs: a shortest line does without playing {card}"
