import copy
import pickle
import random
from dataclasses import replace

import pytest

import rdsolve
from rdsolve import GameState
from rdsolve.model.actions import Action
from rdsolve.play.policies import POLICIES
from rdsolve.rules import effects
from tests import strategies


def any_game(rng):
    """Under any reading, and now and then from the middle of a slot."""
    position = strategies.with_other_rules(rng, strategies.legal_position(rng)[0])
    if rng.random() < 0.2:
        position = replace(position, resolved=rng.randrange(len(position.players)))
    return GameState(position)


def wander(state, rng, turns=2):
    while state.player and state.turn <= turns:
        yield
        state.push(rng.choice(state.legal_decisions()))


def pushed(state, *decisions):
    for decision in decisions:
        state.push(decision)
    return state


def reachable(state):
    """The whole actions that the card's parts lead to."""
    count = len(state.steps)
    for decision in state.legal_decisions():
        state.push(decision)
        yield from [state.steps[count].action] if len(state.steps) > count else reachable(state)
        state.pop()


@pytest.mark.parametrize("seed", range(24))
def test_the_parts_lead_to_exactly_the_references_actions(seed):
    rng = random.Random(seed)
    state = any_game(rng)
    for _ in wander(state, rng):
        if state.stage == "choose" and not state.action.parts:
            expected = effects.card_actions(state.position, state.player, state.action.card)
            assert sorted(map(str, reachable(state))) == sorted(map(str, expected))


@pytest.mark.parametrize("seed", range(8))
def test_only_a_legal_decision_is_taken(seed):
    rng = random.Random(seed)
    state = any_game(rng)
    words = {"wait", "?", "", "cancelled", "stays", "falls", "none", "pink", "black", "1", "pink1"}
    for _ in wander(state, rng):
        legal, before = state.legal_decisions(), (state.position, state.action)
        words |= set(legal)
        for word in rng.sample(sorted(words), 8):
            if word not in legal:
                with pytest.raises((rdsolve.InputError, rdsolve.IllegalActionError)):
                    state.push(word)
        assert (state.position, state.action) == before


@pytest.mark.parametrize("seed", range(10))
def test_pop_retraces_the_game_and_leaves_a_copy_alone(seed):
    rng = random.Random(seed)
    state = any_game(rng)

    def snapshot(game):
        return game.position, game.steps, game.turn, game.action, game.legal_decisions()

    history = [snapshot(state) for _ in wander(state, rng)]
    end, twins = (
        snapshot(state),
        [state.copy(), copy.copy(state), pickle.loads(pickle.dumps(state))],
    )
    for earlier in reversed(history):
        state.pop()
        assert snapshot(state) == earlier
    assert [snapshot(twin) for twin in twins] == [end] * 3
    with pytest.raises(rdsolve.InputError, match="no decision to take back"):
        state.pop()


class Watched:
    def __init__(self, policy):
        self.policy, self.seen = policy, []

    def program(self, position, colour):
        self.seen.append((position, cards := list(self.policy.program(position, colour))))
        return cards

    def act(self, position, colour):
        self.seen.append((position, action := self.policy.act(position, colour)))
        return action


class Fixed:
    def __init__(self, cards):
        self.cards, self.act = cards, rdsolve.policy("random", 1).act

    def program(self, position, colour):
        return self.cards


@pytest.mark.parametrize("name", POLICIES)
@pytest.mark.parametrize("shown", range(4))
def test_nothing_that_a_player_sees_or_does_depends_on_a_secret_card(name, shown):
    """Two games differ only in pink's cards after so many slots, and look alike until then."""
    cards = ["stone2", "plank2", "move1", "dragon-black", "remove"]
    other = [*cards[:shown], *reversed(cards[shown:])]
    games, later = [], []
    for program in (cards, other):
        state, black = GameState(rdsolve.new_puzzle()), Watched(rdsolve.policy(name, 3))
        seats, views = {"pink": Fixed(program), "black": black}, []
        while state.turn == 1 and (state.stage == "program" or state.position.slot <= shown):
            views.append((state.view("black"), state.view(), state.player, state.legal_decisions()))
            state.play(seats[state.player])
        games.append((views, black.seen))
        later.append(state.view("black"))
    assert games[0] == games[1]
    assert later[0] != later[1]


@pytest.mark.parametrize("seed", range(16))
def test_a_view_holds_its_own_cards_and_only_the_shown_ones_of_others(seed):
    rng = random.Random(seed)
    state = any_game(rng)
    for _ in wander(state, rng):
        for viewer in (*state.position.colours, None):
            for true, seen in zip(state.position.players, state.view(viewer).players, strict=True):
                shown = state.stage == "choose" or state.position.has_resolved(true.colour)
                assert seen.program == true.program[: None if true.colour == viewer else shown]


def test_a_win_that_ends_a_slot_does_not_show_the_next():
    puzzle = rdsolve.puzzle_from_text(
        'hero = "pink"\nfirst = "black"\nslot = 4\nstones = [22]\nplanks = ["pink6 black-22"]\n'
        'players = { pink.pawn = "pink6", black = {} }'
    )
    state = GameState(puzzle)
    cards = {"pink": ["move1", "jump"], "black": ["stone1", "remove"]}
    while state.stage == "program":
        state.play(Fixed(cards[state.player]))
    pushed(state, "1", "black")
    assert (state.winner, state.player, state.stage, state.turn) == ("pink", None, "over", 1)
    assert state.view("pink").player("black").program == ()
    with pytest.raises(rdsolve.GameOverError, match="pink has won"):
        state.push("jump")


@pytest.mark.parametrize(
    ("card", "decision", "rule"),
    [
        ("jump", "pink3", "jump-over"),
        ("jump", "black4", "jump-landing"),
        ("move2", "black4", "move-occupied"),
        ("move2", "pink6", "compulsory"),
        ("stone2", "6", "stone-spacing"),
        ("plank2", "pink1 1-22", "plank-support"),
    ],
)
def test_an_illegal_first_part_names_its_rule(card, decision, rule):
    puzzle = rdsolve.puzzle_from_text(
        'hero = "pink"\nslot = 5\nstones = [1, 6, 11, 17]\n'
        'planks = ["pink2 6-11", "black4 11-17", "pink6 pink-6"]\n'
        "rules = { u_turn = false, village_holds_one = true }\n"
        'players = { pink.pawn = "pink2", black.pawn = "black4", blue.pawn = "pink" }'
    )
    state = GameState(puzzle)
    while state.stage == "program":
        state.push(card if state.player == "pink" else "stone1")
    with pytest.raises(rdsolve.IllegalActionError) as caught:
        state.push(decision)
    assert caught.value.violations[0].rule == rule


def test_free_stones_are_pushed_and_played_without_being_listed():
    puzzle = rdsolve.new_puzzle(1, rules={"stone_placement": "water", "slots": 1})
    state = pushed(GameState(puzzle), "stone2", "120, 185", Action("stone2 120,185 200,190"))
    assert state.position.stones == ("120,185", "200,190")
    assert rdsolve.play_game(puzzle, "random", max_turns=12).steps[-1].after.stones
    with pytest.raises(rdsolve.UnsupportedError, match="self-play does not apply to stone_pl"):
        rdsolve.play_game(puzzle, "habit")


def test_a_game_without_cards_is_over():
    state = GameState(rdsolve.puzzle_from_text("slot = 3\nplayers.pink.hand = []"))
    assert (state.stage, state.winner, state.legal_decisions()) == ("over", None, [])


def test_a_name_is_not_taken_for_a_policy():
    with pytest.raises(rdsolve.InputError, match="expected a Policy"):
        rdsolve.GameState(rdsolve.new_puzzle()).play("habit")


def test_a_policy_that_returns_no_action_is_told_so():
    state = GameState(rdsolve.new_puzzle(1, rules={"slots": 1}))
    state.play(policy := Fixed(["stone1"]))
    policy.act = lambda *_: None
    with pytest.raises(rdsolve.InputError, match="`act` must return an Action"):
        state.play(policy)
