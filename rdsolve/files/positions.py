"""Reading a position from the keys of a puzzle file."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

from rdsolve.errors import InputError
from rdsolve.files import notation
from rdsolve.files.fields import MAX_ITEMS, Field, normal, quoted, renamed
from rdsolve.files.schema import Schema
from rdsolve.model.actions import ANY, WAIT, Action
from rdsolve.model.board import Board
from rdsolve.model.cards import card_order, full_hand
from rdsolve.model.pieces import Place, Span
from rdsolve.model.position import Player, Position, Rules
from rdsolve.questions.answers import MAX_SLOTS
from rdsolve.rules import turns
from rdsolve.rules.messages import listed, may_not_stay

MAX_PLAYERS = 6
MAX_PLANKS = 500


def parse_player(text: str, colours: Collection[str]) -> str:
    if (name := normal(text)) not in colours:
        hint = renamed(name, colours) or f"the players are {', '.join(colours)}"
        raise InputError(f"{quoted(name)} is not in the game; {hint}")
    return name


def items_under(fields: Mapping[str, Field], key: str, limit: int = MAX_ITEMS) -> list[Field]:
    return fields[key].items(limit) if key in fields else []


def _hand(field: Field, board: Board, full: tuple[str, ...]) -> tuple[str, ...]:
    hand = field.read_all(notation.parse_card, board)
    for card in hand:
        if card not in full:
            raise field.error(f"{card} is no card of this player's; dragons name the other players")
        if hand.count(card) > 1:
            raise field.error(f"{card} is listed twice; a hand has one of each card")
    return tuple(sorted(hand, key=card_order))


def _player(
    colour: str, fields: Mapping[str, Field], board: Board, colours: Collection[str], rules: Rules
) -> Player:
    hand = full_hand(colour, colours)
    then = fields["then"].word() if "then" in fields else "wait"
    if then not in ("wait", "?"):
        raise fields["then"].error(f'must be "wait" or "?", not {quoted(then)}')
    reserve = [
        f.read(notation.parse_plank, board) for f in items_under(fields, "reserve", MAX_PLANKS)
    ]
    played = [f.read(notation.parse_card, board) for f in items_under(fields, "played", MAX_SLOTS)]
    program = [
        f.read(notation.parse_action, board) for f in items_under(fields, "program", MAX_SLOTS)
    ]
    forfeited = "forfeited" in fields and fields["forfeited"].flag()
    if forfeited and not rules.remove_loses_turn:
        raise fields["forfeited"].error("needs remove_loses_turn = true under [rules]")
    return Player(
        colour,
        pawn=colour,
        reserve=tuple(sorted(reserve)),
        hand=_hand(fields["hand"], board, hand) if "hand" in fields else hand,
        played=tuple(played),
        program=tuple(program),
        then=WAIT if then == "wait" else ANY,
        forfeited=forfeited,
    )


def _player_tables(field: Field, board: Board, schema: Schema) -> dict[str, Mapping[str, Field]]:
    if not isinstance(field.value, Mapping):
        raise field.error("must be one table for each player, as in [players.pink]")
    tables: dict[object, object] = {c: {} if v is None else v for c, v in field.value.items()}
    entries = replace(field, value=tables).entries()
    for colour, entry in sorted(entries.items()):
        if colour in schema.HOMES and not board.is_village(colour):
            raise entry.error(f'misplaced key; "{colour}" belongs {schema.HOMES[colour]}')
        replace(entry, value=colour).read(notation.parse_colour, board)
    if not 1 <= len(entries) <= MAX_PLAYERS:
        raise field.error(f"a game has 1 to {MAX_PLAYERS} players, not {len(entries)}")
    return {c: schema.table(entries[c], schema.PLAYER_KEYS) for c in board.seats if c in entries}


class Seating(NamedTuple):
    """What either game's file says of its players. `tables` has their keys, in seat order."""

    tables: dict[str, Mapping[str, Field]]
    first: str
    hero: str


def read_seating(
    fields: Mapping[str, Field], board: Board, schema: Schema, hero: Field | None
) -> Seating:
    """`hero` changes who asks, and never the position itself."""
    colours = list(tables := _player_tables(fields["players"], board, schema))
    heroes = [f.read(parse_player, colours) for f in (fields.get("hero"), hero) if f is not None]
    if not heroes and len(colours) > 1:
        raise replace(fields["players"], key="hero").error(
            f'is required with more than one player; add hero = "{colours[0]}" at the top'
        )
    heroes = heroes or colours
    first = fields["first"].read(parse_player, colours) if "first" in fields else heroes[0]
    return Seating(tables, first, heroes[-1])


def _parse_pawn(text: str, position: Position) -> Place:
    """A span stands for the one plank across it."""
    if not isinstance(place := notation.parse_place_or_span(text, position.board), Span):
        return place
    planks = [laid.plank for laid in position.planks if laid.span == place]
    if not planks:
        raise InputError(f"no plank lies across {place}; add one to `planks`, or move the pawn")
    if len(planks) > 1:
        raise InputError(f"{listed(planks)} lie across {place}; name the one that it stands on")
    return planks[0]


def _with_default_reserves(position: Position, colours: list[str]) -> Position:
    placed = {laid.plank for laid in position.planks} | set(position.lost)
    placed |= {plank for player in position.players for plank in player.reserve}
    for colour in colours:
        position = position.with_reserve(colour, set(position.board.planks_of(colour)) - placed)
    return position


def _with_slot_cards_in_programs(position: Position) -> Position:
    """In mid-slot a file may count a resolved card as played. The model keeps it in `program`."""
    for player in position.players:
        if position.has_resolved(player.colour) and len(player.played) == position.slot:
            *earlier, card = player.played
            program = player.program or (Action(card),)
            if program[0].card == card:
                moved = replace(player, played=tuple(earlier), program=program)
                position = position.with_player(moved)
    return position


def read_position(
    fields: Mapping[str, Field], board: Board, rules: Rules, seating: Seating
) -> Position:
    tables, colours = seating.tables, list(seating.tables)
    lost = [f.read(notation.parse_plank, board) for f in items_under(fields, "lost", MAX_PLANKS)]
    position = Position(
        board,
        rules,
        tuple(_player(colour, tables[colour], board, colours, rules) for colour in colours),
        first=seating.first,
        slot=fields["slot"].whole(1, rules.slots) if "slot" in fields else 1,
        lost=tuple(sorted(lost)),
    )
    if "next" in fields:
        resolved = position.order.index(fields["next"].read(parse_player, colours))
        position = _with_slot_cards_in_programs(replace(position, resolved=resolved))
    if "stones" in fields:
        position = position.with_stones(fields["stones"].read_all(notation.parse_support, board))
    planks = items_under(fields, "planks", MAX_PLANKS)
    position = position.with_planks(item.read(notation.parse_laid, board) for item in planks)
    for colour, table in tables.items():
        if "pawn" in table:
            position = position.with_pawn(colour, table["pawn"].read(_parse_pawn, position))
    unlisted = [colour for colour in colours if "reserve" not in tables[colour]]
    return _with_default_reserves(position, unlisted)


def played_warnings(position: Position, hero: str) -> list[str]:
    count = len(position.player(hero).played)
    if count == position.slot - 1:
        return []
    return [
        f"players.{hero}.played: {position.slot - 1} slot(s) of this turn have passed, but "
        f"{count} card(s) are listed; only those count as used"
    ]


def staying_warnings(position: Position) -> list[str]:
    """It is no error, since the same file may be read under another table's rules."""
    return [
        f"players.{player.colour}.program: {may_not_stay().message}"
        for player in position.players
        if not position.rules.move2_may_stay and any(e.outcome == "stays" for e in player.program)
    ]


def dragon_warnings(position: Position) -> list[str]:
    """A dragon that was written in after its target's card had been played cancels nothing."""
    return [
        f'players.{colour}.program: "{entry}" has resolved, though the dragon of {listed(dragons)} '
        f'cancels it; if the board shows its effect, undo that, and write "{entry.card} cancelled"'
        for colour in position.order[: position.resolved]
        if (entry := position.player(colour).entry()).parts
        and (dragons := turns.dragons_on(position, colour))
    ]
