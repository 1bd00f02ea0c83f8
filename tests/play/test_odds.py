"""The odds of a turn, against recorded values and against whole matrices from plain minimax."""

import json
import random
from dataclasses import replace
from fractions import Fraction
from itertools import count, islice, product

import pytest

import rdsolve
from rdsolve.model.actions import ANY, WAIT, Action
from rdsolve.play.odds import odds, secret_opponents
from rdsolve.play.secret_cards import SecretCards, in_secret
from rdsolve.questions.budget import Budget
from rdsolve.questions.goals import WIN, Goal
from rdsolve.rules import legality, programs
from tests import strategies
from tests.cli.running import ROOT, cli
from tests.duels import small_duel
from tests.minimax import Minimax, TooLargeError

CASES = ROOT / "tests" / "cases"
GUESS = """
hero = "pink"
slot = 3
stones = [22]
planks = ["pink6 black-22"]
[players.pink]
pawn = "pink6"
hand = ["move1", "stone1", "stone2"]
[players.black]
"""


def written_out(position, colour, ahead=None):
    """A player with each of its programs written in, found by trying every card in every slot."""
    ahead = int(position.has_resolved(colour)) if ahead is None else ahead
    if ahead == position.slots_within(1):
        yield position.player(colour)
        return
    options = [position]
    if position.player(colour).entry(ahead) == ANY:
        tried = (
            position.with_entry(colour, ahead, Action(c)) for c in position.player(colour).hand
        )
        options = [each for each in tried if not any(programs.program_violations(each, colour))]
    for each in options or [position.with_entry(colour, ahead, WAIT)]:
        yield from written_out(each, colour, ahead + 1)


def by_program(position, colour):
    slots = range(position.has_resolved(colour), position.slots_within(1))
    return {
        " ".join(player.entry(k).card for k in slots).replace("wait", "").strip(): player
        for player in written_out(position, colour)
    }


def whole_matrix(moment, rival):
    position, minimax = moment.position, Minimax(4_000)
    own, theirs = by_program(position, moment.hero), by_program(position, rival)
    return {
        (row, column): minimax.wins(
            moment._replace(position=position.with_player(own[row]).with_player(theirs[column])),
            position.slots_within(1),
        )
        for row, column in product(own, theirs)
    }


def guarantees(found, matrix):
    """The least that the hero's mix gets, and the most that the other allows."""

    def name(each):
        return " ".join(each.program).replace("wait", "").strip()

    assert sum(e.weight for e in found.programs) == sum(e.weight for e in found.defences) == 1
    rows, columns = zip(*matrix, strict=True)
    return (
        min(sum(e.weight * matrix[name(e), column] for e in found.programs) for column in columns),
        max(sum(e.weight * matrix[row, name(e)] for e in found.defences) for row in rows),
    )


def small_questions(kind):
    for seed in count():
        rng = random.Random(seed)
        position, hero = small_duel(rng, slots=2 + (seed % 5 == 4), cards=4)
        position = strategies.with_other_rules(rng, position)
        rival, *others = (colour for colour in position.colours if colour != hero)
        for colour in others:
            moment = in_secret(position, hero)
            position = position.with_player(rng.choice([*written_out(moment.position, colour)]))
        if kind == "survive":
            hero, rival = rival, hero
        goal = {
            "win": WIN,
            "survive": Goal(survive=position.slots_within(1)),
            "fell": Goal(fell=(rival,)),
            "help": Goal(help=True),
        }[kind]
        moment = in_secret(position, hero, goal)
        waits = WAIT in position.player(hero).program
        if not (waits or position.winner or legality.position_violations(position)) and (
            secret_opponents(moment) == [rival]
        ):
            yield position, moment, rival


def compare_with_matrices(kind, mixed, pure):
    """Mixed values are rare, so those are sought out."""
    for position, moment, rival in islice(small_questions(kind), 20_000):
        found = odds(position, moment.hero, moment.goal)
        if not (mixed if 0 < found.value < 1 else pure):
            continue
        try:
            matrix = whole_matrix(moment, rival)
        except TooLargeError:
            continue
        if kind == "help":
            assert found.value == any(matrix.values()) == guarantees(found, matrix)[1]
        else:
            assert guarantees(found, matrix) == (found.value, found.value)
        mixed, pure = (mixed - 1, pure) if 0 < found.value < 1 else (mixed, pure - 1)
        if not (mixed or pure):
            return
    raise AssertionError("too few questions")


@pytest.mark.parametrize("kind", ["win", "survive", "fell", "help"])
def test_both_mixes_hold_against_the_whole_matrix(kind):
    compare_with_matrices(kind, 0, 4)


@pytest.mark.parametrize(
    "hand", [["dragon-pink", "remove", "jump"], ["dragon-pink", "remove", "stone1"]]
)
def test_a_guessing_games_mixes_hold_against_the_whole_matrix(hand):
    puzzle = rdsolve.puzzle_from_text(
        f"""
        hero = "pink"
        slot = 3
        stones = [17, 22]
        planks = ["pink6 black-22", "pink2 17-22"]
        players.pink = {{ pawn = "pink2", hand = ["move1", "move2", "jump", "dragon-black"] }}
        players.black.hand = {json.dumps(hand)}
        """
    )
    found = rdsolve.odds(puzzle)
    matrix = whole_matrix(in_secret(puzzle.position, "pink"), "black")
    assert guarantees(found, matrix) == (found.value, found.value)
    assert 0 < found.value < 1


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["win", "survive", "fell", "help"])
def test_both_mixes_hold_against_many_more_matrices(kind):
    compare_with_matrices(kind, 0 if kind == "help" else 5, 60)


def test_the_recorded_values():
    verdicts = rdsolve.verify(CASES / "odds")
    assert [verdict.status for verdict in verdicts] == ["passed"] * 24


@pytest.mark.parametrize("dragons", [0, 1, 2])
def test_the_tree_of_drafts_holds_each_program_once(dragons):
    def leaves(draft):
        if draft.is_whole:
            return [hand.program(draft)]
        return [leaf for branch in hand.branches(draft) for leaf in leaves(branch)]

    start = rdsolve.new_puzzle(3).position
    start = replace(start, rules=replace(start.rules, dragons_per_turn=dragons, slots=3))
    for cards in (start.player("pink").hand, ("jump", "dragon-blue", "dragon-red")):
        position = in_secret(start.with_changed("pink", hand=cards), "pink").position
        hand = SecretCards(position, "pink")
        assert sorted(map(" ".join, leaves(hand.blank))) == sorted(by_program(position, "pink"))


def test_the_words_and_the_data():
    said = cli("odds", "-", stdin=GUESS)
    assert said.code == 0
    assert "pink wins this turn twice in 3 (66.7%). The odds are exactly 2/3." in said.out
    assert "Play one of these 3 programs, picked at random:" in said.out
    assert "which puts its dragon in a random slot" in said.out
    assert "turned face up" in said.out
    data = cli("odds", "-", "--json", stdin=GUESS).json
    assert [data[key] for key in ("status", "value", "low", "high")] == ["exact", *["2/3"] * 3]
    assert [each["weight"] for each in data["programs"] + data["defences"]] == ["1/3"] * 6


def test_a_wait_is_secret_and_a_named_card_is_not():
    def value(program):
        text = f"{GUESS}program = {json.dumps(program)}"
        return rdsolve.odds(rdsolve.puzzle_from_text(text)).value

    assert value(["wait", "wait", "wait"]) == Fraction(2, 3)
    assert value(["stone1", "wait", "?"]) == value(["stone1", "dragon-pink", "jump"]) == 1


def test_survive_gives_the_other_sides_odds():
    data = cli("odds", "-", "--as", "black", "--json", stdin=GUESS + "[goal]\nsurvive = 3").json
    assert data["value"] == "1/3"


def test_several_secret_opponents_are_refused():
    said = cli("odds", "-", stdin=GUESS + "[players.red]")
    assert (said.code, "black and red" in said.err, "advise" in said.err) == (2, True, True)


def test_a_limit_leaves_proven_bounds():
    puzzle = rdsolve.load_puzzle(CASES / "open" / "open-118.toml")
    found = odds(puzzle.position, puzzle.hero, budget=Budget(nodes=1_000_000))
    assert (found.status, found.value, bool(found)) == ("undecided", None, False)
    assert 0 < found.low < Fraction(19, 36) < found.high < 1
    said = cli("odds", "-", "--time-limit", 0, "--json", stdin=GUESS)
    assert (said.code, said.json["low"], said.json["high"]) == (3, "0", "1")


@pytest.mark.parametrize(
    ("written", "code", "words"),
    [
        ('"4/6"', 0, "passed"),
        ('"1/2"', 1, "odds: expected 1/2, but they are 2/3"),
        ("0", 1, "odds: expected 0, but they are 2/3"),
        ("0.67", 2, 'such as "2/3"'),
        ('"3/2"', 2, "from 0 to 1"),
        ('"1/0"', 2, "from 0 to 1"),
    ],
)
def test_expect_odds(written, code, words):
    said = cli("verify", "-", stdin=f"{GUESS}[expect]\nodds = {written}")
    assert (said.code, words in said.out + said.err) == (code, True)
