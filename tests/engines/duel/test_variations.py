"""Variations, harmless cards and refutations, held to the reference and to plain minimax."""

from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest

import rdsolve
from rdsolve import engines
from rdsolve.engines.duel import variations
from rdsolve.model.actions import WAIT
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment, clocks, unopposed
from rdsolve.questions.goals import is_met_after
from rdsolve.questions.question import Question
from rdsolve.report.duels import duel_record
from rdsolve.report.variations import closing, heading, reply
from rdsolve.rules import turns
from tests.duels import varied_duel
from tests.engines.duel.reader import Reader
from tests.minimax import Minimax, TooLargeError

CASES = Path(__file__).parents[2] / "cases"
INPUTS = Path(__file__).with_name("inputs")


def pieces(position):
    return position.stones, position.planks, [(p.pawn, p.reserve) for p in position.players]


def check_line(question, solution, variation, minimax):
    """The reference plays it, and each of the hero's actions keeps the forced win."""
    hero, goal, steps = question.hero, question.goal, variation.steps
    position, fallen = question.position, frozenset()
    assert is_met_after(goal, position, hero, steps)
    assert variation.length == clocks(steps)[-1] <= solution.length
    for clock, step in zip(clocks(steps), steps, strict=True):
        assert pieces(step.before) == pieces(position)
        position = turns.resolve(step.before, step.action).after
        if step.colour == hero:
            assert step.action != WAIT
        if step.colour == hero and clock <= question.position.slots_within(1):
            assert step.action.card == solution.program[clock - 1 - question.waited]
            entry = step.before.with_changed(hero, then=rdsolve.Action("?"))
            later = Moment(entry, hero, clock, goal, fallen).play(step.action)[1]
            if not step.harmless and step.before.player(hero).entry(1) != WAIT:
                assert minimax.wins(later, solution.length)
        fallen |= {step.colour} if step.fell and step.colour in goal.fell else set()
    for move in variation.defences[0] if variation.defences else ():
        assert any((s.colour, s.action.card) == (move.colour, move.action.card) for s in steps)


def check_threat(question, threat):
    """It wins on the reference in time, with everyone else waiting."""
    position, colour = question.position, threat[0].colour
    position, moves = position.with_others_waiting(colour), {m[:3]: m.action for m in threat}
    for clock in range(1, question.goal.survive + 1):
        turn = question.position.turns_spanned(clock)
        for mover in position.order[position.resolved :]:
            position = turns.resolve(position, moves.get((mover, turn, position.slot), WAIT)).after
            if position.winner:
                assert position.winner == colour
                return
    raise AssertionError(threat)


def check(question, seen):
    solution, minimax = engines.solve(question, Budget(nodes=200_000)), Minimax(1000)
    opening = Moment.opening(question.position, question.hero, question.goal)
    if solution.variations:
        *biting, plan = solution.variations
        assert not plan.defences
        assert max(each.length for each in solution.variations) <= solution.length
        seen["biting"] += len(biting)
        for threat in plan.threats:
            check_threat(question, threat)
        for variation in solution.variations:
            check_line(question, solution, variation, minimax)
    if solution.forced and solution.length and not question.goal.help:
        moment = opening.commit(solution.program)
        assert minimax.wins(moment, solution.length)
        for clock, step in zip(clocks(solution.steps), solution.steps, strict=True):
            if step.harmless and clock <= question.position.slots_within(1):
                moment = moment.passing(clock - 1)
        assert minimax.wins(moment, solution.length)
        seen["harmless"] += len(moment.passes)
    for final in (each for each in solution.refutations if each.final):
        if question.goal.is_win:
            last, hero = final.steps[-1], question.hero
            clock = clocks(final.steps)[-1] + (not last.after.resolved)
            after = unopposed(Moment(last.after, hero, clock, question.goal))
            assert not minimax.wins(after, question.horizon)
        seen["final"] += 1


def checked(questions):
    seen = Counter()
    for name, question in questions.items():
        try:
            check(question, seen)
        except TooLargeError:
            continue
        except AssertionError as error:
            raise AssertionError(name) from error
    return seen


def test_explanations_of_random_positions_are_true():
    seen = checked({seed: varied_duel(seed) for seed in range(60)})
    assert min(seen["harmless"], seen["final"]) >= 2


@pytest.mark.parametrize("folder", ["turns", "goal"])
def test_explanations_of_known_forced_wins_are_true(folder):
    puzzles = map(rdsolve.load_puzzle, sorted((CASES / folder).glob("*.toml")))
    assert checked({p.source: Question.of(p, p.expect.max_turns) for p in puzzles})["biting"] >= 2


@pytest.mark.slow
def test_many_more_explanations_are_true():
    assert checked({seed: varied_duel(seed) for seed in range(1000, 2500)})["biting"] >= 10


def follow(question, seen, positions):
    """What is said to be complete is. Without its last variation, it mostly isn't."""
    solution = engines.solve(question, Budget(nodes=1_000_000))
    record = duel_record(solution, False) | {"length": solution.length}
    if not solution.variations:
        return
    said = closing(solution.variations, question.hero)
    assert record["variations_complete"] == ("Other defences may need" not in said)
    assert len(solution.variations) <= 13
    if not record["variations_complete"]:
        seen["incomplete"] += 1
        return
    adapting = "may be played in any way" in said
    with suppress(TooLargeError):
        assert Reader(question, record, adapting, positions).always_wins()
        seen.update(complete=1, adapting=adapting)
        if len(lines := record["variations"]) > 1:
            fewer = record | {"variations": [*lines[:-2], lines[-1]]}
            seen["needed"] += not Reader(question, fewer, adapting, positions).always_wins()


def followed(questions, positions):
    seen = Counter()
    for name, question in questions:
        try:
            follow(question, seen, positions)
        except AssertionError as error:
            raise AssertionError(name) from error
    return seen


def test_following_just_what_is_shown_meets_the_goal():
    names = "a-dragon-in-each-turn", "i-insist", "no-vacancy", INPUTS / "two-roads.toml"
    puzzles = [*map(rdsolve.load_puzzle, [*names, *sorted((CASES / "turns").glob("*.toml"))])]
    seen = followed(((p.source, Question.of(p, p.expect.max_turns)) for p in puzzles), 500)
    assert seen["complete"] >= 5
    assert seen["needed"] >= 2


def test_a_variation_may_turn_on_where_a_pawn_ends_its_last_walk():
    question = Question.of(rdsolve.load_puzzle(INPUTS / "where-it-stands.toml"), 2)
    assert followed([("", question)], 5000)["complete"] == 1


@pytest.mark.slow
def test_many_more_variations_can_be_followed():
    seen = followed(((seed, varied_duel(seed)) for seed in range(1500)), 3000)
    assert min(seen["needed"], seen["adapting"]) >= 10


def test_nothing_is_claimed_of_other_defences_at_a_limit(monkeypatch):
    monkeypatch.setattr(variations, "MOST_SOUGHT", -1)
    solution = rdsolve.solve(rdsolve.load_puzzle("a-dragon-in-each-turn"), max_turns=2)
    longest, _ = solution.variations
    assert (longest.length, longest.conditions, longest.complete) == (4, (), False)
    assert heading(longest).startswith("If pink plays dragon-black in slot")
    assert closing(solution.variations, "black").startswith("Other defences may need")


def test_the_threat_to_be_survived_is_a_win():
    puzzle = rdsolve.load_puzzle("no-vacancy")
    [threat] = rdsolve.solve(puzzle, max_turns=1).variations[-1].threats
    check_threat(Question.of(puzzle, 1), threat)


def test_a_strategy_commits_the_key_that_is_shown():
    changed = 0
    for question in map(varied_duel, range(1, 150, 3)):
        shown = engines.solve(question, Budget(nodes=2_000), strategy=True)
        if (
            shown.strategy
            and shown.variations
            and (key := shown.strategy["nodes"][-1].get("commit"))
        ):
            assert tuple(key) == shown.program
            changed += shown.program != engines.solve(question, explain=False).program
    assert changed


def test_the_second_plank_is_explained():
    solution = rdsolve.solve(rdsolve.load_puzzle(INPUTS / "two-roads.toml"), max_turns=1)
    blocked, plan = solution.variations
    planned = reply(plan, "pink")[-1].parts[0]
    span = plan.steps[-1].before.span_of(planned)
    assert heading(blocked) == f"If in slot 2 black stands on the plank across {span}"
    [answer] = reply(blocked, "pink")
    assert answer.parts[0] in {part.plank for part in solution.actions[0].parts} - {planned}
    assert not any(step.harmless for step in plan.steps)


def test_a_variation_comes_before_those_that_continue_it():
    solution = rdsolve.solve(rdsolve.load_puzzle("a-dragon-in-each-turn"), max_turns=2)
    first, second, *_, plan = solution.variations
    assert (first.length, second.length, plan.length) == (3, 4, 2)
    assert solution.variations[second.parent - 1] == first
    assert len(first.unplayed) == 1


def test_a_no_over_two_turns_explains_both():
    puzzle = rdsolve.load_puzzle(INPUTS / "too-late.toml")
    solution = rdsolve.solve(puzzle, max_turns=2)
    assert solution.status == "none"
    assert [defence.turn for defence in solution.refutations[-1].defences] == [1, 2]
