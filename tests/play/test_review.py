import doctest
import random
import tomllib
from dataclasses import replace

import pytest

import rdsolve
from rdsolve.model.actions import ANY, Action
from rdsolve.play import forced_play, review
from rdsolve.questions.duel import Moment
from rdsolve.questions.goals import WIN, Goal
from tests import strategies
from tests.cli.running import ROOT, cli
from tests.minimax import Minimax

RACE = """
hero = "pink"
slot = 4
stones = [6, 11, 17, 22]
planks = ["pink6 pink-6", "pink2 6-11", "pink4 11-17", "pink3 17-22", "black6 black-22"]
"""


def race(pink, black, pawn="black6"):
    return f"""{RACE}
    players.pink = {{ pawn = "{pawn}", played = ["stone1", "stone2", "jump"], program = {pink} }}
    players.black = {{ program = {black} }}
    """


def proven(written, *options):
    result = cli("review", "-", "--json", *options, stdin=written)
    assert result.code == 0, result.err
    return [each for each in result.json["moments"] if each["proven"]]


def facts(moments):
    return [(m["turn"], m["slot"], m["colour"], m["kind"], m["played"]) for m in moments]


def test_a_program_that_misses_a_forced_win():
    (moment,) = proven(race(["move1", "plank1 pink1 lost"], ["dragon-pink", "stone1 1"]))
    assert facts([moment]) == [(1, 4, "pink", "missed-win", ["move1", "plank1"])]
    assert (sorted(moment["better"]), moment["length"]) == (["move1", "move2"], 2)


def test_a_choice_that_misses_a_forced_win():
    (moment,) = proven(race(["move1 pink3", "move2"], ["stone1 1", "dragon-pink"]), "--as", "pink")
    assert facts([moment]) == [(1, 4, "pink", "missed-win", ["move1 pink3"])]
    assert (moment["better"], moment["length"]) == (["move1 black"], 1)


def test_a_slip_is_no_moment_if_its_player_wins_anyway():
    assert (
        proven(
            race(["plank1 pink1 lost", "move1 black"], ["stone1 1", "stone2 2 3"]), "--as", "pink"
        )
        == []
    )


@pytest.mark.parametrize("black", [["stone1 1", "stone2 2 3"], ["stone1 1", "wait"]])
def test_a_missed_defence(black):
    written = 'first = "black"' + race(["plank1 pink1 lost", "move2 black6 black"], black, "pink3")
    (moment,) = rdsolve.review(rdsolve.puzzle_from_text(written), colour="black").moments
    assert (moment.kind, moment.decision, moment.slot) == ("missed-defence", "program", 4)
    assert (moment.played, moment.better[0]) == (tuple(e.split()[0] for e in black), "remove")


def test_the_manuals_example():
    manual = (ROOT / "docs/games.md").read_text("utf-8")
    shown = manual.partition("$ rdsolve review sample-game\n")[2].partition("```")[0]
    printed = cli("review", "sample-game").out
    assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


def small_game(seed):
    """A race over one bridge, with so few cards that plain minimax can judge it."""
    rng = random.Random(seed)
    colours = ["pink", "black", "red"][: rng.choice([2, 2, 2, 3])]
    places = rng.sample(["pink6", "pink2", "pink4", "pink3", "black6"], 3)
    players = {}
    for colour, other, pawn in zip(colours, ["black", "pink", "pink"], places, strict=False):
        hand = ["move1", *rng.sample(["move2", "jump", "remove", f"dragon-{other}"], 2)]
        players[colour] = {"pawn": pawn, "reserve": [], "hand": hand}
    data = tomllib.loads(RACE) | {"slot": 1, "players": players, "first": rng.choice(colours)}
    position = rdsolve.puzzle_from_dict(data, rules={"slots": 2}).position
    state = rdsolve.GameState(strategies.with_other_rules(rng, position))
    views, policy = [], rdsolve.policy("random", seed)
    while state.player and state.turn <= 2:
        views.append((state.turn, state.player, state.stage, state.view(state.player)))
        state.play(policy)
    return state, views


def holds(position, colour, kind, slots, play=(), is_choice=False):
    goal = WIN if kind == "missed-win" else Goal(survive=slots)
    moment, entries = Moment.opening(position, colour, goal), list(map(Action, play))
    for ahead, entry in zip(moment.ahead, entries, strict=False):
        moment = moment.with_card(ahead, entry.card)
    return Minimax().wins(moment.play(entries[0])[1] if is_choice else moment, slots)


def secret(view):
    return replace(view, players=tuple(replace(player, then=ANY) for player in view.players))


@pytest.fixture(scope="module")
def small_reviews():
    games = map(small_game, range(40))
    return [(state, views, rdsolve.review(state).moments) for state, views in games]


def test_plain_minimax_agrees_with_every_proven_moment(small_reviews):
    seen = set()
    for moment in (m for _, _, moments in small_reviews for m in moments if m.proven):
        asked, is_choice = (
            (moment.position, moment.colour, moment.kind),
            moment.decision == "choice",
        )
        assert holds(*asked, moment.length, moment.better, is_choice)
        slots = moment.position.slots_within(moment.position.turns_spanned(moment.length))
        assert not holds(*asked, slots, moment.played, is_choice)
        seen.add((moment.kind, moment.decision))
    assert len(seen) == 4


def test_a_forced_win_that_comes_to_nothing_always_has_its_moment(small_reviews):
    count = 0
    for state, views, moments in small_reviews:
        missed = {(m.turn, m.colour) for m in moments if m.kind == "missed-win"}
        for turn, colour, stage, view in views:
            is_won = (state.winner, state.turn) == (colour, turn)
            is_whole = state.turn > turn or stage == "program"
            if (
                is_whole
                and not is_won
                and holds(secret(view), colour, "missed-win", view.slots_within(1))
            ):
                assert (turn, colour) in missed
                count += 1
    assert count > 5


def test_nothing_is_judged_with_hindsight(small_reviews):
    for _, views, moments in small_reviews:
        seen = {
            (turn, colour, secret(view).with_program(colour, ())) for turn, colour, _, view in views
        }
        for moment in moments:
            assert (
                moment.turn,
                moment.colour,
                moment.position.with_program(moment.colour, ()),
            ) in seen


def test_cards_that_were_never_shown_are_not_held_against_a_player():
    """The record ends with pink's plank2, which does badly if its other cards are by habit."""
    found = rdsolve.review(ROOT / "tests" / "play" / "positions" / "second-turn.txt", colour="pink")
    assert (found.turns, found.moments) == (2, ())


def test_an_estimate_is_never_called_proven(small_reviews):
    moments = [moment for _, _, moments in small_reviews for moment in moments]
    assert {moment.proven for moment in moments} == {True, False}
    for moment in moments:
        assert moment.proven == (moment.chances is None and moment.odds is None)
        assert ("sampled" in moment.text) == bool(moment.chances)
        assert not moment.chances or moment.chances[1].value - moment.chances[0].value > 0.24


@pytest.mark.parametrize(
    ("program", "odds"),
    [
        (["stone1 1", "stone2 2 3"], [{"played": "0", "better": "1/2"}]),
        (["move1", "stone1 1"], []),
    ],
)
def test_a_program_is_judged_by_the_exact_odds_and_not_by_its_luck(program, odds):
    written = f"""{RACE}
    [players.pink]
    pawn = "black6"
    hand = ["move1", "stone1", "stone2"]
    program = {[*program, "stone1 4"]}
    [players.black]
    pawn = "pink4"
    hand = ["move1", "move2", "dragon-pink"]
    program = ["dragon-pink", "move2 pink2 pink6", "move1 pink"]
    """
    moments = cli("review", "-", "--json", "--as", "pink", stdin=written).json["moments"]
    assert [(m["odds"], m["proven"]) for m in moments if m["odds"]] == [(o, False) for o in odds]


def test_a_limit_is_undecided_and_never_a_clean_game(monkeypatch):
    result = cli("review", "sample-game", "--time-limit", 0)
    assert (result.code, "Undecided" in result.out, "No missed" in result.out) == (3, True, False)
    monkeypatch.setattr(forced_play.ForcedPlay, "_verdict", lambda *_: None)
    monkeypatch.setattr(review, "lost_chances", lambda *_: None)
    monkeypatch.setattr(review, "lost_odds", lambda *_: None)
    result = cli("review", "sample-game")
    assert (result.code, "No missed" in result.out) == (3, False)
    assert "Not settled: turn 1, slot 1: whether pink's program missed a forced win." in result.out


def test_the_same_game_gives_the_same_review_in_any_form(tmp_path):
    path = tmp_path / "game.txt"
    game = rdsolve.play_game(small_game(30)[0].start, "random", seed=30, record=path)
    found = rdsolve.review(game)
    assert found == rdsolve.review(path)
    assert (found.status, found.winner, found.turns) == ("done", game.winner, game.turns)
    own = tuple(moment for moment in found.moments if moment.colour == "black")
    assert 0 < len(own) < len(found.moments)
    assert {moment.proven for moment in found.moments} == {True, False}
    assert rdsolve.review(rdsolve.load_puzzle(path), colour="Black").moments == own


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("pink stone1 1\npink move1 black", "line 2: .*move-adjacent"),
        ('players.pink.program = ["stone1"]', "leaves its choices open"),
        ("players: pink\nrules: stone_placement = water", "review does not apply to stone_pl"),
        ("players.pink = {}\ngoal.stones = [1]", "review does not apply to the goal stones"),
    ],
)
def test_what_cannot_be_reviewed_is_refused(written, message):
    assert cli("review", "-", stdin=written).code == 2
    with pytest.raises(rdsolve.RdsolveError, match=message):
        rdsolve.review(rdsolve.puzzle_from_text(written))
