"""Actions and lines of play in words, for a person at a table."""

from collections.abc import Iterator, Sequence
from typing import Any

from rdsolve.model.actions import WAIT, Action, Lost, Part
from rdsolve.model.cards import PAWN_CARDS, STONE_CARDS, is_dragon
from rdsolve.model.pieces import Laid, Plank, is_point
from rdsolve.model.position import Position
from rdsolve.questions.answers import Solution
from rdsolve.questions.goals import WIN, Goal, is_met_after, terms
from rdsolve.rules import movement
from rdsolve.rules.building import open_spans, removable
from rdsolve.rules.effects import after_part
from rdsolve.rules.messages import counted, listed
from rdsolve.rules.turns import Step, dragons_on


def _place(position: Position, place: Part) -> str:
    if isinstance(place, Plank):
        return f"{place} ({position.span_of(place)})"
    return f"village {place}"


def _building(position: Position, colour: str, card: str, part: Part) -> str:
    if isinstance(part, Laid):
        return f"lay {part.plank} on {part.span}"
    if isinstance(part, Lost):
        why = "as if misjudged" if open_spans(position, part.plank) else "which fits nowhere"
        return f"discard {part.plank}, {why}"
    if card != "remove":
        return "no plank is left to lay"
    if isinstance(part, Plank):
        return f"take {_place(position, part)} into the reserve"
    if part:
        return f"return stone {part} to the supply"
    if removable(position, colour):
        return "choose to take nothing"
    lost = ", so the rest of the turn is lost" * position.rules.remove_loses_turn
    return f"nothing can be removed{lost}"


def _stones(parts: Sequence[Part]) -> str:
    islands = [part for part in parts if part]
    if not islands:
        return "no stone can be put down"
    spots = [f"at {name}" if is_point(str(name)) else f"on island {name}" for name in islands]
    if len(islands) == 1:
        return f"put a stone {spots[0]}" + "; no second can go down" * (len(parts) > 1)
    if any(is_point(str(name)) for name in islands):
        return f"put stones {listed(spots)}"
    return f"put stones on islands {listed(islands)}"


def describe(position: Position, colour: str, action: Action) -> str:
    """What a legal action does in this position."""
    card, parts, pawn = action.card, action.parts, position.player(colour).pawn
    if action == WAIT:
        return "do nothing"
    if action.outcome == "stays":
        return f"stay {'on' if isinstance(pawn, Plank) else 'in'} {_place(position, pawn)}"
    if action.outcome == "cancelled" and position.player(colour).forfeited:
        return "no effect: a remove with nothing to take has lost the rest of the turn"
    if action.outcome == "cancelled":
        return f"cancelled by the dragon of {listed(dragons_on(position, colour))}"
    if action.outcome == "falls":
        result = "stay in" if pawn == colour else "fall in the river and go back to"
        step = "second step" if movement.steps(position, colour) else "step"
        return f"no {'jump' if card == 'jump' else step} is open: {result} village {colour}"
    if is_dragon(card):
        return f"cancel {card.partition('-')[2]}'s card in this slot"
    if card == "jump":
        over = listed(p.colour for p in position.players if p.pawn == parts[0])
        return f"jump over {over} on {_place(position, parts[0])} to {_place(position, parts[1])}"
    if card in PAWN_CARDS:
        return "step to " + ", then to ".join(_place(position, part) for part in parts)
    if card in STONE_CARDS:
        return _stones(parts)
    told = []
    for part in parts:
        told.append(_building(position, colour, card, part))
        position = after_part(position, colour, card, part)
    return ", then ".join(dict.fromkeys(told))


def step_words(step: Step) -> str:
    words = describe(step.before, step.colour, step.action)
    return f"any harmless card; for instance, {words}" if step.harmless else words


def with_turns(steps: Sequence[Step]) -> Iterator[tuple[int, Step]]:
    turn = 1
    for step in steps:
        yield turn, step
        turn += step.ends_turn


def step_records(steps: Sequence[Step]) -> list[dict[str, Any]]:
    """The steps as plain data."""
    return [
        {
            "turn": turn,
            "slot": step.before.slot,
            "colour": step.colour,
            "action": str(step.action),
            "text": step_words(step),
            "harmless": step.harmless,
        }
        for turn, step in with_turns(steps)
    ]


def line_text(
    steps: Sequence[Step],
    hero: str | None = None,
    spare: Sequence[str] = (),
    goal: Goal = WIN,
    only: Sequence[int] | None = None,
) -> str:
    """The steps, or `only` these of them, without the waits. `spare` fills the hero's last turn."""
    rows: list[tuple[int, int, str, str, str]] = []
    if steps and hero and only is None:
        opening = steps[0].before
        if len(played := opening.player(hero).played) == opening.slot - 1:
            rows += [
                (1, slot, hero, card, "(already played)") for slot, card in enumerate(played, 1)
            ]
    for k, (turn, step) in enumerate(with_turns(steps)):
        if step.action != WAIT and (only is None or k in only):
            words = step_words(step) + ", and win" * bool(step.after.winner)
            rows.append((turn, step.before.slot, step.colour, str(step.action), words))
    if rows and hero:
        turn, last, *cells, words = rows[-1]
        if not goal.is_win and is_met_after(goal, steps[0].before, hero, steps):
            rows[-1] = (turn, last, cells[0], cells[1], f"{words}: the goal is met")
        idle = "never resolves" if steps[-1].after.winner else "comes after the goal"
        for slot, card in enumerate(spare, last + 1):
            rows.append((turn, slot, hero, card, f"(fills the program; {idle})"))
    named = any(row[2] != hero for row in rows)
    who, what = (max((len(str(row[column])) for row in rows), default=0) for column in (2, 3))
    lines, shown = [], int(only is not None and all(row[0] == 1 for row in rows))
    for turn, slot, colour, action_text, words in rows:
        if turn != shown:
            lines.append(f"Turn {(shown := turn)}")
        lines.append(f"{slot:>3}  {f'{colour:<{who}}  ' * named}{action_text:<{what}}  {words}")
    return "\n".join(lines)


def solo_verdict(hero: str, solution: Solution) -> str:
    reason = f" ({solution.reason.rstrip('.')})" if solution.reason else ""
    bound = f"no line is shorter than {counted(solution.lower_bound, 'slot')}"
    said, helped = terms(solution.goal), " with the opponents' help" * solution.goal.help
    if solution.status == "none":
        within = f"within {counted(solution.max_turns, 'turn')}"
        when = ("at all" if solution.every_horizon else within) + ", even" * bool(helped)
        return f"Proven: {hero} can't {said.win} {when}{helped}{reason}."
    if solution.length is None:
        return f"Undecided{reason}. So far, {bound}."
    if solution.length == 0:
        return f"{hero} has already {said.won}."
    turns = counted(solution.turns or 0, "turn")
    wins = f"{hero} {said.wins} in {counted(solution.length, 'slot')} ({turns}){helped}"
    if solution.status == "shortest":
        return f"{wins}. Proven shortest."
    if solution.status == "undecided" and solution.length == solution.lower_bound:
        return f"{wins}. Proven shortest.\nUndecided: the rest of what was asked{reason}."
    return f"{wins}. Undecided{reason}; {bound}."
