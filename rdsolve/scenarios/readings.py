"""`every_reading = true`: the other expectations, under each combination that could break them."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rdsolve.errors import LimitError
from rdsolve.files import schema
from rdsolve.files.expectations import Expect
from rdsolve.files.puzzles import Puzzle
from rdsolve.model.actions import ANY
from rdsolve.model.house_rules import settings
from rdsolve.prover.readings import transfer
from rdsolve.prover.readings.combinations import OF_POSITIONS, Combinations, Subset, keys_of
from rdsolve.prover.readings.lengths import Lengths
from rdsolve.prover.readings.monotonicity import Monotonicity
from rdsolve.questions.budget import Budget
from rdsolve.questions.lines import played
from rdsolve.questions.question import Question
from rdsolve.rules import turns
from rdsolve.scenarios.checks import Scenario

_LISTING_KEYS = ("programs", "routes", "needs", "forbids")

Trial = tuple[Subset, dict[str, Any]]
"""Some expectations to check under the simplest member of a set."""


class EveryReading:
    """For a scenario that holds under the rules as they stand.

    Each generator of trials is followed only while they pass, and may rely on that.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        expect: Expect,
        budget: Budget,
        scenario: Callable[[Puzzle, Budget, Expect], Scenario[Puzzle]],
    ) -> None:
        self._puzzle, self._expect, self._budget, self._scenario = puzzle, expect, budget, scenario
        self._combinations = Combinations(puzzle.position, puzzle.rules_set)

    def failures(self) -> Iterator[str]:
        """At most one for each key. Raises `LimitError` if one stays undecided."""
        keys = (key for key in schema.EXPECT_KEYS if key not in schema.MODIFIERS)
        asked = self._asked(*keys)
        for key in (key for key in asked if key not in schema.SEARCH_KEYS):
            yield from self._first_failure(self._trials(key, asked[key]))
        if asked.keys() & schema.SEARCH_KEYS:
            yield from self._first_failure(self._search_trials())

    def _asked(self, *keys: str) -> dict[str, Any]:
        return {key: value for key in keys if (value := getattr(self._expect, key)) is not None}

    def _failure(self, rules: dict[str, Any], asked: dict[str, Any]) -> str | None:
        if not rules:
            return None
        self._budget.poll()
        position, expect = self._puzzle.position, Expect(self._expect.max_turns, **asked)
        position = replace(position, rules=replace(position.rules, **rules))
        scenario = self._scenario(replace(self._puzzle, position=position), self._budget, expect)
        return next(scenario.failures(), None)

    def _first_failure(self, trials: Iterator[Trial]) -> Iterator[str]:
        """It is told with no changed key that it can do without."""
        for subset, asked in trials:
            if failure := self._failure(rules := self._combinations.changes(subset), asked):
                with suppress(LimitError):
                    for spare in list(rules):
                        fewer = {key: value for key, value in rules.items() if key != spare}
                        if still := self._failure(fewer, asked):
                            rules, failure = fewer, still
                yield f"every_reading: with {settings(rules)}: {failure}"
                return

    def _trials(self, key: str, value: Any) -> Iterator[Trial]:
        combinations = self._combinations
        every = combinations.everything
        if key == "violations":
            yield from ((part, {key: value}) for part in combinations.classes(OF_POSITIONS, every))
        elif key in ("legal", "illegal", "choices"):
            for item in value:
                one = (item,) if key == "legal" else {item: value[item]}
                keys = keys_of(item if key == "choices" else item.card)
                parts = combinations.classes(keys, every)
                simplest = sum(map(combinations.simplest, parts))
                yield from ((member, {key: one}) for member in combinations.members(simplest))
        elif key == "after":
            while every:
                yield every, {key: value}
                steps = list(turns.replay(combinations.position(every)))
                every &= ~transfer.replayed_alike(steps, combinations, every)
        else:
            trying = self._distinct_in_secret() if key == "odds" else every
            yield from ((member, {key: value}) for member in combinations.members(trying))

    def _distinct_in_secret(self) -> Subset:
        """The combinations that can differ in this turn, if any card not named may be played."""
        position = self._puzzle.position
        for player in position.players:
            program = tuple(entry if entry.names_card else ANY for entry in player.program)
            position = position.with_changed(player.colour, program=program, then=ANY)
        turn = Question(position, self._puzzle.hero, position.slots_within(1), self._puzzle.goal)
        return Monotonicity(turn, self._combinations).distinct(self._combinations.everything)

    def _search_trials(self) -> Iterator[Trial]:
        expect, combinations = self._expect, self._combinations
        question = Question.of(self._puzzle, expect.max_turns)
        if expect.solution is not None and not question.is_duel:
            yield from self._solution_trials(question)
        lengths = Lengths(question, combinations, self._budget)
        # A second length is nearly always a failure, which spares the other searches.
        for until_two in (True, False):
            lengths.settle(until_two=until_two)
            for subset in lengths.settled().values():
                yield subset, self._asked(*schema.SEARCH_KEYS)
        if asked := self._asked(*_LISTING_KEYS, *["solution"] * question.is_duel):
            for length, subset in lengths.settled().items():
                if length:
                    trying = self._extremes(question.within(length), subset)
                    yield from ((member, asked) for member in combinations.members(trying))

    def _solution_trials(self, question: Question) -> Iterator[Trial]:
        """Where the designer's line is played otherwise. That it is shortest is seen to later."""
        combinations, line = self._combinations, self._expect.solution or ()
        left = combinations.everything
        while left:
            yield left, {"solution": line}
            position = combinations.position(left)
            steps = played(replace(question, position=position), line)
            same = transfer.still_winning(question, steps, combinations, left)
            left &= ~(same | combinations.simplest(left))

    def _extremes(self, question: Question, subset: Subset) -> Subset:
        """The combinations whose shortest lines answer for all of a set, which has one length.

        In solo play, a widening keeps every shortest line. So those of any member include a
        narrowest one's and are among a widest one's, and what is so of both is so of them. Lines of
        best play against opponents have no such order, since the longest defence may change.
        """
        known = Monotonicity(question, self._combinations)
        subset = known.distinct(subset)
        return subset if question.is_duel else known.widest(subset) | known.narrowest(subset)
