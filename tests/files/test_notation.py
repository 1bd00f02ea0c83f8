import pytest
from hypothesis import given, strategies as st

from rdsolve.errors import InputError
from rdsolve.files.boards import standard_board
from rdsolve.files.notation import parse_action, parse_full_action
from rdsolve.model.actions import Action
from rdsolve.rules import effects
from tests.strategies import legal_position, rngs

BOARD = standard_board()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("  STONE2   012 17 ", "stone2 12 17"),
        ("stone2 12 None", "stone2 12 none"),
        ("plank1 Red3 19 - RED", "plank1 red3 red-19"),
        ("plank2 red3 red\u201319 red4 20 \u2014 19", "plank2 red3 red-19 red4 19-20"),
        ("plank2 red1 lost none", "plank2 red1 lost none"),
        ("Dragon - Blue", "dragon-blue"),
        ("remove\u00a012", "remove 12"),
        ("move2 green", "move2 green"),
        ("jump FALLS", "jump falls"),
        ("move1 canceled", "move1 cancelled"),
        ("Wait", "wait"),
        ("?", "?"),
    ],
)
def test_actions_are_read_as_meant(typed, meant):
    assert str(parse_action(typed, BOARD)) == meant


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("", "empty"),
        ("jmp red1 red2", 'did you mean "jump"'),
        ("stone1 99", "no island 99"),
        ("stone1 1 2", "takes one island"),
        ("stone2 1", "takes two islands"),
        ("stone1 falls", "takes one island"),
        ("plank1 pink9 1-2", "sizes run from 1 to 6"),
        ("plank1 pnik1 1-2", 'did you mean "pink"'),
        ("plank1 pink1", "a plank and its span"),
        ("plank1 pink1 1-2-3", "not a span"),
        ("move1 none", "takes one plank or village"),
        ("jump red1", "jumped over"),
        ("dragon-red 1", "no choices"),
        ("dragon-mauve", "no colour"),
        ("stone1 " + "9" * 5000, "no island"),
    ],
)
def test_a_malformed_action_says_why(typed, complaint):
    with pytest.raises(InputError, match=complaint):
        parse_action(typed, BOARD)


def test_a_full_action_leaves_nothing_open():
    with pytest.raises(InputError, match="leaves its choices open"):
        parse_full_action("move1", BOARD)


@given(rngs)
def test_every_legal_action_reads_back(rng):
    position, hero = legal_position(rng)
    for card in position.player(hero).hand:
        for action in effects.card_actions(position, hero, card):
            assert parse_action(str(action), position.board) == action
            assert Action(str(action)) == action


@pytest.mark.parametrize("text", ["stone1 1 2", "swim 6", "plank1 6 1-2", "plank1 red1 1", " "])
def test_an_action_made_from_malformed_notation_is_refused(text):
    with pytest.raises(InputError, match="such as"):
        Action(text)


WORDS = "stone1 stone2 plank1 plank2 remove move2 jump red red3 1 1-2 - none lost falls ² ٣ ,"


@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=5))
def test_any_words_are_refused_or_read_back(words):
    try:
        action = parse_action(" ".join(words), BOARD)
    except InputError:
        return
    assert parse_action(str(action), BOARD) == action
