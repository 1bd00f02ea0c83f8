"""`prove` says no more than it has shown."""

import pytest

import rdsolve
from rdsolve.errors import LimitError
from rdsolve.logic.formulas import cards
from rdsolve.logic.session import Session
from rdsolve.logic.terms import any_of, both, no, tally
from rdsolve.prover.theorems import METHODS, claims
from rdsolve.questions.budget import Budget
from tests.cli.running import cli
from tests.prover.claiming import EIGHT_VILLAGES, SMALL, mine, prove

pytestmark = pytest.mark.usefixtures("elsewhere")


@pytest.mark.parametrize("method", METHODS)
def test_a_method_owns_its_statement(method):
    text = f'method = "{method}"\nlength = 11'
    (shipped,) = claims([METHODS[method].claim])
    result = cli("prove", mine(text, "The first player always wins."))
    assert (result.code, result.out) == (2, "")
    assert shipped.statement in result.err
    assert claims([mine(text, "")])[0].statement == shipped.statement


def test_a_method_brings_the_expressions_that_its_statement_needs():
    claim = mine('method = "spans-apart"', "")
    assert prove(claim, "--board", SMALL, "--rule", "parallel_planks=true")["status"] == "refuted"


@pytest.mark.parametrize(("length", "status"), [(4, "refuted"), (6, "proved"), (7, "refuted")])
def test_the_length_of_a_solo_game(length, status):
    assert rdsolve.solve(rdsolve.new_puzzle(1, board=SMALL)).length == 6
    record = prove(mine(f'method = "solo-length"\nlength = {length}', ""), "--board", SMALL)
    assert (record["status"], f"exactly {length} slots" in record["statement"]) == (status, True)


def test_what_was_proved_stands_beside_the_statement():
    claim = mine('claim = """stone(1) # or not,\n or not stone(1)"""', "Pink always wins.")
    shown = cli("prove", claim, "--board", SMALL).out
    assert "Pink always wins.\n    Claim: stone(1) or not stone(1)\n" in shown


@pytest.mark.parametrize(
    ("keys", "induction", "narrowed"),
    [
        ("", False, False),
        ('cards = "stone1"', False, False),
        ('given = "not stone(1)"', False, True),
        ('cards = "all"\ngiven = "not stone(1)"', False, True),
        ('cards = "all"', True, False),
    ],
)
def test_the_scope_says_what_was_shown(keys, induction, narrowed):
    claim = mine(f'at_start = true\nclaim = "players <= 2"\n{keys}')
    scope = prove(claim, "--board", SMALL)["scope"]
    assert ("induction" in scope, "only where `not stone(1)`" in scope) == (induction, narrowed)


def test_a_new_game_may_have_any_players():
    claim = mine('at_start = true\ngiven = "players == 2"\nclaim = "players == 2"')
    assert len(prove(claim, "--board", SMALL)["scenario"]["players"]) == 1


@pytest.mark.parametrize(
    ("claim", "unmet"),
    [
        ("all(load(i) == 99 for i in islands if load(i) > 3)", "load(i) > 3"),
        ("not any(load(i) != 99 for i in islands if load(i) > 3)", "load(i) > 3"),
        ("count(load(i) != 99 for i in islands if load(i) > 3) == 0", "load(i) > 3"),
        ("legal and implies(load(1) > 3, False)", "load(1) > 3"),
        ("all(implies(not stone(i), False) for i in islands if load(i) > 0)", "not stone(i)"),
        ("all(all(False for p in planks if lost(p) and on_board(p)) for i in islands)", "lost(p)"),
        ("not any(load(i) > 3 for i in islands)", None),
        ("legal or any(stone(i) for i in islands if load(i) > 3)", None),
        ("all(stone(i) for i in islands if load(i) > 2)", None),
    ],
)
def test_a_condition_that_is_never_met(claim, unmet):
    record = prove(mine(f'claim = ["legal", "{claim}"]'), "--board", SMALL)
    assert record["status"] == ("undecided" if unmet else "proved")
    assert (unmet or "") in record["detail"]


def test_a_claim_that_should_have_been_refuted():
    claim = mine('expect = "refuted"\nclaim = "legal"')
    result = cli("prove", claim, "--board", SMALL)
    assert result.code == 1
    assert 'proved, but its file has expect = "refuted"' in result.out
    assert not any(rdsolve.prove(claim, board=SMALL))


@pytest.mark.parametrize(("most", "status"), [(6, "proved"), (5, "refuted")])
def test_a_game_has_six_players_at_most(most, status):
    claim = f"count(not pawn(c, c) for c in colours) <= {most}"
    record = prove(mine(f'at_start = true\nclaim = "{claim}"'), "--board", EIGHT_VILLAGES)
    assert (record["status"], "1 to 6 players" in record["scope"]) == (status, True)


def test_the_blockade_fails_if_a_dragon_can_be_answered(monkeypatch):
    def status(**rules):
        return next(rdsolve.prove("three-stop-one", board=EIGHT_VILLAGES, rules=rules)).status

    def dragons_on(colour, shown, forfeited):
        """Here a jump by anybody scares all dragons off."""
        calm = no(any_of(card.get("jump", False) for c, card in shown.items() if c != colour))
        return [both(hit, calm) for hit in real(colour, shown, forfeited)]

    assert (status(), status(remove_loses_turn=True, slots=9)) == ("proved", "undecided")
    real = cards.dragons_on
    monkeypatch.setattr(cards, "dragons_on", dragons_on)
    assert status() == "undecided"


def test_the_same_count_on_both_sides_cancels_out():
    one, other = "for p in planks for s in spans", "for s in spans for p in planks"
    claim = f'claim = "count(lies(p, s) {one}) <= count(lies(p, s) {other})"'
    assert prove(mine(claim), "--board", SMALL)["status"] == "proved"


@pytest.mark.parametrize("limit", ["cancelled", "memory"])
def test_building_any_formula_polls_the_limits(limit):
    session = Session(budget := Budget(), memory_mb=4)
    variables = session.variables("x", range(3_000))
    if limit == "cancelled":
        budget.cancel()
    with pytest.raises(LimitError, match=limit):
        tally(variables.values(), len(variables))


def test_a_claim_too_large_to_build_is_undecided():
    loops = "for p in planks for s in spans for q in planks for t in spans"
    record = prove(mine(f'claim = "any(lies(p, s) and lies(q, t) {loops})"'), "--time-limit", 1.5)
    assert "time limit" in record["detail"]
