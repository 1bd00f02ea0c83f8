"""A puzzle, a position or a line, as the data that the page shows."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, replace
from hashlib import sha256

from rdsolve import bridges
from rdsolve.bridges import words
from rdsolve.bridges.model import Position as Crossing
from rdsolve.bridges.play import Step as BridgesStep
from rdsolve.bridges.solver import DEFAULT_TURNS as BRIDGES_TURNS
from rdsolve.draw.bridges import position_svg as bridges_svg
from rdsolve.draw.shapes import Kit, ink_on
from rdsolve.draw.svg import position_svg, state_of_play
from rdsolve.files.editing import puzzle_to_dict
from rdsolve.files.puzzles import Puzzle
from rdsolve.files.writing import dict_to_toml
from rdsolve.model.actions import WAIT
from rdsolve.model.board import Board
from rdsolve.model.cards import full_hand
from rdsolve.model.house_rules import RULE_KEYS
from rdsolve.model.pieces import Laid, Plank
from rdsolve.model.position import Position, Rules
from rdsolve.questions.answers import DEFAULT_TURNS, MAX_SLOTS
from rdsolve.report.lines import step_records
from rdsolve.rules.catalogue import CATALOGUE
from rdsolve.rules.legality import position_violations
from rdsolve.rules.turns import Step
from rdsolve.web import documents, targets
from rdsolve.web.request import Json, Posted


def paints(board: Board) -> Json:
    kit = Kit(board)
    return {c: {"fill": kit.paint(c), "ink": ink_on(kit.paint(c))} for c in board.seats}


def plank_record(plank: Plank) -> Json:
    return {"name": str(plank), "colour": plank.colour, "size": plank.size}


def drawing(position: Position, hero: str, lit: Collection[str] = ()) -> Json:
    """The picture of a legal position, and what lies beside the board."""
    return {
        "svg": position_svg(position, hero, board_only=True, violations=(), lit=lit),
        "state": state_of_play(position),
        "holdings": [
            {"colour": player.colour, "planks": list(map(plank_record, player.reserve))}
            for player in position.players
        ],
    }


def touched(step: Step) -> list[str]:
    return [str(part.plank if isinstance(part, Laid) else part) for part in step.action.parts]


def entries(steps: Sequence[Step]) -> list[Json]:
    """The steps without the waits. `index` is each one's place among them all."""
    return [
        record | {"card": step.action.card, "outcome": step.action.outcome, "index": index}
        for index, (step, record) in enumerate(zip(steps, step_records(steps), strict=True))
        if step.action != WAIT
    ]


def film(start: Position, steps: Sequence[Step], hero: str) -> Json:
    """A line to step through. Frame 0 is the start, and frame n follows entry n."""
    shown = entries(steps)
    frames = [drawing(start, hero)]
    frames += [drawing(steps[e["index"]].after, hero, touched(steps[e["index"]])) for e in shown]
    return {"entries": shown, "frames": frames}


def _bridges_scene(position: Crossing, hero: str) -> Json:
    winners = position.winners
    return {
        "svg": bridges_svg(position, hero, board_only=True),
        "state": f"Won by {' and '.join(winners)}"
        if winners
        else f"{position.mover.colour} to play",
        "holdings": [{"colour": p.colour, "cards": p.hand} for p in position.players],
    }


def bridges_film(start: Crossing, steps: Sequence[BridgesStep], hero: str) -> Json:
    shown = [step for step in steps if step.action.attempt or step.colour == hero]
    return {
        "entries": [
            record | {"turn": record["round"], "card": step.action.kind}
            for step, record in zip(shown, words.step_records(shown), strict=True)
        ],
        "frames": [_bridges_scene(each, hero) for each in (start, *(s.after for s in shown))],
    }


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
    return [
        {
            "key": key,
            "value": value,
            "usual": RULE_KEYS[key].default,
            "choices": RULE_KEYS[key].values if isinstance(value, str) else None,
            "about": " ".join(rule.text for rule in CATALOGUE.values() if key in rule.keys),
        }
        for key, value in asdict(rules).items()
    ]


def _settings(position: Position) -> Json:
    players = [
        {
            "colour": player.colour,
            "cards": full_hand(player.colour, position.colours),
            "hand": player.hand,
            "played": player.played,
            "program": list(map(str, player.program)),
            "then": str(player.then),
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
    }


def default_turns(puzzle: documents.AnyPuzzle) -> int:
    if isinstance(puzzle, Puzzle):
        return min(DEFAULT_TURNS, MAX_SLOTS // puzzle.position.rules.slots)
    return BRIDGES_TURNS


def _key(puzzle: documents.AnyPuzzle) -> str:
    """The same for two puzzles just when they ask the same question."""
    bare = replace(puzzle, title="", author="", description="", hint="")
    data = puzzle_to_dict(bare) if isinstance(bare, Puzzle) else bridges.to_dict(bare)
    return sha256(repr(data).encode()).hexdigest()[:20]


def view(puzzle: documents.AnyPuzzle, tool: Posted | None = None) -> Json:
    """All that the page shows of a puzzle, with the targets of the editor's tool."""
    expect = puzzle.document.fields.get("expect")
    common = {
        **{key: getattr(puzzle, key) for key in ("title", "author", "description", "hint", "hero")},
        "key": _key(puzzle),
        "turns": default_turns(puzzle),
        "goal": puzzle.position.board.goals[puzzle.hero],
        "paints": paints(puzzle.position.board),
        "warnings": [warning.removeprefix(": ") for warning in puzzle.warnings],
        "expect": expect and dict_to_toml({"expect": documents.without_nulls(expect.value)}),
    }
    if not isinstance(puzzle, Puzzle):
        broken = targets.records(bridges.check(puzzle).violations)
        picture = _bridges_scene(puzzle.position, puzzle.hero)
        return common | picture | {"game": "bridges", "violations": broken}
    position = puzzle.position
    violations = position_violations(position)
    picture = drawing(position, puzzle.hero)
    if violations:
        picture["svg"] = position_svg(position, puzzle.hero, board_only=True, violations=violations)
    pointing = targets.for_tool(position, tool) if tool else {}
    verdict = {"game": "dragons", "violations": targets.records(violations)}
    return common | picture | _settings(position) | pointing | verdict
