"""Text, JSON, storyboard and booklet tell the same variations."""

import re
from pathlib import Path

import rdsolve
from tests.cli.running import cli

EARLY_BATH = Path(__file__).parents[1] / "questions" / "inputs" / "early-bath.toml"
DEFENCE = "If yellow plays remove blue2 in slot 3"


def test_every_form_has_the_defence_that_bites():
    fork = rdsolve.load_puzzle("the-fork")
    text = cli("solve", "the-fork").out
    assert text.index("The plan") < text.index(DEFENCE) < text.index("Other defences may")
    first, *_, plan = cli("solve", "the-fork", "--json").json["variations"]
    assert (first["text"], first["reply"]) == (DEFENCE, ["move2 blue4 yellow6", "move1 yellow"])
    assert (plan["defences"], plan["length"]) == ([], 2)
    assert DEFENCE in rdsolve.render(fork, solution=True)
    assert DEFENCE in rdsolve.booklet(fork).html


def test_every_form_says_what_is_proven_of_other_defences():
    for name, complete in ("belt-and-braces", True), ("the-fork", False):
        puzzle = rdsolve.load_puzzle(name)
        assert cli("solve", name, "--json").json["variations_complete"] == complete
        story = rdsolve.render(puzzle, solution=True)
        for form in cli("solve", name).out, story, rdsolve.booklet(puzzle).html:
            assert ("Against anything else" in form) == complete
            assert ("Other defences may" in form) != complete


def test_hints_come_from_the_moves_that_matter():
    html = rdsolve.booklet("duels", EARLY_BATH).html
    hints = html[html.index("<h2>Hints") : html.index("<h2>Answers")]
    assert re.search(r"move1 in slot \d: no step is open", hints)
    assert "cancelled" not in hints
    assert "harmless" not in hints
    assert "any harmless card; for instance" in html
