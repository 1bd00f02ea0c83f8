"""The changes that the page can make to a puzzle. Each is one entry of `_EDITS`."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rdsolve.errors import InputError, Violation
from rdsolve.files import house_rules, notation, schema
from rdsolve.files.positions import parse_player
from rdsolve.files.puzzles import Puzzle, puzzle_from_dict
from rdsolve.model.actions import ANY, WAIT
from rdsolve.model.cards import dragon, full_hand
from rdsolve.model.house_rules import RULE_KEYS
from rdsolve.model.pieces import Plank
from rdsolve.model.position import Player, Position
from rdsolve.questions.duel import with_program
from rdsolve.rules import building
from rdsolve.rules.legality import position_violations
from rdsolve.web import goal_edits
from rdsolve.web.request import Json, Posted


def lifted(position: Position, plank: Plank) -> Position:
    """The position with this plank nowhere. Pawns on it are left for the caller."""
    for player in position.players:
        position = position.with_reserve(player.colour, (p for p in player.reserve if p != plank))
    position = replace(position, lost=tuple(p for p in position.lost if p != plank))
    return position.with_planks(laid for laid in position.planks if laid.plank != plank)


def off_the_board(position: Position, plank: Plank) -> Position:
    for colour in position.pawns_on(plank):
        position = position.with_pawn(colour, colour)
    return lifted(position, plank)


def without_cards(position: Position) -> Position:
    """The pieces alone: a turn begins, and every player may play any card."""
    players = tuple(
        Player(
            player.colour, player.pawn, player.reserve, full_hand(player.colour, position.colours)
        )
        for player in position.players
    )
    return replace(position, players=players, slot=1, resolved=0)


def _returned(position: Position, plank: Plank) -> Position:
    """A plank goes back to its colour's reserve if that may hold it, or else to the box."""
    position = off_the_board(position, plank)
    if plank.colour not in position.colours:
        return position
    reserve = (*position.player(plank.colour).reserve, plank)
    if any(building.reserve_violations(position, plank.colour, reserve)):
        return position
    return position.with_reserve(plank.colour, reserve)


def _stone(position: Position, edit: Posted) -> Position:
    name = edit["name"].read(notation.parse_support, position.board)
    return position if name in position.stones else position.with_stones((*position.stones, name))


def _plank(position: Position, edit: Posted) -> Position:
    laid = edit["name"].read(notation.parse_laid, position.board)
    position = lifted(position, laid.plank)
    return position.with_planks((*position.planks, laid))


def _pawn(position: Position, edit: Posted) -> Position:
    colour = edit["colour"].read(parse_player, position.colours)
    return position.with_pawn(colour, edit["name"].read(notation.parse_place, position.board))


def _erase(position: Position, edit: Posted) -> Position:
    """A stone takes the planks on it along."""
    piece = edit["name"].read(notation.parse_place, position.board)
    if isinstance(piece, Plank):
        return _returned(position, piece)
    for plank in position.planks_on(piece) if not position.board.is_village(piece) else ():
        position = _returned(position, plank)
    return position.with_stones(name for name in position.stones if name != piece)


def _keep(position: Position, edit: Posted) -> Position:
    """Put a plank in a player's reserve, among the lost, or with no `where`, in the box."""
    plank = edit["name"].read(notation.parse_plank, position.board)
    position = off_the_board(position, plank)
    if "where" not in edit:
        return position
    if edit["where"].word() == "lost":
        return replace(position, lost=tuple(sorted((*position.lost, plank))))
    colour = edit["where"].read(parse_player, position.colours)
    return position.with_reserve(colour, (*position.player(colour).reserve, plank))


def _seat(puzzle: Puzzle, edit: Posted) -> Json:
    """Add a player, with whatever planks of that colour are in the box, or take one away."""
    position = puzzle.position
    colour = edit["colour"].read(notation.parse_colour, position.board)
    staying = [player for player in position.players if player.colour != colour]
    if leaving := colour in position.colours:
        if not staying:
            raise InputError("a game needs at least one player")
        _refuse_named_dragon(staying, colour)
        if colour in (*dict(puzzle.goal.pawns), *puzzle.goal.fell, puzzle.goal.winner):
            raise InputError(f"the goal names {colour}; change it before {colour} leaves")
    data = puzzle.to_dict()
    for player in staying:
        if leaving and player.hand != full_hand(player.colour, position.colours):
            data["players"][player.colour]["hand"] = [c for c in player.hand if c != dragon(colour)]
    if not leaving:
        data["players"][colour] = {}
        return data
    del data["players"][colour]
    order = position.order
    successor = order[(order.index(colour) + 1) % len(order)]
    return data | {key: successor for key in ("hero", "first", "next") if data.get(key) == colour}


def _refuse_named_dragon(players: list[Player], colour: str) -> None:
    for player in players:
        if dragon(colour) in (*player.played, *(entry.card for entry in player.program)):
            raise InputError(
                f"{player.colour} plays {dragon(colour)}; change that card before {colour} leaves"
            )


def _set(puzzle: Puzzle, edit: Posted) -> Json:
    """One top-level key, or with `colour`, one of a player's."""
    data = table = puzzle.to_dict()
    keys: tuple[str, ...] = (*schema.TEXT_KEYS, "hero", "first", "slot", "next")
    if "colour" in edit:
        table = data["players"][edit["colour"].read(parse_player, puzzle.position.colours)]
        keys = ("hand", "played", "program", "then", "forfeited")
    table[edit["key"].one_of(keys)] = edit["value"].value
    return data


def _rule(puzzle: Puzzle, edit: Posted) -> Json:
    key = edit["key"].one_of(RULE_KEYS)
    data, value = puzzle.to_dict(), edit["value"]
    if key == "stone_placement":
        # Read under the new mode, the stones get the names that it gives them.
        mode = house_rules.read_value(key, value)
        between = "island" if mode == "centre" else mode
        puzzle = puzzle_from_dict(data, source="", rules={key: between})
        if mode == "centre" and (off := [name for name in puzzle.position.stones if "," in name]):
            raise InputError(f"the stone at {off[0]} is not at an island's centre; remove it first")
        data = puzzle.to_dict()
    data["rules"] = data.get("rules", {}) | {key: value.value}
    return data


def _moving(change: Callable[[Position, Posted], Position]) -> Callable[[Puzzle, Posted], Json]:
    return lambda puzzle, edit: puzzle.moved(change(puzzle.position, edit)).to_dict()


_EDITS: dict[str, Callable[[Puzzle, Posted], dict[str, Any]]] = {
    "stone": _moving(_stone),
    "plank": _moving(_plank),
    "pawn": _moving(_pawn),
    "erase": _moving(_erase),
    "keep": _moving(_keep),
    "seat": _seat,
    "set": _set,
    "rule": _rule,
    "goal": goal_edits.changed,
}
_PLACING = ("stone", "plank", "pawn")


def apply(puzzle: Puzzle, edit: Posted) -> Puzzle:
    """The edited puzzle, which may be illegal. It passes through the loader like any file."""
    new = puzzle_from_dict(_EDITS[edit["op"].one_of(_EDITS)](puzzle, edit), source="")
    return new if new.hero == puzzle.hero else _without_waits(new)


def _without_waits(puzzle: Puzzle) -> Puzzle:
    """The hero can't wait, so a new hero's `wait` entries become its own choice."""
    position, hero = puzzle.position, puzzle.hero
    entries = position.player(hero).program[position.has_resolved(hero) :]
    if WAIT not in entries:
        return puzzle
    return puzzle.moved(with_program(position, hero, [ANY if e == WAIT else e for e in entries]))


def note(old: Puzzle, new: Puzzle) -> str | None:
    """What an edit has changed beyond what was asked."""
    hero = new.hero
    if hero != old.hero and old.position.player(hero).program != new.position.player(hero).program:
        return f"A hero can't wait, so each wait in {hero}'s program is now ?, its own choice"
    return None


def objections(old: Puzzle, new: Puzzle, edit: Posted) -> list[Violation]:
    """The rules that a newly placed piece breaks. The page asks before it places such a piece."""
    if edit["op"].word() not in _PLACING or edit.get("force", False).flag():
        return []
    known = set(position_violations(old.position))
    return [each for each in position_violations(new.position) if each not in known]
