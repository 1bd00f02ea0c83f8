"""Text, JSON, storyboard and booklet tell the same variations."""

import re
from pathlib import Path

import pytest

import rdsolve
from rdsolve.engines.duel import variations
from tests.cli.running import cli

EARLY_BATH = Path(__file__).parents[1] / "questions" / "inputs" / "early-bath.toml"
DEFENCE = "If in slot 3 no plank lies across yellow-9"


def test_every_form_has_the_defence_that_bites():
    fork = rdsolve.load_puzzle("the-fork")
    text = cli("solve", "the-fork").out
    assert text.index("The plan") < text.index(DEFENCE) < text.index("Against anything else")
    first, *_, plan = cli("solve", "the-fork", "--json").json["variations"]
    assert first["text"].startswith(DEFENCE)
    assert first["reply"] == ["move2 blue4 yellow6", "move1 yellow"]
    assert (plan["defences"], plan["length"]) == ([], 2)
    assert DEFENCE in rdsolve.render(fork, solution=True)
    assert len(text[text.index("The plan") :].splitlines()) < 45
    assert DEFENCE in rdsolve.booklet(fork).html


def forms(name):
    puzzle = rdsolve.load_puzzle(name)
    return (
        cli("solve", name).out,
        rdsolve.render(puzzle, solution=True),
        rdsolve.booklet(puzzle).html,
    )


@pytest.mark.parametrize("complete", [True, False])
def test_every_form_says_what_is_proven_of_other_defences(monkeypatch, complete):
    monkeypatch.setattr(variations, "MOST_SHOWN", int(complete))
    assert cli("solve", "belt-and-braces", "--json").json["variations_complete"] == complete
    for form in forms("belt-and-braces"):
        assert ("Against anything else" in form) == complete
        assert ("Other defences may" in form) != complete


def test_every_form_has_the_threat_to_be_survived():
    assert all("Left alone, green plays plank1" in form for form in forms("hold-your-fire"))


@pytest.mark.parametrize(
    "names",
    [("belt-and-braces", "after-you"), pytest.param(("duels",), marks=pytest.mark.slow)],
    ids=["two", "all"],
)
def test_hints_come_from_the_moves_that_matter(names):
    html = rdsolve.booklet(*names, EARLY_BATH).html
    hints = html[html.index("<h2>Hints") : html.index("<h2>Answers")]
    assert re.search(r"move1 in slot \d: no step is open", hints)
    assert "cancelled" not in hints
    assert "harmless" not in hints
    assert "any harmless card; for instance" in html
