import re
from pathlib import Path

import pytest

import rdsolve
from rdsolve.logic.formulas import FORMULAS, cards
from rdsolve.logic.terms import any_of
from rdsolve.prover import vocabulary
from rdsolve.prover.theorems import claims
from tests.cli.running import ROOT, cli
from tests.prover.claiming import SMALL, mine, prove

QUICK = (
    "cancelling-ignores-order",
    "crossing-needs-five-planks",
    "dragon-always-delays",
    "dragons-are-never-cancelled",
    "every-game-ends",
    "no-early-fall",
    "seats-equivalent",
    "sixty-degree-symmetry",
    "supply-never-binds",
)


pytestmark = pytest.mark.usefixtures("elsewhere")


@pytest.mark.parametrize(
    "claim",
    [
        pytest.param(claim, id=claim.name, marks=() if claim.name in QUICK else pytest.mark.slow)
        for claim in claims()
    ],
)
def test_shipped_claims_on_the_standard_board(claim):
    assert prove(claim.name)["status"] == claim.expect


@pytest.mark.parametrize(
    ("name", "status"),
    [
        ("actions-keep-legal", "proved"),
        ("every-card-resolves", "proved"),
        ("four-adjacent-places", "proved"),
        ("longer-plank-fits", "proved"),
        ("move2-falls-like-move1", "proved"),
        ("plank-in-one-place", "proved"),
        ("planks-meet-at-supports", "proved"),
        ("stones-conserved", "proved"),
        ("crossing-needs-five-planks", "refuted"),
        ("extra-plank-never-hurts", "refuted"),
        ("jump-lands-like-move2", "refuted"),
        ("sixty-degree-symmetry", "proved"),
        ("solo-needs-eleven-slots", "refuted"),
    ],
)
def test_shipped_claims_on_another_board(name, status):
    assert prove(name, "--board", SMALL)["status"] == status


@pytest.mark.parametrize(
    ("name", "rule", "planks", "stones"),
    [
        ("supply-never-binds", "stone_supply=3", 0, 3),
        ("planks-meet-at-supports", "parallel_planks=true", 2, 1),
        ("move2-falls-like-move1", "u_turn=false", 1, 1),
        ("move2-falls-like-move1", "move2_may_stay=true", 0, 0),
    ],
)
def test_a_house_rule_refutes_a_theorem_with_the_smallest_position(name, rule, planks, stones):
    scenario = prove(name, "--rule", rule, "--board", SMALL)["scenario"]
    assert (len(scenario["planks"]), len(scenario["stones"])) == (planks, stones)


@pytest.mark.parametrize(
    ("rule", "board"),
    [
        ("stone_limit=4", SMALL),
        pytest.param("stone_limit=4", "standard", marks=pytest.mark.slow),
        pytest.param("adjacent_across_village=true", "standard", marks=pytest.mark.slow),
    ],
)
def test_a_fifth_adjacent_place_is_shown(rule, board):
    scenario = prove("four-adjacent-places", "--rule", rule, "--board", board)["scenario"]
    assert len(scenario["expect"]["choices"]["move1"]) == 5


@pytest.mark.slow
def test_a_step_out_of_a_shared_village_cannot_be_retraced():
    record = prove("move2-falls-like-move1", "--rule", "village_holds_one=true")
    assert "move2 falls" in record["detail"]


def test_a_family_with_no_counterexample_proves_nothing():
    assert (
        prove(mine('method = "falling"\nlength = 2', ""), "--board", SMALL)["status"] == "undecided"
    )


def test_unequal_seats_are_found():
    Path("lopsided.toml").write_text(SMALL.read_text().replace("[190, 100]", "[175, 100]"))
    assert prove("seats-equivalent", "--board", SMALL)["status"] == "proved"
    assert prove("seats-equivalent", "--board", "lopsided.toml")["status"] == "refuted"


@pytest.mark.parametrize(
    ("rule", "occasion"),
    [
        (rule, occasion)
        for rule in FORMULAS
        for occasion in FORMULAS[rule]
        if "position" in FORMULAS[rule] and occasion != "position" and rule != "stone-island"
        if rule not in ("stone-spacing", "one-winner")
    ]
    + [("plank-reserve", "pick"), ("move-occupied", "step"), ("remove-in-use", "take")],
)
def test_the_induction_fails_when_a_guard_is_dropped(monkeypatch, rule, occasion):
    monkeypatch.setitem(FORMULAS[rule], occasion, lambda *_: ())
    # The reference would rightly refuse to replay the counterexample.
    monkeypatch.setattr("rdsolve.prover.witness.after_replay", lambda _: {})
    card = {"put": "stone1", "take": "remove", "step": "move1"}.get(occasion, "plank1")
    claim = mine(f'cards = "{card}"\nclaim = "after(legal)"')
    rules = {
        "stone_supply": 5,
        "village_limit": 1,
        "reserve_colours": 2 - (rule == "reserve-colours"),
    }
    assert [r.status for r in rdsolve.prove(claim, board=SMALL, rules=rules)] == ["refuted"]


def test_order_would_matter_if_dragons_cancelled_dragons(monkeypatch):
    def cancelled(colour, card, shown, forfeited):
        return any_of(cards.dragons_on(colour, shown, forfeited))

    monkeypatch.setattr(cards, "cancelled", cancelled)
    assert [result.status for result in rdsolve.prove("cancelling-ignores-order")] == ["refuted"]


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ('claim = "all(load(i) <= stone_limit for i in islands)"', "proved"),
        ('claim = "all(load(i) < 3 for i in islands)"', "refuted"),
        ("claim = \"implies(lies('Pink1', '2-1'), stone(1) and stone('2'))\"", "proved"),
        (
            'claim = "count(load(i) > 0 for i in islands) <= count(stone(i) for i in islands)"',
            "proved",
        ),
        (
            'claim = "count(used(s) for s in spans) + 1 > count(stone(i) for i in islands)"',
            "refuted",
        ),
        ("claim = \"all(goal(c) != c and c in ['pink', 'black'] for c in colours)\"", "proved"),
        ('cards = "plank2"\nclaim = "planks_laid <= 1"', "refuted"),
        ('cards = "remove"\nclaim = "planks_taken + stones_taken <= 1"', "proved"),
        ('given = "stone(1) and not stone(1)"\nclaim = "False"', "undecided"),
        ('claim = "all(False for p in planks if size(p) > 9)"', "undecided"),
        ('at_start = true\ngiven = "stone(1)"\nclaim = "stone(1)"', "refuted"),
    ],
)
def test_a_users_own_claims(text, status):
    record = prove(mine(text), "--board", SMALL)
    assert record["status"] == status
    assert ("vacuous" in record["detail"]) == (status == "undecided")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "there is no claim"),
        ('claims = "legal"', 'did you mean "claim"'),
        ("claim = 3", "must be a list"),
        ("claim = [3]", "must be an expression"),
        ('claim = "all(("', "can't read"),
        ('claim = "all(lode(i) < 3 for i in islands)"', 'did you mean "load"'),
        ('claim = "stone(i)"', "i is not known"),
        ('claim = "stone(1, 2)"', "stone takes 1"),
        ('claim = "stone(99)"', "99"),
        ("claim = \"stone('pink')\"", "is a village"),
        ('claim = "load(1)"', "true or false"),
        ('claim = "stone(1) < 2"', "a number is needed"),
        ('claim = "all(planks)"', "write a loop"),
        ('claim = "all(stone(i) for i in 3)"', "list"),
        ('claim = "after(legal)"', "is about an action"),
        ('claim = "load(1) * 2 < 2"', "a claim has only"),
        ("claim = \"__import__('os').getpid()\"", "a claim has only"),
        (f'claim = "{"not " * 100}legal"', "nested"),
        ('cards = "fly"\nclaim = "legal"', "can't be"),
        ('method = "magic"', "can't be"),
        ('method = "solo-length"', "needs the key length"),
        ('claim = []\ngiven = "legal"', "there is no claim"),
        ("claim = \"shows('pink', 'fly')\"", "no card"),
        ("cards = 'jump'\nclaim = \"card != 'dragon'\"", 'did you mean "dragon-COLOUR"'),
        ("cards = 'jump'\nclaim = \"card != 'move3'\"", 'there is no card "move3"'),
        ("claim = \"goal('pink') == 'blak'\"", '"black"'),
        ('claim = "slot < 3"', "add a [games] table"),
        ('claim = "legal"\nslots = 3', "under [games]"),
        ('claim = "legal"\nsometimes = "legal"', "without [games]"),
        ('claim = "legal"\ngames = { players = 2 }', "either slots or turns"),
        ('claim = "legal"\ngames = { slots = 2 }', "either players or from"),
        ('claim = "legal"\ngames = { slots = 0, players = 1 }', "games.slots"),
        ('claim = "legal"\ngames = { slots = 1, players = 7 }', "games.players"),
        ('claim = "legal"\ngames = { slots = 1, players = [] }', "names nobody"),
        ('claim = "legal"\ngames = { slots = 1, players = [1, "pink"] }', "either numbers"),
        ('claim = "legal"\ngames = { slots = 1, players = ["pinc"] }', '"pink"'),
        ('claim = "legal"\ngames = { slots = 1, from = "nowhere.toml" }', "games.from"),
        ('claim = "legal"\nshow = "all"\ngames = { slots = 1, players = 1 }', "no meaning"),
        ("cards = 'all'\nclaim = \"not won('pink')\"", "inside after"),
        ("cards = 'all'\nclaim = \"without('pink', falls)\"", "changes only the slot"),
    ],
)
def test_a_malformed_claim_is_bad_input(text, cause):
    result = cli("prove", mine(text), "--board", SMALL)
    assert result.code == 2
    assert "mine.toml" in result.err
    assert cause in result.err


def test_a_near_miss_is_named():
    assert 'did you mean "stones-conserved"' in cli("prove", "stone-conserved").err


def test_the_time_limit_is_for_all_the_claims():
    result = cli("prove", "--time-limit", 0.2, "--json")
    assert result.code == 3
    assert len(result.json["results"]) == len(cli("prove", "--list", "--json").json["theorems"])
    assert result.json["results"][-1]["status"] == "undecided"


def test_only_a_named_false_claim_fails_the_run(monkeypatch):
    quick = claims(["supply-never-binds", "sixty-degree-symmetry"])
    monkeypatch.setattr("rdsolve.prover.theorems.claims", lambda *_: quick)
    assert cli("prove").code == 0
    assert cli("prove", "--rule", "stone_supply=2").code == 1


def test_a_counterexample_never_replaces_a_users_file():
    claim = mine('claim = "not stone(1)"')
    before = Path(claim).read_text()
    result = cli("prove", claim, "--board", SMALL, "--out", ".")
    assert (result.code, Path(claim).read_text()) == (1, before)
    assert "add --force" in result.err


def test_the_manual():
    manual = (ROOT / "docs" / "proofs.md").read_text("utf-8")
    pages = "".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
    assert [claim.name for claim in claims() if f"`{claim.name}`" not in pages] == []
    words = [*vocabulary.NAMES, *vocabulary.FUNCTIONS, *vocabulary.SUPPOSITIONS]
    rules = rdsolve.new_puzzle().position.rules
    assert [w for w in words if not re.search(rf"`{w}\b", manual) and not hasattr(rules, w)] == []
    examples = re.findall(r"^```toml\n(.*?)^```", manual, re.DOTALL | re.MULTILINE)
    Path("mine.toml").write_text(examples[0])
    assert "1 plank and 1 stone" in prove("mine.toml")["detail"]
    shipped = {Path(claim.source).read_text("utf-8") for claim in claims()}
    assert len(shipped.intersection(examples)) >= 4
