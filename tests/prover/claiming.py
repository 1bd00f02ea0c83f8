"""Writing a claim and proving it, as a user would."""

from pathlib import Path

from tests.cli.running import cli

SMALL = Path(__file__).with_name("small-board.toml")
EIGHT_VILLAGES = Path(__file__).with_name("eight-villages.json")


def prove(*arguments):
    """One claim's record. A counterexample must pass `verify` and `replay`."""
    result = cli("prove", *arguments, "--json")
    (record,) = result.json["results"]
    assert result.code == {"proved": 0, "refuted": 1, "undecided": 3}[record["status"]]
    assert record["scope"]
    if record["status"] == "refuted":
        assert cli("verify", record["counterexample"]).code == 0
        assert cli("replay", record["counterexample"]).code == 0
    return record


def mine(text, statement="Mine."):
    Path("mine.toml").write_text(f'statement = "{statement}"\n' * bool(statement) + text, "utf-8")
    return "mine.toml"
