"""`analyse --policy` with a user's own."""

import pytest

import rdsolve
from tests.cli.running import ROOT, cli

BOARD = ROOT / "tests" / "release" / "inputs" / "one-step-board.toml"
BOT = """
import rdsolve

def copy(seed):
    return rdsolve.policy("random", seed)

class Idle:
    pass

class Broken:
    def program(self, position, colour):
        return 1 / 0

    act = program
"""


def analysed(policy, *more):
    return cli("analyse", BOARD, "--games", 3, "--policy", policy, "--json", *more)


@pytest.fixture
def bot(tmp_path):
    (path := tmp_path / "bot.py").write_text(BOT)
    return path


def test_a_policy_from_a_file_plays_as_the_built_in_one_that_it_copies(bot):
    def self_play(found):
        return found["boards"][0]["self_play"] | {"policy": None}

    built_in = self_play(analysed("Random", "--jobs", 1).json)
    assert self_play(analysed(f"{bot}:copy", "--jobs", 2).json) == built_in
    assert self_play(analysed("rdsolve.play.policies:RandomPolicy", "--jobs", 1).json) == built_in
    given = rdsolve.analyse(BOARD, games=3, policy=lambda seed: rdsolve.policy("random", seed))
    assert self_play(given.to_dict()) == built_in


def test_a_journal_does_not_outlive_the_policys_source(bot, tmp_path):
    options = f"{bot}:copy", "--jobs", 1, "--journal", tmp_path / "journal"
    first = analysed(*options).json
    bot.write_text(BOT.replace('"random"', '"habit"'))
    assert analysed(*options).json != first


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("clever", "there is no policy 'clever'"),
        ("BOT:Missing", "has no class or function Missing"),
        ("BOT:Idle", "needs the methods"),
        ("BOT:Broken", "ZeroDivisionError"),
        ("absent.py:Bot", "No such file"),
        ("absent_module:Bot", "No module named"),
    ],
)
def test_a_bad_policy_gets_one_message(bot, name, words):
    said = analysed(name.replace("BOT", str(bot)), "--jobs", 1)
    assert (said.code, words in said.err) == (2, True)
