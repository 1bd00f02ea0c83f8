"""A puzzle's goal as the page shows it, and the changes that the page can make to it."""

from collections.abc import Iterator

from rdsolve.files import schema
from rdsolve.files.positions import parse_player
from rdsolve.files.puzzles import Puzzle
from rdsolve.questions.goals import WIN, Goal, goal_to_dict, in_words
from rdsolve.web.request import Json, Posted


def changed(puzzle: Puzzle, edit: Posted) -> Json:
    """The file's data with one key of `[goal]` changed, or with no `key`, back at the win.

    `value` is set, or for a list, added or else taken out. With none, the key goes.
    """
    goal = goal_to_dict(puzzle.goal) if "key" in edit else {}
    if "key" in edit:
        key = edit["key"].one_of(schema.GOAL_KEYS)
        value = edit["value"].value if "value" in edit else None
        if key == "pawns":
            colour = edit["colour"].read(parse_player, puzzle.position.colours)
            value = _without_blanks(goal.get(key, {}) | {colour: value})
        elif key in ("fell", "stones", "planks") and value is not None:
            items, item = list(map(str, goal.get(key, []))), edit["value"].word()
            value = [each for each in items if each != item] + [item] * (item not in items)
        if value:  # `survive` stands alone.
            goal = {} if key == "survive" else goal | {"survive": None}
        goal = _without_blanks(goal | {key: value})
    return puzzle.to_dict() | {"goal": goal or None}


def _without_blanks(table: Json) -> Json:
    return {key: value for key, value in table.items() if value not in (None, False, "", [], {})}


def _clauses(puzzle: Puzzle) -> Iterator[Json]:
    """Each thing that is pointed at, in words, with the edit that takes it out."""
    goal = puzzle.goal
    for key in ("pawns", "stones", "planks"):
        for item in getattr(goal, key):
            edit = {"colour": item[0]} if key == "pawns" else {"value": str(item)}
            alone: Json = {key: (item,)}
            words = in_words(Goal(**alone), puzzle.hero)
            yield {"words": words, "edit": {"op": "goal", "key": key, **edit}}


def view(puzzle: Puzzle) -> Json:
    return {
        "table": goal_to_dict(puzzle.goal),
        "words": in_words(puzzle.goal, puzzle.hero),
        "is_win": puzzle.goal == WIN,
        "clauses": list(_clauses(puzzle)),
    }
