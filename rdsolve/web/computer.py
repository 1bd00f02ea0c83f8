"""The computer's seats in a real game. Each is handed only its own view. Runs in a worker."""

from random import Random

import rdsolve
from rdsolve.play.policies import Policy
from rdsolve.questions.answers import ProgressCallback
from rdsolve.web import real_game
from rdsolve.web.real_game import ScreenGame
from rdsolve.web.request import Json, Posted


def _planning(game: ScreenGame, colour: str) -> tuple[Policy, list[str]]:
    """A seat's policy for this turn, and its cards.

    The server keeps nothing between requests, so in mid-turn the policy chooses its cards again,
    from the same seed. That gives it back the plan that it had for them.
    """
    turn = sum(step.ends_turn for step in game.steps)
    seed = Random(f"{game.seed} {colour} {turn}").getrandbits(31)
    policy = rdsolve.policy(game.seats[colour], seed)
    seen = game.view() if game.stage == "commit" else game.turn_start
    return policy, list(policy.program(seen, colour))


def decide(request: Posted, progress: ProgressCallback) -> Json:
    """Play the computer's seats until a person must decide, or the turn ends."""
    game = real_game.posted(request)
    policies: dict[str, Policy] = {}
    begun = len(game.steps)
    while isinstance(game, ScreenGame) and not (game.over or game.users_turn):
        colour = game.decider
        if game.stage == "commit" and len(game.steps) > begun:
            break
        if game.stage == "commit" or colour not in policies:
            policies[colour], cards = _planning(game, colour)
        if game.stage == "commit":
            game.decide(commit=cards)
        else:
            game.decide(act=str(policies[colour].act(game.view(colour), colour)))
    return {"moves": game.moves}
