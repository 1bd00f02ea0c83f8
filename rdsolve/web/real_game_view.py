"""A real game as the page shows it. No card that is still secret is in it."""

from collections.abc import Iterator, Sequence

from rdsolve.files.puzzles import Puzzle
from rdsolve.files.record_writing import record_text
from rdsolve.files.writing import position_to_toml
from rdsolve.model.position import Position
from rdsolve.report.dragons import entries
from rdsolve.rules.turns import Step
from rdsolve.web import choices, real_game, views
from rdsolve.web.real_game import PERSON, STRENGTHS, RealGame
from rdsolve.web.request import Json, Posted

FACE_DOWN = "hidden"


def _this_turn(steps: Sequence[Step]) -> Sequence[Step]:
    """The steps since the last turn that ended."""
    return steps[max((n + 1 for n, step in enumerate(steps) if step.ends_turn), default=0) :]


def _cards(
    position: Position, steps: Sequence[Step], viewer: str | None, shown: bool
) -> list[Json]:
    """Each player's row of cards in this turn. `shown` says if this slot's have turned over."""
    resolved = {(step.colour, step.before.slot): step for step in steps}

    def card(colour: str, slot: int) -> Json:
        if step := resolved.get((colour, slot)):
            outcome = step.action.outcome if step.fell or step.action.outcome != "falls" else None
            return {"card": step.action.card, "outcome": outcome, "done": True}
        ahead, program = slot - position.slot, position.player(colour).program
        if not 0 <= ahead < len(program):
            return {"card": None}
        is_known = colour == viewer or (shown and not ahead)
        return {"card": program[ahead].card if is_known else FACE_DOWN}

    slots = range(1, position.rules.slots + 1)
    return [{"colour": c, "cards": [card(c, slot) for slot in slots]} for c in position.order]


def _frames(game: RealGame, subject: Puzzle, viewer: str | None, start: int) -> Iterator[Json]:
    """From that step on: each slot's cards turning over, and then each card resolving."""
    for entry in entries(game.steps, subject.hero):
        if (index := entry["index"]) < start:
            continue
        step, earlier = game.steps[index], _this_turn(game.steps[:index])
        now = {"turn": entry["turn"], "slot": entry["slot"]}
        if not step.before.resolved:
            cards = _cards(step.before, earlier, viewer, True)
            yield views.drawing(subject, step.before) | now | {"cards": cards}
        cards = _cards(step.before, [*earlier, step], viewer, True)
        drawn = views.drawing(subject, step.after, entry["touched"])
        yield drawn | now | {"cards": cards, "colour": step.colour, "entry": entry}


def _outcome(game: RealGame, turn: int) -> str:
    if not (winner := game.position.winner):
        return "Nobody has a card to play, so the game ends with no winner."
    who = "" if game.seats[winner] == PERSON else ", the computer,"
    return f"{winner}{who} wins in turn {turn}."


def record_of(game: RealGame) -> str:
    return record_text(game.start, (game.persons or game.start.order)[0], game.steps, game.view())


def advance(request: Posted) -> Json:
    """`watched` is how many steps the page has shown. The later ones come as `frames`."""
    game = real_game.posted(request)
    # Where several people share the screen, each one's later cards are hidden from it.
    viewer = game.persons[0] if len(game.persons) == 1 else None
    subject = Puzzle(game.start, viewer or game.start.first)
    reply = choices.advance(game, subject, request)
    steps, position = game.steps, game.position
    ended = game.over and bool(steps)
    turn_steps = [*_this_turn(steps[:-1]), steps[-1]] if ended else _this_turn(steps)
    turn = 1 + sum(step.ends_turn for step in steps[: len(steps) - ended])
    is_shown = game.stage != "commit"
    watched = request.get("watched", len(steps)).whole(0, 10**9)
    hero = game.decider if game.users_turn else subject.hero
    return reply | {
        "paints": views.paints(position.board),
        "seats": {colour: STRENGTHS.get(seat) for colour, seat in game.seats.items()},
        "goals": {colour: position.board.goals[colour] for colour in position.colours},
        "turn": turn,
        "steps": len(steps),
        "cards": _cards(steps[-1].before if ended else game.table, turn_steps, viewer, is_shown),
        "frames": list(_frames(game, subject, viewer, max(watched, game.seen))),
        "record": record_of(game),
        "position": position_to_toml(game.view(hero if hero == viewer else None), hero),
        "say": _outcome(game, turn) if game.over else None,
        "beaten": game.over and bool(game.persons) and position.winner not in game.persons,
    }
