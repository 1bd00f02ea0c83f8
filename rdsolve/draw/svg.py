"""A position as an SVG picture."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any
from xml.etree.ElementTree import Element

from rdsolve.draw.markup import node, svg_text
from rdsolve.draw.pieces import PieceDrawing
from rdsolve.draw.shapes import FAINT, moved
from rdsolve.draw.sheet import INDENT, Column, document, sheet
from rdsolve.errors import Violation
from rdsolve.model.actions import WAIT
from rdsolve.model.cards import full_hand
from rdsolve.model.pieces import Plank
from rdsolve.model.position import Player, Position
from rdsolve.questions.goals import WIN, Goal, statement
from rdsolve.report.dragons import state_of_play
from rdsolve.rules.legality import position_violations


def card_facts(position: Position, player: Player, hero: str | None) -> Iterator[str]:
    """What is known of a player's cards."""
    if player.hand != full_hand(player.colour, position.colours):
        yield f"hand: {', '.join(player.hand) or 'no cards'}"
    if player.played:
        yield f"played: {', '.join(player.played)}"
    if player.program:
        yield f"program: {', '.join(map(str, player.program))}"
    if hero and player.colour != hero:
        then = "then " * bool(player.program)
        yield then + later_play(position, player)


def later_play(position: Position, player: Player) -> str:
    """What an opponent does once its program has ended."""
    if player.then == WAIT:
        return "waits"
    is_full = player.hand == full_hand(player.colour, position.colours)
    return "plays any cards" if is_full else "chooses from its hand"


def plank_rows(
    column: Column, drawing: PieceDrawing, planks: Sequence[Plank], kind: str, left: float = INDENT
) -> None:
    scale, lengths = 1 / drawing.kit.unit, drawing.board.plank_lengths
    height = drawing.kit.plank_width * scale + 7
    row: list[Element] = []
    x = left
    for plank in planks:
        length = lengths[plank.size - 1] * scale
        if x + length > column.width:
            column.add(row, height)
            row, x = [], left
        shape = drawing.plank(plank, (0, 0), kind=kind)
        row.append(node("g", shape, transform=moved((x + length / 2, height / 2), scale)))
        x += length + 8
    if row:
        column.add(row, height)


def players_panel(drawing: PieceDrawing, goal: Goal = WIN) -> Column:
    position, column = drawing.position, Column()
    column.text(statement(goal, drawing.hero or "the hero"), 14, bold=True)
    column.text(state_of_play(position), 11, fill=FAINT)
    aim = "goal" if goal == WIN else "bound for"
    for player in position.players:
        role = " (hero)" * (player.colour == drawing.hero and len(position.players) > 1)
        facts = [f"on {player.pawn}" if isinstance(player.pawn, Plank) else f"in {player.pawn}"]
        facts.append(f"{aim} {position.board.goals[player.colour]}")
        facts.append("reserve:" if player.reserve else "empty reserve")
        with column.beside(drawing.kit.icon(player.colour)) as left:
            column.text(f"{player.colour}{role} · {' · '.join(facts)}", left=left, bold=True)
            plank_rows(column, drawing, player.reserve, "reserve")
            column.text(" · ".join(card_facts(position, player, drawing.hero)), 11, left=left)
    if position.lost:
        column.height += 6
        column.text("Out of the game:", left=INDENT, bold=True)
        plank_rows(column, drawing, position.lost, "lost")
    return column


def picture(
    position: Position,
    hero: str | None = None,
    *,
    title: str = "",
    board_only: bool = False,
    violations: Sequence[Violation] | None = None,
    lit: Collection[str] = (),
    goal: Goal = WIN,
) -> Element:
    """`violations` default to the position's own. The planks and supports in `lit` glow.

    User units are the board's millimetres. `board_only` leaves out the title and the panel.
    """
    violations = position_violations(position) if violations is None else violations
    drawing = PieceDrawing(position, hero, violations, lit)
    frame, name = drawing.kit.frame(drawing.points()), title or "A River Dragons position"
    if board_only:
        return document(drawing.whole(goal), frame, name)
    below = players_panel(drawing, goal)
    below.faults(violations)
    return sheet(drawing.whole(goal), frame, title, below, name)


def position_svg(position: Position, hero: str | None = None, **options: Any) -> str:
    """`picture`, as text."""
    return svg_text(picture(position, hero, **options))
