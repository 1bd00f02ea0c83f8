"""A position as an SVG picture."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict
from xml.etree.ElementTree import Element

from rdsolve.draw.markup import node, svg_text
from rdsolve.draw.pieces import PieceDrawing
from rdsolve.draw.shapes import FAINT, moved
from rdsolve.draw.sheet import INDENT, Column, document, sheet
from rdsolve.errors import Violation
from rdsolve.model.actions import WAIT
from rdsolve.model.cards import full_hand
from rdsolve.model.pieces import Plank
from rdsolve.model.position import Player, Position, Rules
from rdsolve.rules.legality import position_violations


def state_of_play(position: Position) -> str:
    """Whose card resolves next, and the house rules."""
    if position.winner:
        facts = [f"{position.winner} has won"]
    else:
        facts = [f"Slot {position.slot} of {position.rules.slots}"]
        facts += [f"{position.first} is first player"] * (len(position.players) > 1)
        facts += [f"{position.next} resolves next"] * bool(position.resolved)
    facts.append(
        f"stones in the supply: {max(position.rules.stone_supply - len(position.stones), 0)}"
    )
    usual = asdict(Rules())
    changed = ((key, value) for key, value in asdict(position.rules).items() if value != usual[key])
    return " · ".join(facts + [f"{key} = {str(value).lower()}" for key, value in changed])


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
        yield then + ("waits" if player.then == WAIT else "plays any cards")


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


def players_panel(drawing: PieceDrawing) -> Column:
    position, column = drawing.position, Column()
    column.text(state_of_play(position), 11, fill=FAINT)
    for player in position.players:
        role = " (hero)" * (player.colour == drawing.hero and len(position.players) > 1)
        facts = [f"on {player.pawn}" if isinstance(player.pawn, Plank) else f"in {player.pawn}"]
        facts.append(f"goal {position.board.goals[player.colour]}")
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
) -> Element:
    """`violations` default to the position's own. The planks and supports in `lit` glow.

    User units are the board's millimetres. `board_only` leaves out the title and the panel.
    """
    violations = position_violations(position) if violations is None else violations
    drawing = PieceDrawing(position, hero, violations, lit)
    frame, name = drawing.kit.frame(drawing.points()), title or "A River Dragons position"
    if board_only:
        return document(drawing.whole(), frame, name)
    above, below = Column(), players_panel(drawing)
    above.text(title, 19, bold=True)
    below.faults(violations)
    return sheet(drawing.whole(), frame, above, below, name)


def position_svg(
    position: Position,
    hero: str | None = None,
    *,
    title: str = "",
    board_only: bool = False,
    violations: Sequence[Violation] | None = None,
    lit: Collection[str] = (),
) -> str:
    """`picture`, as text."""
    return svg_text(
        picture(position, hero, title=title, board_only=board_only, violations=violations, lit=lit)
    )
