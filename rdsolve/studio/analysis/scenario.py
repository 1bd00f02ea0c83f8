"""Whether a scenario is sound, and what each of its pieces and cards does for it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice
from math import inf
from typing import Any

from rdsolve import engines
from rdsolve.errors import LimitError, UnsupportedError
from rdsolve.files.expectations import FALL, Expect
from rdsolve.files.puzzles import Puzzle
from rdsolve.jobs.journal import Record
from rdsolve.model.actions import WAIT, Action
from rdsolve.model.cards import dragon
from rdsolve.model.position import Player, Position
from rdsolve.questions.answers import Variation
from rdsolve.questions.assumptions import assumed, assumptions
from rdsolve.questions.budget import Budget
from rdsolve.questions.goals import Goal, goal_record
from rdsolve.questions.lines import LineError, played
from rdsolve.questions.question import Question
from rdsolve.rules import legality, turns
from rdsolve.scenarios.dragons import DragonsScenario
from rdsolve.studio.analysis.difficulty import difficulty
from rdsolve.studio.analysis.facts import LineFacts
from rdsolve.studio.analysis.readings import reliance
from rdsolve.studio.removals import removals, with_entry

DEFAULT_SECONDS = 120
_LINES_READ = 10_000


def _words(actions: tuple[Action, ...]) -> list[str]:
    return list(map(str, actions))


def _line_record(variation: Variation, hero: str) -> Record:
    defence = ", then ".join(map(str, next(iter(variation.defences), ())))
    actions = tuple(step.action for step in variation.steps if step.colour == hero)
    return {"against": defence, "actions": _words(actions)}


def _with_dragon(position: Position, hero: str, ahead: int) -> Position | None:
    """One more dragon against the hero: an opponent's, or that of a player from an empty seat."""
    card, board = Action(dragon(hero)), position.board
    tables = [(position, p.colour) for p in position.players if p.colour != hero]
    if empty := [seat for seat in board.seats if seat not in position.colours]:
        players = [*position.players, Player(empty[0], empty[0], (), (card.card,))]
        players.sort(key=lambda player: board.seats.index(player.colour))
        table = replace(position, players=tuple(players))
        tables.append((replace(table, resolved=table.order.index(position.next)), empty[0]))
    for table, colour in tables:
        changed = with_entry(table, colour, ahead, card)
        if table.player(colour).entry(ahead) == WAIT and not legality.position_violations(changed):
            return changed
    return None


class _Analysis:
    def __init__(self, puzzle: Puzzle, facts: LineFacts, expect: Expect) -> None:
        self.puzzle, self.facts, self.expect = puzzle, facts, expect
        self.position, self.hero = facts.question.position, facts.question.hero
        # A hero who only has to last may wander anywhere, as the opponents' planks allow.
        self.has_route = bool(expect.routes) or not facts.question.goal.survive

    def _variant(self, position: Position, slots: int | None = None) -> LineFacts:
        horizon = slots or position.slots_within(self.facts.question.max_turns)
        horizon = max(horizon, self.facts.question.goal.survive or 0)
        question = replace(self.facts.question, position=position, horizon=horizon)
        return LineFacts(question, self.facts.budget)

    def _own_steps(self) -> tuple[turns.Step, ...]:
        """The designer's line if it wins as it stands, or else the solver's."""
        try:
            return played(self.facts.question, self.expect.solution or ())
        except LineError:
            return self.facts.solution.steps

    def _line_of(self, program: tuple[str, ...]) -> list[str]:
        """The actions of a shortest line with these cards."""
        position, first = self.position, self.position.has_resolved(self.hero)
        for ahead, card in enumerate(program, first):
            if not position.player(self.hero).entry(ahead).names_card:
                position = with_entry(position, self.hero, ahead, Action(card))
        return _words(self._variant(position).explained.actions)

    def shorter(self) -> Record | None:
        expect, best = self.expect, self.facts.solution
        claimed = max(expect.length or 0, self.facts.question.length_of(expect.solution or ()))
        if best.length is None or not (best.length < claimed or expect.solvable is False):
            return None
        return {"kind": "shorter", "claimed": claimed or None, "actions": _words(best.actions)}

    def cook(self) -> Record | None:
        """A shorter line, or one more program or route than the designer claims.

        A `solution` with no count claims one route: other orders of its cards are no second idea.
        """
        expect, facts = self.expect, self.facts
        if shorter := self.shorter():
            return shorter
        steps = self._own_steps()
        claims_one = expect.solution and expect.programs is None and self.has_route
        routes = expect.routes or (1 if claims_one else None)
        if routes and facts.routes.count > routes:
            own = turns.route_of(steps, self.hero)
            other = next(route for route in facts.routes if route != own)
            return {"kind": "route", "claimed": routes, "route": list(other)}
        if expect.programs and facts.programs.count > expect.programs:
            own = tuple(step.action.card for step in steps if step.colour == self.hero)
            other = next(program for program in facts.programs if program != own)
            shown = list(other) if facts.question.is_duel else self._line_of(other)
            return {"kind": "program", "claimed": expect.programs, "actions": shown}
        return None

    def trivial(self) -> bool:
        """The hero wins within one slot, or unopposed by walking alone; or is in no danger."""
        facts, walking = self.facts, {"move1", "move2"}
        if (facts.solution.length or 0) <= 1:
            return True
        if slots := facts.question.goal.survive:
            rivals = (colour for colour in self.position.colours if colour != self.hero)
            losses = (
                Question(self.position, self.hero, slots, Goal(winner=c, help=True)) for c in rivals
            )
            return all(LineFacts(each, facts.budget).solution.length is None for each in losses)
        if facts.question.is_duel or any(action.outcome for action in facts.solution.actions):
            return False
        if not facts.can_list:
            return {action.card for action in facts.solution.actions} <= walking
        return any(set(program) <= walking for program in islice(facts.programs, _LINES_READ))

    def _character(self, facts: LineFacts) -> Iterator[object]:
        """The length, and then whatever else `[expect]` asks of the shortest lines.

        To `survive` takes as long however easy it is, so there the programs always count.
        """
        expect = self.expect
        yield facts.solution.length
        if facts.solution.length is not None:
            yield expect.routes and facts.routes.count
            yield (expect.programs or facts.question.goal.survive) and facts.programs.count
            yield [
                facts.always_falls if card == FALL else facts.programs.always_holds(card)
                for card in expect.needs or ()
            ]
            yield [
                facts.may_fall if card == FALL else facts.programs.ever_holds(card)
                for card in expect.forbids or ()
            ]

    @cached_property
    def redundant(self) -> dict[str, LineFacts]:
        """Each piece that makes no difference, with the position that lacks it."""
        facts, found = self.facts, {}
        owners = self.position.colours if facts.question.is_duel else [self.hero]
        for name, rest in removals(self.position, self.hero, owners):
            if not legality.position_violations(rest):
                other = self._variant(rest, facts.solution.length)
                pairs = zip(self._character(facts), self._character(other), strict=True)
                if all(a == b for a, b in pairs):
                    found[name] = other
        return found

    def lines(self, facts: LineFacts) -> list[Record]:
        """How the goal is met: the plan and the reply to each defence that bites, or one line.

        That one is the scenario's own line, if it is a shortest one in this position too.
        """
        own, length = self.facts.solution.actions, facts.solution.length or 0
        if facts.question.is_duel and (variations := facts.explained.variations):
            return [_line_record(each, self.hero) for each in (variations[-1], *variations[:-1])]
        engine = engines.engine_for(facts.question.within(length), facts.budget.child())
        stands = length and engine.is_best_line(own, length)
        return [{"against": "", "actions": _words(own if stands else facts.explained.actions)}]

    def dragons(self) -> Record | None:
        """The length after one more dragon in each slot of the line. None is no win in time."""
        position, hero, length = self.position, self.hero, self.facts.solution.length or 0
        lengths = {}
        for ahead in range(
            position.has_resolved(hero), 0 if self.facts.question.is_duel else length
        ):
            if turns.dragons_on(position, hero, ahead):
                continue
            if (hit := _with_dragon(position, hero, ahead)) is not None:
                lengths[ahead + 1] = self._variant(hit).solution.length
        if not lengths:
            return None
        worst = max(lengths, key=lambda entry: lengths[entry] or inf)
        return {
            "entry": worst,
            "turn": position.turns_spanned(worst),
            "slot": (position.slot + worst - 2) % position.rules.slots + 1,
            "length": lengths[worst],
            "lengths": {str(entry): after for entry, after in lengths.items()},
        }

    def failures(self) -> list[str]:
        return list(DragonsScenario(self.puzzle, self.facts.budget, self.expect).failures())

    def readings(self) -> Record:
        return reliance(self.puzzle, self.facts.question.max_turns, self.facts.budget)

    def questions(self) -> dict[str, Callable[[], Any]]:
        """The verdicts come first, since time may run out."""
        facts = self.facts
        if facts.solution.length is None:
            return {"failures": self.failures, "readings": self.readings}
        return {
            "cook": self.cook,
            "trivial": self.trivial,
            "failures": self.failures,
            "programs": lambda: facts.programs.count,
            **({"routes": lambda: facts.routes.count} if self.has_route else {}),
            "needs": lambda: facts.needs,
            "needs_fall": lambda: facts.needs_fall,
            "difficulty": lambda: difficulty(facts),
            "redundant": lambda: list(self.redundant),
            "dragon": self.dragons,
            "lines": lambda: self.lines(facts),
            "without": lambda: {name: self.lines(each) for name, each in self.redundant.items()},
            "readings": self.readings,
        }


def analyse_scenario(
    puzzle: Puzzle, *, max_turns: int | None = None, time_limit: float | None = DEFAULT_SECONDS
) -> Record:
    """`status` is sound, flawed or undecided. `open` names each finding left out, with the cause.

    `max_turns` defaults to that of the puzzle's `[expect]`.
    """
    position, hero, expect = puzzle.position, puzzle.hero, puzzle.expect or Expect()
    max_turns = max_turns or expect.max_turns
    facts = LineFacts(Question.of(puzzle, max_turns), Budget(time_limit), explain=True)
    record: Record = {"file": puzzle.source, "title": puzzle.title, "hero": hero}
    record |= {"max_turns": max_turns, "assumed": assumed(assumptions(position, hero))}
    record |= goal_record(puzzle)
    left_open, undecided = {}, False
    try:
        record |= {"length": facts.solution.length, "actions": _words(facts.solution.actions)}
        questions = _Analysis(puzzle, facts, expect).questions()
    except LimitError as error:
        left_open["length"], undecided, questions = str(error), True, {}
    for name, ask in questions.items():
        try:
            record[name] = ask()
        except (LimitError, UnsupportedError) as error:
            left_open[name] = str(error)
            undecided |= isinstance(error, LimitError)
    flaws = {
        "unwinnable": record.get("length", 0) is None and expect.solvable is not False,
        "trivial": record.get("trivial"),
        "cooked": record.get("cook"),
        "not as expected": record.get("failures"),
    }
    found = [name for name, holds in flaws.items() if holds]
    status = "flawed" if found else "undecided" if undecided else "sound"
    return record | {"status": status, "flaws": found, "open": left_open}
