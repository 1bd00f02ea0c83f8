"""Each command takes the release's flags, and gives its exit codes and JSON."""

import json
import shlex

import pytest

from tests.release import cases
from tests.release.running import assert_answers_as_released, cli, recorded, start

pytestmark = pytest.mark.usefixtures("shared_folder")


@pytest.mark.parametrize("line", cases.QUESTIONS)
def test_the_answer_is_as_released(line):
    assert_answers_as_released(line)


@pytest.mark.parametrize(("command", "flags"), recorded("flags").items())
def test_every_flag_is_taken(command, flags):
    """The line is parsed before the help is shown, so nothing runs and no value is used."""
    assert cli(f"{command} --help --no-such-flag").code == 2
    lines = [f"{command} -h {flag}{'x' * flag.endswith('=')}" for flag in flags]
    assert [line for line in lines if cli(line).code != 0] == []


@pytest.mark.parametrize(
    "question",
    ["solo.toml", "every-key.toml --engine smt", "water.toml", "bridges.toml"],
)
def test_whichever_line_is_given_wins(question):
    answer = cli(f"solve inputs/{question} --json").json
    own = [step["action"] for step in answer["steps"] if step["colour"] == "pink"]
    assert own == answer["actions"]
    assert len(own) == answer["length"]
    file = question.split()[0]
    assert cli(f"apply inputs/{file} {shlex.join(own)} --json").json["winner"] == "pink"


@pytest.mark.parametrize("game", ["dragons", "bridges"])
def test_commands_can_be_piped(game):
    first = cli(f"new --game {game} --players 1").out
    action = cli(f"moves - {'cross' if game == 'bridges' else 'stone1'} --json", first).json
    later = cli(f"apply - '{action['choices'][0]}'", first).out
    assert later != first
    assert cli("check -", later).code == 0
    assert "<svg" in cli("render -", later).out


def test_the_module_runs_as_a_program():
    with start("solve inputs/no-win.toml --json") as process:
        assert json.load(process.stdout)["status"] == "none"
    assert process.returncode == 1


def test_the_version_is_told():
    result = cli("--version")
    assert (result.code, result.out.split()[0]) == (0, "rdsolve")
