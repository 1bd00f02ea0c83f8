"""`readings` against the plain way: one search, or one check, for each combination."""

import random
from dataclasses import replace
from itertools import islice, product

import pytest

import rdsolve
from rdsolve import engines
from rdsolve.model.cards import CARDS
from rdsolve.model.house_rules import READINGS, RULE_KEYS
from rdsolve.prover.readings import lengths, monotonicity, settling, transfer
from rdsolve.prover.readings.combinations import Combinations, keys_of
from rdsolve.prover.readings.monotonicity import Change
from rdsolve.questions.budget import Budget
from rdsolve.questions.question import Question
from rdsolve.rules import effects, legality, turns
from tests import duels, strategies, telling
from tests.cli.running import ROOT, cli

CASES = ROOT / "tests" / "cases"
PARTNERS = {"parallel_planks": "lose_plank", "u_turn": "move2_may_stay"}

AT_THE_GOAL = 'stones = [22]\nplanks = ["red6 black-22"]\nplayers.pink.pawn = "red6"\n'
HARMFUL = {
    "parallel_planks": AT_THE_GOAL + 'players.pink.program = ["plank1 pink6 lost"]',
    "win_mid_move": AT_THE_GOAL + 'players.pink.program = ["move2 black red6"]',
    "remove_loses_turn": AT_THE_GOAL + 'rules.slots = 2\nplayers.pink.program = ["remove", "jump"]',
    "jump_from_village": """
        hero = "green"
        stones = [17, 22]
        planks = ["red6 black-22", "red5 17-22"]
        players.red.pawn = "red6"
        players.green = { pawn = "black", hand = ["jump"] }
        goal.fell = ["green"]
    """,
}
"""Puzzles in which the reading that seems kinder to the hero costs it the win."""


def ruled(position, rules):
    return replace(position, rules=replace(position.rules, **rules))


def each_combination(keys):
    return [dict(zip(keys, v, strict=True)) for v in product(*(RULE_KEYS[k].values for k in keys))]


def plain_length(question, rules):
    position = ruled(question.position, rules)
    if legality.position_violations(position):
        return "illegal"
    solution = engines.solve(replace(question, position=position), explain=False)
    assert solution.status in ("shortest", "none")
    return solution.length


def meets(rules, conditions):
    return any(all(rules[key] in values for key, values in each.items()) for each in conditions)


def changes(rules):
    return {key: value for key, value in rules.items() if value != RULE_KEYS[key].default}


def assert_exact(found, answer_under):
    table = [(rules, repr(answer_under(rules))) for rules in each_combination(found.keys)]
    for rules, answer in table:
        assert [repr(a.answer) for a in found.answers if meets(rules, a.when)] == [answer], rules
    for each in found.answers:
        giving = [changes(rules) for rules, answer in table if answer == repr(each.answer)]
        assert each.count == len(giving)
        assert each.rules in giving
        assert len(each.rules) == min(map(len, giving))
    for key in found.keys:
        answers = {}
        for rules, answer in table:
            answers.setdefault(repr(rules | {key: None}), set()).add(answer)
        assert (key in found.depends_on) == any(len(each) > 1 for each in answers.values())
    assert found.settled == (len({answer for _, answer in table}) == 1)


def assert_monotone(question, combinations, length_under):
    """Whichever searches happen to be made, each bound that is spread must be true."""
    members = [1 << bit for bit in range(combinations.count) if combinations.legal >> bit & 1]
    defaults = {key: values[0] for key, values in combinations.values.items()}
    length = {member: length_under(defaults | combinations.changes(member)) for member in members}
    for slots in range(1, question.horizon + 1):
        known = monotonicity.Monotonicity(question.within(slots), combinations)
        won = sum(member for member in members if length[member] in range(slots + 1))
        assert known.no_longer(won) == won
        assert known.no_shorter(sum(members) - won) == sum(members) - won


def assert_lengths_exact(question, keys):
    """With these keys unset, and the others as the position has them."""
    if any(player.forfeited for player in question.position.players):
        keys = [key for key in keys if key != "remove_loses_turn"]
    position = ruled(question.position, {key: RULE_KEYS[key].default for key in keys})
    combinations = Combinations(position, READINGS.keys() - set(keys))
    found = settling.of_question(combinations, question, Budget())
    table = {repr(rules): plain_length(question, rules) for rules in each_combination(found.keys)}
    assert_exact(found, lambda rules: table[repr(rules)])
    assert_monotone(question, combinations, lambda rules: table[repr(rules)])
    for each in (each for each in found.answers if each.answer not in (None, 0, "illegal")):
        rules = {key: RULE_KEYS[key].default for key in found.keys} | each.rules
        assert each.steps[0].before.rules == ruled(question.position, rules).rules
        assert all(turns.resolve(step.before, step.action) == step for step in each.steps)
        assert sum(not step.after.resolved for step in each.steps[:-1]) + 1 == each.answer
    return found


def telling_questions(key):
    cases = (case for duel in (False, True) for case in telling.cases(telling.Key(key), duel))
    harmful = [Question.of(rdsolve.puzzle_from_text(HARMFUL[key]), 2)] if key in HARMFUL else []
    return harmful + [case.question for case in cases]


def assert_exact_where_it_tells(key):
    rng = random.Random(key)
    for question in telling_questions(key):
        keys = {key, PARTNERS.get(key, key), *rng.sample(list(READINGS), 2)}
        assert_lengths_exact(question, keys)


@pytest.mark.parametrize("key", READINGS)
def test_questions_that_a_key_decides(key):
    assert_exact_where_it_tells(key)


@pytest.mark.parametrize(
    "seeds", [range(30), pytest.param(range(30, 600), marks=pytest.mark.slow)], ids=str
)
def test_duels_and_goals(seeds):
    found = [
        assert_lengths_exact(duels.varied_duel(seed), random.Random(seed).sample(list(READINGS), 4))
        for seed in seeds
    ]
    assert {each.settled for each in found} == {True, False}


@pytest.mark.slow
@pytest.mark.parametrize("key", READINGS)
def test_all_combinations_at_once(key):
    for question in telling_questions(key)[1::12]:
        assert_lengths_exact(question, READINGS)


@pytest.mark.slow
@pytest.mark.parametrize("number", [7, 22])
def test_all_combinations_on_the_standard_board(number):
    puzzle = rdsolve.load_puzzle(CASES / f"standard/standard-{number}.toml")
    assert not assert_lengths_exact(Question.of(puzzle), READINGS)


def test_a_duels_lengths_and_lines_stand_when_its_searches_give_no_lines(monkeypatch):
    monkeypatch.setattr(lengths, "_MOST_IDLE_LINES", 0)
    assert_exact_where_it_tells("village_holds_one")


@pytest.mark.parametrize(
    ("key", "old", "new"),
    [
        ("parallel_planks", False, True),
        ("win_mid_move", False, True),
        ("u_turn", False, True),
        ("move2_may_stay", False, True),
        ("jump_from_village", False, True),
        ("village_holds_one", True, False),
        ("remove_loses_turn", True, False),
    ],
)
def test_a_reading_that_only_seems_to_allow_more_is_caught(monkeypatch, key, old, new):
    def wrong(self):
        yield Change(key, old, new, self._combinations.everything)

    monkeypatch.setattr(monotonicity.Monotonicity, "_widenings", wrong)
    with pytest.raises(AssertionError):
        assert_exact_where_it_tells(key)


def test_a_line_that_is_taken_on_trust_is_caught(monkeypatch):
    monkeypatch.setattr(transfer, "_holds", lambda question, step: True)
    with pytest.raises(AssertionError):
        assert_exact_where_it_tells("jump_from_village")


def test_a_key_changes_only_its_own_cards_and_only_one_key_makes_a_position_illegal():
    changed = set()
    for key in READINGS:
        for question in telling_questions(key)[:6]:
            position, hero = question.position, question.hero
            others = [ruled(position, {key: value}) for value in RULE_KEYS[key].values]
            for card in CARDS:
                outcomes = {
                    tuple((a, after.players) for a, after in effects.card_outcomes(p, hero, card))
                    for p in others
                }
                changed |= {(key, card)} if len(outcomes) > 1 else set()
            if key != "parallel_planks":
                assert not any(map(legality.position_violations, others))
    assert len(changed) > len(READINGS)
    assert [(key, card) for key, card in changed if key not in keys_of(card)] == []


@pytest.mark.parametrize("key", READINGS)
def test_actions(key):
    rng = random.Random(key)
    for question in telling_questions(key)[:4]:
        position, hero = ruled(question.position, {key: RULE_KEYS[key].default}), question.hero
        card = rng.choice(READINGS[key].cards)
        other = ruled(position, {key: rng.choice(strategies.other_values(key))})
        unset = {key, *rng.sample(list(READINGS), 2)}
        kept = {k: getattr(position.rules, k) for k in READINGS if k not in unset}
        data = rdsolve.Puzzle(position, hero).to_dict()
        for player in data["players"].values():
            player.pop("forfeited", None)
        puzzle = rdsolve.puzzle_from_dict(data, rules=kept)
        for action in islice(effects.card_actions(other, hero, card), 2):

            def is_legal(rules, puzzle=puzzle, action=action):
                under = ruled(puzzle.position, rules)
                broken = legality.position_violations(under)
                return not (broken or turns.action_violations(under, puzzle.hero, action))

            assert_exact(rdsolve.readings(puzzle, action), is_legal)


def test_two_keys_that_matter_only_together():
    result = cli(
        "readings", CASES / "standard/standard-31.toml", "--rule", "lose_plank=unfit", "--json"
    )
    assert result.code == 1
    found = result.json
    assert not found["settled"]
    assert found["depends_on"] == [
        "parallel_planks",
        "adjacent_across_village",
        "jump_from_village",
    ]
    assert [(each["answer"], each["count"], each["rules"]) for each in found["answers"]] == [
        (10, 512, {}),
        (12, 128, {"jump_from_village": False}),
        (11, 384, {"parallel_planks": True, "jump_from_village": False}),
    ]
    assert [len(each["actions"]) for each in found["answers"]] == [10, 12, 11]


def test_a_few_searches_settle_them_all():
    found = rdsolve.readings(rdsolve.load_puzzle("empty-river"))
    assert found
    assert [(each.answer, each.count) for each in found.answers] == [(11, 3072)]
    assert found.searches < 30


def test_the_words():
    same = cli("readings", "leapfrog")
    assert same.code == 0
    assert "green wins in 3 slots at every table" in same.out
    assert "Assumed: red only waits" in same.out
    differ = cli("readings", "leapfrog", "--try", "move2 falls")
    assert differ.code == 1
    assert "move2 may not make a U-turn (u_turn = false)" in differ.out
    shut = cli("readings", "edge-cases/readings/village_holds_one")
    assert "Why not: black stands in village black" in shut.out
    unwon = cli("readings", "empty-river", "--max-turns", 1)
    assert "can't win within 1 turn at any table" in unwon.out
    never = cli("readings", "leapfrog", "--try", "move1 falls")
    assert never.code == 0
    assert "is illegal at every table" in never.out
    assert "[compulsory]" in never.out


def test_a_key_that_is_set_to_its_default_stays_set():
    found = cli("readings", "leapfrog", "--try", "move2 falls", "--rule", "u_turn=true", "--json")
    assert (found.code, found.json["combinations"]) == (0, 1536)
    puzzle = rdsolve.load_puzzle("leapfrog", rules={"lose_plank": "any", "u_turn": True})
    assert rdsolve.readings(puzzle).combinations == 512
    assert rdsolve.readings(puzzle.position).combinations == 1024


def test_a_position_that_is_legal_only_at_some_tables():
    text = 'stones = [6]\nplanks = ["pink6 pink-6", "red6 pink-6"]\n[players.pink]\n'
    found = cli("readings", "-", "--max-turns", 1, "--json", stdin=text)
    assert (found.code, found.json["depends_on"]) == (1, ["parallel_planks"])
    assert [(each["answer"], each["rules"]) for each in found.json["answers"]] == [
        ("illegal", {}),
        (None, {"parallel_planks": True}),
    ]
    nowhere = cli("readings", "-", stdin=text.replace("[6]", "[]"))
    assert nowhere.code == 2
    assert "[plank-support]" in nowhere.err
    assert "[plank-parallel]" not in nowhere.err


def test_a_limit_leaves_the_rest_unsettled():
    puzzle, budget = rdsolve.load_puzzle(CASES / "standard/standard-4.toml"), Budget()
    told = []

    def stop_soon(message):
        told.append(message)
        if len(told) == 8:
            budget.cancel()

    part, whole = settling.of_puzzle(puzzle, 6, budget, stop_soon), rdsolve.readings(puzzle)
    assert (part.status, bool(part), part.reason) == ("undecided", False, "the work was cancelled")
    every = each_combination(part.keys)
    assert 0 < part.unsettled_count == sum(meets(rules, part.unsettled) for rules in every)
    for rules in every:
        known, true = ([a.answer for a in f.answers if meets(rules, a.when)] for f in (part, whole))
        assert known == ([] if meets(rules, part.unsettled) else true)
    result = cli("readings", "empty-river", "--time-limit", 0)
    assert result.code == 3
    assert "Unsettled: 3,072 of the 3,072" in result.out


def test_a_goal_is_part_of_the_question():
    text = 'stones = [6]\nplanks = ["pink6 pink-6"]\ngoal.fell = ["pink"]\n'
    text += 'players.pink = { pawn = "pink6", hand = ["move2"] }\n'
    found = rdsolve.readings(rdsolve.puzzle_from_text(text))
    assert [(each.answer, each.rules) for each in found.answers] == [
        (None, {}),
        (1, {"u_turn": False}),
    ]
    assert "pink meets the goal in 1 slot" in cli("readings", "-", stdin=text).out


def test_the_bridges_game_is_refused():
    assert cli("readings", "make-room").code == 2
