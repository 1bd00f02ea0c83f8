"""`every_reading = true` against verifying under each combination, and the tools that use it."""

import random
from dataclasses import replace

import pytest

import rdsolve
from rdsolve.files.shipped import reading_case
from rdsolve.model.house_rules import READINGS, RULE_KEYS
from rdsolve.questions.budget import Budget
from rdsolve.questions.declarations import OTHER_READINGS
from rdsolve.scenarios.dragons import DragonsScenario
from tests.cli.running import cli
from tests.prover.test_readings import PARTNERS, each_combination, ruled, telling_questions
from tests.strategies import other_values

AT_THE_GOAL = 'stones = [26]\nplanks = ["pink1 black-26"]\nplayers.pink.pawn = "pink1"\n'


def failures(puzzle, expect):
    return list(DragonsScenario(puzzle, Budget(), expect).failures())


def with_unset(puzzle, unset):
    kept = {key: getattr(puzzle.position.rules, key) for key in READINGS if key not in unset}
    position = ruled(puzzle.position, {key: RULE_KEYS[key].default for key in unset})
    return rdsolve.puzzle_from_dict(replace(puzzle, position=position).to_dict(), rules=kept)


def holds_as_under_each(puzzle, expect, unset):
    puzzle = with_unset(puzzle, unset)
    each = (replace(puzzle, position=ruled(puzzle.position, r)) for r in each_combination(unset))
    holds = not any(failures(one, expect) for one in each)
    assert (not failures(puzzle, replace(expect, every_reading=True))) == holds, expect
    return holds


def true_expectations(puzzle, max_turns):
    found = rdsolve.solve(puzzle, max_turns=max_turns, all_lines=True)
    yield rdsolve.Expect(max_turns, solvable=found.length is not None)
    if found.length:
        yield rdsolve.Expect(max_turns, length=found.length)
        yield rdsolve.Expect(max_turns, solution=found.actions)
        yield rdsolve.Expect(max_turns, programs=len(found.programs))
        yield rdsolve.Expect(max_turns, routes=len(found.routes), needs=found.programs[0][-1:])


@pytest.mark.parametrize("key", READINGS)
def test_expectations_of_the_search(key):
    rng, verdicts = random.Random(key), set()
    questions = telling_questions(key)
    for question in rng.sample(questions, min(len(questions), 5)):
        puzzle = rdsolve.Puzzle(question.position, question.hero, goal=question.goal)
        if not any(player.forfeited for player in question.position.players):
            unset = list({key: 0, PARTNERS.get(key, key): 0, rng.choice(list(READINGS)): 0})
            if rdsolve.check(start := with_unset(puzzle, unset), repair=False):
                for expect in true_expectations(start, question.max_turns):
                    verdicts.add(holds_as_under_each(puzzle, expect, unset))
    assert False in verdicts or key == "remove_loses_turn"


@pytest.mark.parametrize("key", READINGS)
def test_the_smallest_position_of_a_key_needs_that_key_set(key):
    puzzle = rdsolve.load_puzzle(reading_case(key))
    told = failures(puzzle, replace(puzzle.expect, every_reading=True))
    assert any(each.startswith(f"every_reading: with {key} = ") for each in told)
    others = random.Random(key).sample([other for other in READINGS if other != key], 2)
    holds_as_under_each(puzzle, puzzle.expect, others)


def test_twins_are_judged_by_their_own_rules():
    text = AT_THE_GOAL + "rules.win_mid_move = true\n"
    text += "expect = { length = 1, programs = 2, every_reading = true }\n"
    assert cli("verify", "-", stdin=text).code == 0
    result = cli("verify", "-", "--json", stdin=text + "[[twin]]\nrules = {}\n")
    assert result.code == 1
    assert result.json["results"][0]["failures"] == [
        "twin 1: every_reading: with win_mid_move = false: programs: expected 2, found 1: move1"
    ]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("expect.every_reading = true", 2),
        ('expect = { length = 1, every_reading = "sometimes" }', 2),
        ("expect = { programs = 2, every_reading = false }", 0),
        ("expect = { violations = [], every_reading = true }", 0),
        ('expect = { choices.move2 = ["move2 black"], every_reading = true }', 1),
    ],
)
def test_the_key_itself(text, code):
    assert cli("verify", "-", stdin=AT_THE_GOAL + text).code == code


@pytest.mark.parametrize(("card", "code"), [("move1", 0), ("move2", 1)])
def test_odds(card, code):
    text = f'hero = "pink"\nrules.slots = 1\n{AT_THE_GOAL}players.pink.hand = ["{card}"]\n'
    text += 'players.red.hand = ["stone1"]\nexpect = { odds = "1", every_reading = true }'
    assert cli("verify", "-", stdin=text).code == code


def test_a_limit_is_never_a_pass():
    text = "players.pink = {}\nexpect = { length = 11, every_reading = true }"
    polls = []

    class Ending(Budget):
        def poll(self, nodes=0):
            polls.append(nodes)
            if len(polls) > most:
                raise rdsolve.LimitError("enough")

    puzzle, most = rdsolve.puzzle_from_text(text), 10**9
    assert list(DragonsScenario(puzzle, Ending()).failures()) == []
    most = len(polls) // 2
    polls.clear()
    with pytest.raises(rdsolve.LimitError):
        list(DragonsScenario(puzzle, Ending()).failures())


def test_analysis_and_the_booklet_name_the_readings_that_a_puzzle_relies_on():
    rules = {"u_turn": True, "stone_limit": 2}
    puzzle = rdsolve.load_puzzle(reading_case("village_holds_one"), rules=rules)
    analysis = rdsolve.analyse(puzzle)
    assert analysis.results[0]["readings"]["depends_on"] == ["village_holds_one"]
    assert "no line with village_holds_one = true" in analysis.report()
    html = rdsolve.booklet(rdsolve.puzzle_from_dict(puzzle.to_dict(), rules=rules)).html
    assert "Relies on: </b>a village holds any number of pawns<" in html
    assert "planks on one stone: 2; move2 may step out and straight back<" in html
    assert "<h2>Readings" not in html


def test_readings_that_are_left_unsettled_are_no_flaw(monkeypatch):
    monkeypatch.setattr("rdsolve.studio.analysis.readings.NODES", 10_000)
    analysis = rdsolve.analyse("leapfrog")
    assert (analysis.status, analysis.results[0]["readings"]["status"]) == ("sound", "undecided")
    html = rdsolve.booklet("leapfrog").html
    assert "perhaps some of the readings on the last page" in html
    assert "<h2>Readings" in html


def test_generating_for_every_reading():
    asked = {"unique": "program", "rules": {"u_turn": True}}
    (plain,) = rdsolve.generate(3, **asked).puzzles
    assert not rdsolve.readings(plain)
    (puzzle,) = rdsolve.generate(3, every_reading=True, **asked).puzzles
    assert puzzle.expect.every_reading
    assert puzzle.rules_set == {"u_turn": True}
    assert [(each.answer, each.count) for each in rdsolve.readings(puzzle).answers] == [(3, 1536)]


@pytest.mark.parametrize("key", sorted(OTHER_READINGS))
def test_generating_under_a_reading(key):
    for value in other_values(key):
        (puzzle,) = rdsolve.generate(4, unique="route", rules={key: value}).puzzles
        assert puzzle.position.rules.changed == {key: value}
        assert all(rdsolve.verify(puzzle))
