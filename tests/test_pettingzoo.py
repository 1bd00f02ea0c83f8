import random
import subprocess
import sys

import pytest
from pettingzoo.test import api_test, render_test, seed_test

import rdsolve
from rdsolve.pettingzoo import env
from tests import strategies

# The library advises numbered agents and plain arrays; ours are colours, with an action mask.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


@pytest.mark.parametrize("players", [1, 2, 6])
def test_the_librarys_own_tests(players):
    api_test(env(players, max_turns=2), num_cycles=200)
    seed_test(lambda: env(players, max_turns=2), num_cycles=50)


def test_the_librarys_render_test():
    render_test(env)


@pytest.mark.parametrize("seed", range(20))
def test_the_mask_and_rewards_follow_the_game_under_any_reading(seed):
    rng = random.Random(seed)
    position = strategies.with_other_rules(rng, strategies.legal_position(rng)[0])
    table, state, rewards = env(position, max_turns=4), rdsolve.GameState(position), {}
    table.reset()
    for agent in table.agent_iter():
        observation, rewards[agent], terminated, truncated, _ = table.last()
        if terminated or truncated:
            assert (terminated, truncated) == (state.player is None, state.turn > 4)
            table.step(None)
            continue
        legal = {table.decisions[n]: n for n in observation["action_mask"].nonzero()[0]}
        assert (agent, sorted(legal)) == (state.player, sorted(state.legal_decisions()))
        state.push(decision := rng.choice(list(legal)))
        table.step(legal[decision])
    assert [agent for agent in rewards if rewards[agent] == 1] == list(state.position.winners)
    assert len(rewards) == 1 or sum(rewards.values()) == pytest.approx(0)


def test_an_observation_reveals_no_secret_card():
    """Pink's programs agree in two slots, and so do black's observations until the third."""
    seen = []
    for rest in (["move1", "jump", "remove"], ["dragon-black", "plank2", "move2"]):
        table, views = env(), []
        table.reset()
        cards = {
            "pink": ["stone1", "stone2", *rest],
            "black": ["stone2", "stone1", "plank1", "plank2", "remove"],
        }
        while table.game.position.slot < 3:
            views.append([part.tobytes() for part in table.observe("black").values()])
            own = cards[table.agent_selection]
            table.step(
                table.decisions.index((own and own.pop(0)) or table.game.legal_decisions()[0])
            )
        seen.append((views, table.observe("black")["observation"].tobytes()))
    assert seen[0][0] == seen[1][0]
    assert seen[0][1] != seen[1][1]


def test_bad_input_is_refused():
    table = env()
    table.reset()
    with pytest.raises(rdsolve.IllegalActionError, match="program-card"):
        table.step(table.decisions.index(f"dragon-{table.agent_selection}"))
    for action in (-1, "stone1", None):
        with pytest.raises(rdsolve.InputError, match="a number below"):
            table.step(action)
    with pytest.raises(rdsolve.InputError, match='"6", is outside the mask: pink must give a card'):
        table.step(table.decisions.index("6"))
    with pytest.raises(rdsolve.UnsupportedError, match="centre"):
        env(rdsolve.new_puzzle(rules={"stone_placement": "water"}))


def test_without_the_extra_only_the_environment_is_missing():
    script = (
        "import sys; sys.modules['pettingzoo'] = sys.modules['numpy'] = None; import rdsolve;"
        "print(rdsolve.GameState(rdsolve.new_puzzle()).stage); import rdsolve.pettingzoo"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.stdout == "program\n"
    assert "install the extra: rdsolve[pettingzoo]" in result.stderr
