"""Whole games between policies."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field

from rdsolve.errors import InputError
from rdsolve.files.puzzles import Puzzle
from rdsolve.model.position import Position
from rdsolve.play.policies import Policy, policy_named
from rdsolve.play.state import GameState
from rdsolve.questions.budget import Budget
from rdsolve.rules.turns import Step

Policies = Mapping[str, Policy | str] | str


@dataclass(frozen=True)
class Game:
    """`winner` is None if the game was still going after the last turn allowed.

    `record` is the game as the text of a game record.
    """

    winner: str | None
    turns: int
    steps: tuple[Step, ...]
    record: str = field(default="", repr=False)


def play_game(
    puzzle: Puzzle | Position,
    policies: Policies,
    *,
    seed: int = 0,
    max_turns: int = 30,
    budget: Budget | None = None,
) -> Game:
    """Play on from a position, whose written programs are set aside.

    `policies` gives each colour's, or one name for them all. A named policy is seeded from `seed`.
    """
    state = GameState(puzzle)
    position = state.start
    given = policies if isinstance(policies, Mapping) else dict.fromkeys(position.colours, policies)
    if set(given) != set(position.colours):
        raise InputError(f"give one policy for each of {', '.join(position.colours)}")
    seeds = random.Random(seed)
    seats = {}
    for colour in position.colours:
        policy, own_seed = given[colour], seeds.getrandbits(62)
        seats[colour] = (
            policy_named(policy, own_seed, budget) if isinstance(policy, str) else policy
        )
    while state.player and state.turn <= max_turns:
        if budget:
            budget.poll()
        state.play(seats[state.player])
    turns = state.turn * bool(state.steps) if state.winner else max(max_turns, 0)
    return Game(state.winner, turns, state.steps, state.record())
