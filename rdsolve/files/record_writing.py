"""Writing a game as a record that loads back to the same game."""

from collections.abc import Iterator, Sequence

from rdsolve.files.boards import standard_board
from rdsolve.files.writing import position_to_toml
from rdsolve.model.actions import Action
from rdsolve.model.position import Position
from rdsolve.rules.turns import Step


def _heading(start: Position, hero: str) -> str:
    """A few settings for a new game on the standard board, and otherwise a whole puzzle file."""
    if start != Position.start(standard_board(), start.order, start.rules):
        return position_to_toml(start, hero)
    lines = [f"players: {', '.join(start.order)}", *[f"hero: {hero}"] * (hero != start.first)]
    if changed := start.rules.changed:
        lines.append(f"rules: {', '.join(f'{k} = {v}'.lower() for k, v in changed.items())}")
    return "\n".join(lines) + "\n"


def _slots(steps: Sequence[Step], end: Position) -> Iterator[tuple[int, dict[str, Action]]]:
    actions = {}
    for step in steps:
        actions[step.colour] = step.action
        if not step.after.resolved:
            yield step.before.slot, actions
            actions = {}
    # Cards that were shown and have not resolved matter too: one may be a dragon.
    shown = ((colour, end.player(colour).entry()) for colour in end.order[end.resolved :])
    if actions := actions | {colour: entry for colour, entry in shown if entry.names_card}:
        yield end.slot, actions


def record_text(start: Position, hero: str, steps: Sequence[Step], end: Position) -> str:
    """`end` is the last position as an onlooker sees it."""
    lines, turn = [_heading(start, hero), "turn 1"], 1
    for count, (slot, actions) in enumerate(_slots(steps, end)):
        if slot == 1 and count:
            lines += ["", f"turn {(turn := turn + 1)}"]
        lines.append(f"{slot}. " + "; ".join(f"{c} {action}" for c, action in actions.items()))
    lines += ["", f"{end.winner} wins"] if end.winner else []
    return "\n".join(lines) + "\n"
