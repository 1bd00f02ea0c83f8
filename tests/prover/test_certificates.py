import json
import subprocess
import sys

import pytest

import rdsolve
from rdsolve.prover.certificates import digest
from tests.cli.running import ROOT, cli

WIN = ROOT / "tests" / "cases" / "small" / "small-11.toml"
NONE = ROOT / "tests" / "cases" / "small" / "small-8.toml"
NEAR = """
stones = [22, 26]
planks = ["pink1 black-26", "pink2 22-26"]
players.pink.pawn = "pink2"
"""


def certificate(text=NEAR):
    puzzle = rdsolve.puzzle_from_text(text)
    return rdsolve.certificate(puzzle, rdsolve.solve(puzzle))


def lasting(*actions):
    evidence = {"method": "bounded model checking", "no_win_within": len(actions) - 1}
    return {"actions": list(actions), "length": len(actions), "evidence": evidence}


@pytest.mark.parametrize("engine", ["search", "smt"])
@pytest.mark.parametrize(("path", "code"), [(WIN, 0), (NONE, 1)])
def test_a_certificate_is_valid(tmp_path, engine, path, code):
    out = tmp_path / "proof.json"
    solved = cli("solve", path, "--engine", engine, "--max-turns", 2, "--certificate", out)
    result = cli("certify", out, "--json")
    assert (solved.code, result.code, result.json["valid"]) == (code, 0, True)


def test_a_game_that_is_won_already():
    assert rdsolve.certify(certificate('players.pink.pawn = "black"')).valid


def test_the_search_is_never_loaded(tmp_path):
    (tmp_path / "proof.json").write_text(json.dumps(certificate()))
    script = (
        "import sys, rdsolve; assert rdsolve.certify(sys.argv[1]).valid; "
        "searches = tuple(f'rdsolve.engines.{name}' for name in ('solo', 'duel', 'free')); "
        "assert not [name for name in sys.modules if name.startswith(searches)]"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path / "proof.json"], check=True, cwd=ROOT)


@pytest.mark.parametrize(
    ("change", "puzzle", "cause"),
    [
        (lasting("move1 pink1", "move2 black"), {}, "a line of length 1 wins"),
        (lasting("move1 pink1"), {}, "doesn't win"),
        (lasting("move1 black"), {}, "can't be played"),
        (lasting("move2 pink1 black", "stone1 2"), {}, "can't be played"),
        (lasting("move2 pink1 black") | {"actions": []}, {}, "length 0, not 1"),
        ({"length": 2}, {}, "evidence"),
        ({}, {"board": {"spans": {"black-26": 2}}}, "plank-reach"),
        ({}, {"rules": {"stone_limit": 1}}, "stone-limit"),
        ({}, {"players": {"pink": {"pawn": "pink2", "program": ["move1"]}}}, "program"),
        (
            {"kind": "none", "length": None, "actions": [], "max_turns": 1}
            | {"evidence": lasting(*"123456")["evidence"]},
            {},
            "a line of length 1 wins",
        ),
    ],
)
def test_a_false_certificate_is_rejected_whatever_its_digest(change, puzzle, cause):
    data = certificate() | change
    data["puzzle"] |= puzzle
    assert "has been changed" in rdsolve.certify(data).message
    verdict = rdsolve.certify(data | {"sha256": digest(data)})
    assert verdict.status == "rejected"
    assert cause in verdict.message


def test_even_a_harmless_change_is_rejected_but_a_new_layout_is_not():
    data = certificate()
    assert cli("certify", "-", stdin=json.dumps(data, sort_keys=True).encode("utf-16")).code == 0
    data["puzzle"]["rules"] = {"stone_limit": 4}
    assert cli("certify", "-", stdin=json.dumps(data)).code == 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("{", "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ("[]", "one JSON object"),
        ("{}", "no kind"),
        ({"kind": "shortets"}, 'did you mean "shortest"'),
        ({"kind": []}, "kind"),
        ({"format": 2}, "upgrade"),
        ({"length": None}, "length is missing"),
        ({"length": "x"}, "whole number"),
        ({"actions": ["fly"]}, "actions"),
        ({"puzzle": 3}, "puzzle"),
        ({"puzzle": {"board": "other.toml", "players": {"pink": {}}}}, "path is not allowed"),
        ({"formula": "(assert false)"}, "unknown key"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_malformed_certificate_is_bad_input(change, cause):
    text = change if isinstance(change, str) else json.dumps(certificate() | change)
    result = cli("certify", "-", stdin=text)
    assert result.code == 2
    assert cause in result.err


def test_a_limit_is_not_a_verdict():
    text = json.dumps(certificate(WIN.read_text()))
    assert cli("certify", "-", "--time-limit", 0, stdin=text).code == 3


def test_nothing_is_written_without_a_proof_or_over_the_puzzle(tmp_path):
    out = tmp_path / "proof.json"
    assert cli("solve", WIN, "--engine", "smt", "--time-limit", 0, "--certificate", out).code == 3
    assert not out.exists()
    out.write_text(NEAR)
    assert (cli("solve", out, "--certificate", out).code, out.read_text()) == (2, NEAR)


def test_a_forced_wins_certificate_is_its_strategy(tmp_path):
    text = NEAR + 'players.black = { then = "?", hand = ["stone1"] }\nhero = "pink"'
    out = tmp_path / "proof.json"
    assert cli("solve", "-", "--certificate", out, stdin=text).code == 0
    result = cli("certify", out, "--json")
    assert (result.code, result.json["kind"]) == (0, "strategy")
