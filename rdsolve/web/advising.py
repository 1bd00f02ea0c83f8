"""Help with a real game: a hint for the present decision, and a review. Runs in a worker."""

from random import Random

import rdsolve
from rdsolve.errors import InputError
from rdsolve.files.positions import parse_player
from rdsolve.files.puzzles import Puzzle
from rdsolve.questions.answers import ProgressCallback
from rdsolve.report.advice import choices_summary, program_summary, threats_summary
from rdsolve.report.review import review_summary
from rdsolve.web import real_game, views
from rdsolve.web.real_game_view import record_of
from rdsolve.web.request import Json, Posted

SAMPLES = 100
REVIEW_SECONDS = 120


def hint(request: Posted, progress: ProgressCallback) -> Json:
    """Advice from what the deciding person may see, and no more."""
    game = real_game.posted(request)
    if game.over or not game.users_turn:
        raise InputError("no person has anything to decide now")
    colour = request.get("colour", game.decider).read(parse_player, game.position.colours)
    if game.stage == "reveal":  # The cards that are being entered were chosen unseen.
        seen = game.view().with_others_waiting(None)
    else:
        seen = game.view(colour := game.decider)
    advice = rdsolve.advise(Puzzle(seen, colour), seed=game.seed, samples=SAMPLES)
    if advice.choices:
        told = choices_summary(advice.choices)
        move: Json = {"act": str(advice.choices[0].step.action)}
    else:
        weights = [each.weight for each in advice.programs]
        [drawn] = Random(game.seed + len(game.moves)).choices(advice.programs, weights)
        told, move = program_summary(drawn), {"commit": list(drawn.program)}
    followed = {"move": None if game.stage == "reveal" else move}
    return {"hints": [threats_summary(colour, advice), told | followed]}


def review(request: Posted, progress: ProgressCallback) -> Json:
    game = real_game.posted(request)
    record = rdsolve.puzzle_from_text(record_of(game))
    found = rdsolve.review(record, time_limit=REVIEW_SECONDS, progress=progress)
    summary = review_summary(found)
    for told, moment in zip(summary["moments"], found.moments, strict=True):
        told["scene"] = views.drawing(Puzzle(game.start, moment.colour), moment.position)
    return summary
