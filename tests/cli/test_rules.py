"""Searching the rules, the positions that they point to, and the commands under each reading."""

import re
import shlex

import pytest

import rdsolve
from rdsolve import rulesets
from rdsolve.files.shipped import reading_case
from rdsolve.model.cards import CARDS
from rdsolve.model.house_rules import READINGS, RULE_KEYS
from rdsolve.rules import effects, legality
from rdsolve.rules.sections import section_of
from rdsolve.studio.removals import removals, without_player
from tests.cli.running import ROOT, cli
from tests.prover.test_readings import ruled
from tests.strategies import other_values

ALONE = "[players.pink]\n"


@pytest.mark.parametrize(
    ("words", "rule", "readings"),
    [
        ("u-turn", "move-adjacent", ["u_turn"]),
        ("go back", "move-adjacent", ["u_turn"]),
        ("lose turn", "compulsory", ["remove_loses_turn"]),
        ("village occupied", "move-occupied", ["village_holds_one"]),
        ("Can I jump from a village?", "jump-over", ["jump_from_village"]),
        ("misjudged planks", "compulsory", ["lose_plank"]),
        ("two dragons", "program-dragon", []),
        ("stone_limit", "stone-limit", []),
        ("[move-adjacent]", "move-adjacent", ["adjacent_across_village", "u_turn"]),
    ],
)
def test_words_find_their_rule(words, rule, readings):
    for arguments in ([words], words.split()):
        first = cli("rules", *arguments, "--json").json["rules"][0]
        assert (first["id"], [each["key"] for each in first["readings"]]) == (rule, readings)
    assert rdsolve.explain_rule(words).id == rule


@pytest.mark.parametrize("words", ["plank-reech", "the", "", "(", "whirlpool"])
def test_words_that_find_nothing(words):
    result = cli("rules", words)
    assert (result.code, result.out) == (2, "")


def test_the_other_game_is_searched_when_asked():
    assert "[whirlpool-empty]" in cli("rules", "whirlpool", "--game", "bridges").out


def test_every_rule_and_reading_has_a_section():
    assert all(rule.section for game in rulesets.every() for rule in game.catalogue.values())
    assert all(map(section_of, READINGS))


@pytest.mark.parametrize("key", READINGS)
def test_an_entry_gives_each_reading_and_a_command_that_shows_the_difference(key):
    out = cli("rules", key).out
    assert set(READINGS[key].words) == set(RULE_KEYS[key].values)
    assert all(words in " ".join(out.split()) for words in READINGS[key].words.values())
    (command,) = map(shlex.split, re.findall(r"^ +rdsolve (.*)", out, re.MULTILINE))
    shown = cli(*command, "--json").json
    if command[0] == "readings":
        assert key in shown["depends_on"]
    else:
        assert shown["steps"] != cli(*command[:2], "--json").json["steps"]


def differs(position, hero, key):
    def choices(value):
        under = ruled(position, {key: value})
        actions = (action for card in CARDS for action in effects.card_actions(under, hero, card))
        return tuple((action, effects.after(under, hero, action).players) for action in actions)

    return len(set(map(choices, RULE_KEYS[key].values))) == len(RULE_KEYS[key].values)


@pytest.mark.parametrize("key", READINGS)
def test_the_smallest_position_has_both_sides_and_nothing_to_spare(key):
    puzzle = rdsolve.load_puzzle(reading_case(key))
    assert all(rdsolve.verify(puzzle))
    sides = {getattr(each.position.rules, key) for each in (puzzle, *puzzle.twins)}
    assert sides == set(RULE_KEYS[key].values)
    position, hero = puzzle.position, puzzle.hero
    assert differs(position, hero, key)
    smaller = [less for _, less in removals(position, hero, ())]
    smaller += [without_player(position, colour) for colour in position.colours if colour != hero]
    legal = (less for less in smaller if not legality.position_violations(less))
    assert not any(differs(less, hero, key) for less in legal)


def test_the_reading_cases_verify():
    result = cli("verify", ROOT / "tests/cases/reading", "--jobs", 1, "--json")
    assert (result.code, len(result.json["results"])) == (0, 52)


@pytest.mark.parametrize(("key", "value"), [(k, v) for k in READINGS for v in other_values(k)])
def test_commands_under_a_reading(key, value):
    """Whatever `moves` lists can be applied, replayed and drawn, and the file keeps the rule."""
    name, rule = reading_case(key), ("--rule", f"{key}={value}")
    assert rdsolve.puzzle_from_text(cli("new", *rule).out).position.rules.changed == {key: value}
    puzzle = rdsolve.load_puzzle(name, rules={key: value})
    for card in READINGS[key].cards:
        for action in cli("moves", name, card, *rule, "--json").json["choices"][-2:]:
            applied = rdsolve.puzzle_from_text(cli("apply", name, action, *rule).out)
            assert applied.position.rules.changed == {key: value}
            data = puzzle.to_dict()
            data["players"][puzzle.hero]["program"] = [action]
            replayed = rdsolve.replay(rdsolve.puzzle_from_dict(data))
            assert replayed.puzzle.position.planks == applied.position.planks
            assert replayed.steps[0].action == rdsolve.Action(action)
            assert key in rdsolve.render(applied)


def test_the_words_for_what_only_a_reading_allows():
    def said(key, value, card):
        return cli("moves", reading_case(key), card, "--rule", f"{key}={value}").out

    assert "stay in village pink" in said("move2_may_stay", True, "move2")
    assert "no second step is open" in said("u_turn", False, "move2")
    assert "choose to take nothing" in said("optional_remove", True, "remove")
    assert "discard pink6, as if misjudged" in said("lose_plank", "any", "plank1")
    assert "the rest of the turn is lost" in said("remove_loses_turn", True, "remove")
    replay = cli("replay", reading_case("remove_loses_turn"), "--rule", "remove_loses_turn=true")
    assert "has lost the rest of the turn" in replay.out
    assert "has forfeited the rest of this turn" in replay.out


@pytest.mark.parametrize(
    ("arguments", "text", "code", "told"),
    [
        (["solve", "-", "--rule", "lose_plank=never"], "", 2, "unfit, last-resort, any"),
        (["solve", "-"], "[rules]\nlose_plank = true", 2, '"unfit", "last-resort", "any"'),
        (["solve", "-", "--rule", "u_turn=maybe"], "", 2, "true or false"),
        (["solve", "-"], "forfeited = true", 2, "remove_loses_turn = true"),
        (["solve", "-"], 'program = ["move2 stays"]', 1, "move2_may_stay = true"),
        (["solve", "-", "--program", "move2 stays"], "", 2, "move2_may_stay = true"),
        (["replay", "-"], 'program = ["move2 stays"]', 1, "move2_may_stay = true"),
        (["apply", "-", "move2 stays"], "", 1, "move2_may_stay = true"),
        (["apply", "-", "move1 stays"], "", 2, "only move2 can stay"),
        (["check", "-", "--try", "move2 stays"], "", 1, "move2_may_stay = true"),
    ],
)
def test_bad_input(arguments, text, code, told):
    result = cli(*arguments, stdin=ALONE + text)
    assert result.code == code
    assert told in result.out + result.err
