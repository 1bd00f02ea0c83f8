"""The computer's seats in a real game. Each is handed only its own view. Runs in a worker."""

from random import Random

import rdsolve
from rdsolve.play.policies import Policy
from rdsolve.questions.answers import ProgressCallback
from rdsolve.web import real_game
from rdsolve.web.real_game import RealGame
from rdsolve.web.request import Json, Posted


def _policy(game: RealGame) -> Policy:
    """A new one for each decision, so that the same game always goes the same way."""
    seed = Random(f"{game.seed} {len(game.moves)}").getrandbits(31)
    return rdsolve.policy(game.seats[game.decider], seed)


def decide(request: Posted, progress: ProgressCallback) -> Json:
    """Play the computer's seats until a person must decide, or the slot ends.

    The page shows one slot while the next is being decided.
    """
    game = real_game.posted(request)
    begun = len(game.steps)
    while not (game.over or game.users_turn):
        if any(not step.after.resolved for step in game.steps[begun:]):
            break
        colour = game.decider
        if game.stage == "commit":
            game.decide(commit=list(_policy(game).program(game.view(), colour)))
        else:
            game.decide(act=str(_policy(game).act(game.view(colour), colour)))
    return {"moves": game.moves}
