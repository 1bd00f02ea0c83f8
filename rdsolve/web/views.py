"""A puzzle, a position or a line, as the data that the page shows."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict
from hashlib import sha256
from typing import Any

from rdsolve import rulesets
from rdsolve.draw.markup import svg_text
from rdsolve.draw.shapes import Kit, ink_on
from rdsolve.errors import InputError, Violation
from rdsolve.files.editing import without_nulls
from rdsolve.files.puzzles import BasePuzzle, Puzzle
from rdsolve.files.schema import TEXT_KEYS
from rdsolve.files.template import seating
from rdsolve.files.writing import dict_to_toml
from rdsolve.model.board import Board
from rdsolve.model.cards import full_hand
from rdsolve.model.house_rules import READINGS, RULE_KEYS
from rdsolve.model.pieces import Plank
from rdsolve.model.position import Position, Rules
from rdsolve.questions.assumptions import assumed, assumptions
from rdsolve.questions.question import Question
from rdsolve.report.answers import violation_records
from rdsolve.report.dragons import plank_record
from rdsolve.rules.catalogue import CATALOGUE
from rdsolve.web import goal_edits, targets
from rdsolve.web.request import Json, Posted

_PLACEMENTS = {
    "stone_placement": {
        "centre": "a stone stands at its island's centre",
        "island": "a stone stands anywhere on an island",
        "water": "a stone stands anywhere in the river (expert mode)",
    }
}


def paints(board: Board) -> Json:
    kit = Kit(board)
    return {c: {"fill": kit.paint(c), "ink": ink_on(kit.paint(c))} for c in board.seats}


def drawing(
    puzzle: BasePuzzle, position: Any, lit: Collection[str] = (), broken: Sequence[Violation] = ()
) -> Json:
    """The picture of some position of the puzzle's, and what lies beside the board."""
    ruleset = rulesets.of(puzzle)
    aim = {"goal": puzzle.goal} if isinstance(puzzle, Puzzle) else {}
    drawn = ruleset.draw.picture(
        position, puzzle.hero, board_only=True, violations=broken, lit=lit, **aim
    )
    return {
        "svg": svg_text(drawn),
        "state": ruleset.describe.state_of_play(position),
        "holdings": ruleset.describe.holdings(position),
        "wanted": targets.goal_shapes(position, puzzle.goal) if isinstance(puzzle, Puzzle) else [],
    }


def film(puzzle: BasePuzzle, steps: Sequence[Any]) -> Json:
    """A line to step through. Frame 0 is the start, and frame n follows entry n."""
    entries = rulesets.of(puzzle).describe.entries(steps, puzzle.hero)
    # A frame includes the waits and passes that follow its entry, which may end the game.
    ends = [*(each["index"] for each in entries[1:]), len(steps)]
    later = (
        drawing(puzzle, steps[end - 1].after, each["touched"])
        for each, end in zip(entries, ends, strict=False)
    )
    return {"entries": entries, "frames": [drawing(puzzle, puzzle.position), *later]}


def sections(titled: Mapping[str, Sequence[Json]]) -> list[Json]:
    """The parts of an answer. An item has words to `say`, and may have `more`, and a `film`."""
    return [{"title": title, "items": items} for title, items in titled.items() if items]


def _planks(position: Position) -> list[Json]:
    """Every plank of the set, and where it is. One in the box has no `where`."""
    where: dict[Plank, str] = dict.fromkeys(position.lost, "lost")
    where |= {plank: player.colour for player in position.players for plank in player.reserve}
    spans = {laid.plank: str(laid.span) for laid in position.planks}
    return [
        plank_record(plank) | {"where": where.get(plank), "span": spans.get(plank)}
        for colour in position.board.seats
        for plank in position.board.planks_of(colour)
    ]


def _rules(rules: Rules) -> list[Json]:
    """Each key in words. A reading has words for each of its values."""
    worded = {key: reading.words for key, reading in READINGS.items()} | _PLACEMENTS
    return [
        {
            "key": key,
            "value": value,
            "usual": RULE_KEYS[key].default,
            "choices": RULE_KEYS[key].values if isinstance(value, str) else None,
            "words": RULE_KEYS[key].words,
            "meanings": list(worded[key].items()) if key in worded else None,
            "is_reading": key in READINGS,
            "about": " ".join(rule.text for rule in CATALOGUE.values() if key in rule.keys),
        }
        for key, value in asdict(rules).items()
    ]


def _settings(position: Position) -> Json:
    board = position.board
    players = [
        {
            "colour": player.colour,
            "cards": full_hand(player.colour, position.colours),
            "hand": player.hand,
            "played": player.played,
            "program": list(map(str, player.program)),
            "then": str(player.then),
            "forfeited": player.forfeited,
        }
        for player in position.players
    ]
    return {
        "players": players,
        "first": position.first,
        "next": position.next,
        "slot": position.slot,
        "slots": position.rules.slots,
        "planks": _planks(position),
        "rules": _rules(position.rules),
        "seatings": [seating(board, count) for count in range(2, len(board.seats) + 1)],
        "is_bare": not (position.stones or position.planks),
    }


def _key(puzzle: BasePuzzle) -> str:
    """The same for two puzzles just when they ask the same question."""
    asked = {key: value for key, value in puzzle.to_dict().items() if key not in TEXT_KEYS}
    return sha256(repr(asked).encode()).hexdigest()[:20]


def _obstacle(puzzle: Puzzle) -> str | None:
    """Why no question can be asked of a position whose pieces are legal."""
    try:
        Question.ask(puzzle.position, puzzle.hero, 1)
    except InputError as error:
        return str(error).replace(f"players.{puzzle.hero}.program", f"{puzzle.hero}'s program")
    return None


def _opponents(puzzle: Puzzle) -> str:
    """Which kind of opponent the hero faces."""
    if not (told := assumed(assumptions(puzzle.position, puzzle.hero))):
        return ""
    seeing = " Opponents see your committed cards, and choose whatever is worst for you."
    if puzzle.goal.help:
        seeing = " Opponents help you: you make their choices too."
    acts = Question(puzzle.position, puzzle.hero, 1).activity
    return f"In this puzzle {told}.{seeing * bool(acts)}"


def view(puzzle: BasePuzzle, tool: Posted | None = None) -> Json:
    """All that the page shows of a puzzle, with the targets of the editor's tool."""
    ruleset, position = rulesets.of(puzzle), puzzle.position
    expect, broken = puzzle.document.fields.get("expect"), ruleset.violations(position)
    shown = drawing(puzzle, position, broken=broken) | {
        "game": puzzle.game,
        "violations": violation_records(broken),
        **{key: getattr(puzzle, key) for key in ("title", "author", "description", "hint", "hero")},
        "key": _key(puzzle),
        "turns": ruleset.default_turns,
        "goal": position.board.goals[puzzle.hero],
        "paints": paints(position.board),
        "warnings": [warning.removeprefix(": ") for warning in puzzle.warnings],
        "expect": expect and dict_to_toml({"expect": without_nulls(expect.value)}),
    }
    if not isinstance(puzzle, Puzzle):
        return shown
    shown["aim"] = goal_edits.view(puzzle)
    shown |= {"obstacle": None if broken else _obstacle(puzzle), "opponents": _opponents(puzzle)}
    return shown | _settings(position) | (targets.for_tool(position, tool) if tool else {})
