"""Claims about a slot and about games, against the reference playing every game."""

import random
from itertools import product
from pathlib import Path

import pytest

import rdsolve
from rdsolve.files.writing import position_to_toml
from rdsolve.model.actions import WAIT, Action
from rdsolve.model.pieces import Plank
from rdsolve.prover.language import Expression
from rdsolve.rules import programs, turns
from tests.cli.running import cli
from tests.duels import small_duel
from tests.minimax import TooLargeError
from tests.prover.claiming import EIGHT_VILLAGES, SMALL, mine, prove
from tests.strategies import with_other_rules

pytestmark = pytest.mark.usefixtures("elsewhere")

EVENTS = {
    "after(any(won(c) for c in colours))": lambda s: s.after.winner,
    "falls and any(stands_on(p) for p in planks)": lambda s: (
        s.action.outcome == "falls" and isinstance(s.before.player(s.colour).pawn, Plank)
    ),
    "card == 'move2' and any(acts(c) and cancelled(c) and not first(c) for c in colours)": (
        lambda s: str(s.action) == "move2 cancelled" and s.before.first != s.colour
    ),
    "card == 'jump' and not falls and not any(acts(c) and cancelled(c) for c in colours)": (
        lambda s: s.action.card == "jump" and s.action.parts
    ),
    "after(count(on_board(p) for p in planks)) - count(on_board(p) for p in planks) == -1": (
        lambda s: len(s.after.planks) < len(s.before.planks)
    ),
    "planks_laid == 2 and turn == 1": lambda s: (
        len(s.after.planks) == len(s.before.planks) + 2 and s.turn == 1
    ),
}


class Played:
    def __init__(self, step, turn):
        self.colour, self.action, self.turn = step.colour, step.action, turn
        self.before, self.after = step.before, step.after


def slot_openings(position):
    """Each way for the players who have yet to resolve to show their cards."""
    waiting = position.order[position.resolved :]
    for cards in product(*(programs.playable_cards(position, c) or ["wait"] for c in waiting)):
        shown = position
        for colour, card in zip(waiting, cards, strict=True):
            if not position.player(colour).entry().names_card:
                shown = shown.with_entry(colour, 0, Action(card))
        yield shown


def next_steps(position):
    colour = position.next
    entry = position.player(colour).entry()
    kept = entry == WAIT or not (entry.is_open or turns.action_violations(position, colour, entry))
    actions = [entry] if kept else turns.legal_actions(position, colour, entry.card)
    return [turns.resolve(position, action) for action in actions]


def first_slots(start, slots, most=2_500):
    """For each event, the first slot in which some game has it."""
    found, layer = {}, {start}
    for elapsed in range(1, slots + 1):
        layer = {shown for position in layer for shown in slot_openings(position)}
        for _ in range(len(start.players) - (start.resolved if elapsed == 1 else 0)):
            if (most := most - len(layer)) < 0:
                raise TooLargeError
            steps = [step for position in layer for step in next_steps(position)]
            for event, happens in EVENTS.items():
                if any(happens(Played(step, start.turns_spanned(elapsed))) for step in steps):
                    found.setdefault(event, elapsed)
            layer = {step.after for step in steps if not step.after.winner}
    return found


@pytest.mark.parametrize("count", [5, pytest.param(400, marks=pytest.mark.slow)])
def test_games_are_those_of_the_reference(count):
    statuses = []
    for rng in map(random.Random, range(count)):
        position, hero = small_duel(rng, cards=4)
        position = with_other_rules(rng, position)
        if len(position.players) == 1 or position.winner:
            continue
        try:
            truth = first_slots(position, 2)
        except TooLargeError:
            continue
        Path("start.toml").write_text(position_to_toml(position, hero))
        for event in EVENTS:
            claim = mine(f'claim = "not ({event})"\ngames = {{ slots = 2, from = "start.toml" }}')
            (result,) = rdsolve.prove(claim)
            statuses.append(result.status)
            assert (result.status == "refuted") == (event in truth), event
            if event in truth:
                steps = rdsolve.replay(rdsolve.puzzle_from_dict(result.scenario)).steps
                earlier = steps[: len(result.game) - 1]
                assert 1 + sum(not step.after.resolved for step in earlier) == truth[event]
    assert min(statuses.count("proved"), statuses.count("refuted")) >= count // 2


def about(claim, players, slots, *more):
    games = f"[games]\nplayers = {players}\nslots = {slots}"
    return prove(mine("\n".join([f'claim = "{claim}"', *more, games])), "--board", SMALL)


FALL = "not (falls and any(stands_on(p) for p in planks))"


@pytest.mark.parametrize(
    ("players", "slots", "more", "status"),
    [
        (1, 3, "", "proved"),
        (1, 4, "", "refuted"),
        (2, 2, "", "proved"),
        ([1, 2], 3, "", "refuted"),
        (["black"], 3, "", "proved"),
        (3, 3, "", "undecided"),
        (1, 4, "given = \"card != 'jump'\"", "proved"),
        (1, 4, 'cards = ["move1", "move2"]', "proved"),
        (1, 4, 'given = "False"', "undecided"),
        (1, 3, "sometimes = 'any(stands_on(p) for p in planks)'", "proved"),
        (1, 2, "sometimes = 'any(stands_on(p) for p in planks)'", "refuted"),
    ],
)
def test_a_fall_from_a_plank(players, slots, more, status):
    record = about(FALL, players, slots, more)
    assert record["status"] == status
    assert f"up to {slots} slots" in record["scope"]


def test_a_counterexample_shows_the_step_that_fails():
    record = about(FALL, ["pink"], 4)
    assert record["game"][3:] == ["turn 1, slot 4: pink jump falls"]
    assert "turn 1, slot 4: pink jump falls" in cli("replay", record["counterexample"]).out


def test_a_position_is_tested_after_the_last_step_too():
    assert about("not any(stone(i) for i in islands)", 1, 1)["status"] == "refuted"


def test_a_condition_that_no_game_meets():
    assert "vacuous" in about("implies(planks_laid > 0, False)", 1, 1)["detail"]


def test_the_first_player_moves_on_and_cards_come_back():
    claim = "not (turn == 2 and slot == 1 and elapsed == 2 and first('black') and card == 'jump')"
    games = f'claim = "{claim}"\ngiven = "card == \'jump\'"\ngames = {{ players = 2, turns = 2 }}'
    assert len(prove(mine(games), "--board", SMALL, "--rule", "slots=1")["game"]) == 3


@pytest.mark.parametrize(
    "claim",
    [
        "not first('black')",
        "not first('pink')",
        "not (load(1) > 0 and any(next_to(p) for p in planks))",
        "not (load(3) > 0 and any(next_to(p) for p in planks))",
        "count(next_to(p) for p in planks) < 2",
    ],
)
def test_symmetry_hides_no_start(claim, monkeypatch):
    found = about(claim, 1, 2)
    monkeypatch.setattr(Expression, "is_symmetric", False)
    assert found["status"] == about(claim, 1, 2)["status"] == "refuted"


@pytest.mark.parametrize("moved", [("[110, 100]", "[135, 125]"), ("[190, 100]", "[165, 125]")])
def test_seats_that_differ_are_each_examined(moved):
    """On each board, only one village has an island that the shortest plank reaches."""
    Path("lopsided.toml").write_text(SMALL.read_text().replace(*moved))
    claim = "not any(next_to(p) and size(p) == 1 for p in planks)"
    text = f'claim = "{claim}"\ngames = {{ players = 1, slots = 2 }}'
    assert prove(mine(text), "--board", "lopsided.toml")["status"] == "refuted"


def test_a_file_keeps_its_cards_and_rules():
    Path("start.toml").write_text(
        f'board = "{SMALL.as_posix()}"\nhero = "pink"\nrules.move2_may_stay = true\n'
        'players.pink.program = ["move2"]\nplayers.black.program = ["stone1 4"]'
    )
    games = '\ngames = { slots = 1, from = "start.toml" }'
    assert prove(mine('claim = "not stone(5)"' + games))["status"] == "proved"
    assert prove(mine('claim = "not stays"' + games))["status"] == "refuted"
    assert prove("mine.toml", "--rule", "move2_may_stay=false")["status"] == "proved"


@pytest.mark.parametrize(
    ("text", "rules", "status"),
    [
        ('claim = "count(first(c) and plays(c) for c in colours) == 1"', (), "proved"),
        ('claim = "count(cancelled(c) for c in colours) <= 1"', (), "proved"),
        ("claim = \"not cancelled('pink')\"", (), "refuted"),
        (
            "claim = \"not (shows('pink', 'jump') and first('black') and acts('pink'))\"",
            (),
            "refuted",
        ),
        ("claim = \"not won('pink') or not won('black')\"", (), "proved"),
        ("cards = 'move1'\nclaim = \"not after(won('pink'))\"", (), "refuted"),
        (
            "cards = 'jump'\nclaim = \"all(not cancelled(c) for c in colours if acts(c))\"",
            (),
            "proved",
        ),
        ("cards = 'stone1'\nclaim = \"not shows('black', 'plank2')\"", (), "refuted"),
        ("cards = 'remove'\nclaim = \"not after(forfeited('pink'))\"", (), "proved"),
        (
            "cards = 'remove'\nclaim = \"after(forfeited('pink')) == forfeited('pink')\"",
            ("--rule", "remove_loses_turn=true"),
            "refuted",
        ),
        ('claim = "3 - load(1) >= 0 and -load(1) <= 0"', (), "proved"),
        ('claim = "load(1) - load(2) < 3"', (), "refuted"),
        ('claim = "total(load(i) - 1 for i in islands if stone(i)) >= -7"', (), "proved"),
        ('claim = "total(load(i) - 1 for i in islands if stone(i)) > -7"', (), "refuted"),
        ("claim = \"lose_plank == 'any'\"", ("--rule", "lose_plank=any"), "proved"),
    ],
)
def test_slots_and_subtraction(text, rules, status):
    assert prove(mine(text), "--board", SMALL, *rules)["status"] == status


def test_a_forfeit_cancels_a_dragon():
    rule = "--rule", "remove_loses_turn=true"
    record = prove("dragons-are-never-cancelled", "--board", SMALL, *rule)
    assert record["scenario"]["expect"]["after"]["cancelled"]
    assert prove("two-dragons-do-no-more", "--board", EIGHT_VILLAGES, *rule)["status"] == "proved"


def test_two_dragons_need_three_players():
    assert "vacuous" in prove("two-dragons-do-no-more", "--board", SMALL)["detail"]
