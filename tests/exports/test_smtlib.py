from pathlib import Path

import cvc5
import pytest

import rdsolve
from tests.cli.running import ROOT, cli

CASES = ROOT / "tests" / "cases"
QUICK = ("small-2", "small-8", "small-11", "small-43", "standard-11")


def second_opinion(path):
    solver = cvc5.Solver(terms := cvc5.TermManager())
    parser = cvc5.InputParser(solver, symbols := cvc5.SymbolManager(terms))
    parser.setFileInput(cvc5.InputLanguage.SMT_LIB_2_6, str(path))
    said = ""
    while not (command := parser.nextCommand()).isNull():
        said += command.invoke(solver, symbols)
    return said.strip()


def verdict(folder, puzzle, *arguments, **options):
    result = cli("export", "smt2", puzzle, "--out", folder, *arguments, "--json", **options)
    (file,) = result.json["files"]
    return second_opinion(Path(file))


@pytest.mark.parametrize(
    "path",
    [
        pytest.param(path, id=path.stem, marks=() if path.stem in QUICK else pytest.mark.slow)
        for path in sorted(
            [*CASES.glob("small/*.toml"), *CASES.glob("standard/standard-1[125].toml")]
        )
    ],
)
def test_cvc5_gives_the_same_verdicts(tmp_path, path):
    expect = rdsolve.load_puzzle(path).expect
    if expect.solvable is False:
        assert verdict(tmp_path, path, "--max-turns", expect.max_turns) == "unsat"
    else:
        assert verdict(tmp_path, path, "--length", expect.length) == "sat"
        assert verdict(tmp_path, path, "--length", expect.length - 1) == "unsat"


@pytest.mark.parametrize(("supply", "expected"), [(4, "sat"), (3, "unsat")])
def test_a_board_with_a_long_count_and_a_users_text(tmp_path, supply, expected):
    islands = "\n".join(f"{n} = [{n * 200}, 900]" for n in range(3, 70))
    text = f"""
        title = "(check-sat) | \\n(assert false)"
        stones = [1, 3, 4]
        planks = ["rosé1 rosé-1"]
        players."rosé" = {{ pawn = "rosé1", hand = ["stone1", "plank2", "move1", "move2"] }}
        rules.stone_supply = {supply}
        [board]
        size = [20000, 1000]
        villages."rosé" = {{ at = [50, 100], goal = "black" }}
        villages.black = {{ at = [270, 100], goal = "rosé" }}
        [board.islands]
        1 = [120, 100]
        2 = [200, 100]
        {islands}
    """
    assert verdict(tmp_path, "-", "--length", 4, stdin=text) == expected


def test_an_illegal_position_is_not_exported(tmp_path):
    result = cli("export", "smt2", "edge-cases/pawn-shared/outside", "--out", tmp_path)
    assert (result.code, list(tmp_path.iterdir())) == (2, [])
