"""A line of play as pictures: a storyboard with a panel for each slot, or one animation."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from xml.etree.ElementTree import Element

from rdsolve.draw.film import Film, Shot
from rdsolve.draw.markup import node
from rdsolve.draw.pieces import PieceDrawing
from rdsolve.draw.shapes import ALARM, XY, moved
from rdsolve.draw.svg import picture as picture
from rdsolve.model.actions import WAIT
from rdsolve.model.pieces import Plank
from rdsolve.model.position import Position
from rdsolve.questions.answers import Variation
from rdsolve.questions.assumptions import assumed, assumptions
from rdsolve.questions.goals import WIN, Goal, is_met_after, statement
from rdsolve.report.lines import step_words, with_turns
from rdsolve.report.variations import (
    ROOMY,
    SPELT_OUT,
    also_committed,
    closing,
    heading as variation_heading,
    threat_text,
)
from rdsolve.rules.turns import Step

BRANCH_SHOTS = 3


def walk(step: Step) -> list[XY]:
    """The points that a step's pawn passes."""
    start, end = step.before.player(step.colour).pawn, step.after.player(step.colour).pawn
    passed = step.action.parts[:-1] if step.action.card in ("move2", "jump") else ()
    if start == end and not passed:
        return []
    before, after, colour = PieceDrawing(step.before), PieceDrawing(step.after), step.colour
    middle = [before.spot(place, colour) for place in passed if isinstance(place, Plank | str)]
    return [before.spot(start, colour), *middle, after.spot(end, colour)]


def new_pieces(before: Position, after: Position) -> set[str]:
    planks = {str(laid.plank) for laid in after.planks if laid not in before.planks}
    return planks | set(after.stones) - set(before.stones)


def _crosses(step: Step, drawing: PieceDrawing) -> Iterator[Element]:
    """A cross where the step took a piece away."""
    before, after = step.before, step.after
    gone: list[XY] = [
        drawing.board.points[name] for name in before.stones if name not in after.stones
    ]
    gone += [drawing.middle(laid.span) for laid in before.planks if laid not in after.planks]
    for at in gone:
        placing = moved(at, drawing.kit.unit)
        yield node(
            "path", d="M-9 -9L9 9M9 -9L-9 9", stroke=ALARM, stroke_width=4, transform=placing
        )


def _shot(heading: str, drawing: PieceDrawing, steps: Sequence[Step]) -> Shot:
    caption = []
    for step in steps:
        if step.action != WAIT:
            words = step_words(step)
            caption.append((f"{step.colour}: {step.action}", False))
            caption.append((words + ", and win" * bool(step.after.winner), True))
    if drawing.hero:
        reserve = " ".join(map(str, drawing.position.player(drawing.hero).reserve))
        caption.append((f"{drawing.hero}'s reserve: {reserve or 'empty'}", True))
    if (
        drawing.hero
        and not steps
        and (told := assumed(assumptions(drawing.position, drawing.hero)))
    ):
        caption.append((f"Assumed: {told}", True))
    return Shot(
        heading,
        caption,
        drawing.pieces(),
        {colour: drawing.pawn(colour) for colour in drawing.position.colours},
        {step.colour: points for step in steps if (points := walk(step))},
        [cross for step in steps for cross in _crosses(step, drawing)],
    )


def _slots(steps: Sequence[Step], first: int = 0) -> list[tuple[str, list[Step]]]:
    """Each slot's name and steps, from the slot of one step on."""
    numbered = list(with_turns(steps))[first - steps[first].before.resolved if first else 0 :]
    groups = groupby(numbered, lambda each: f"Turn {each[0]}, slot {each[1].before.slot}")
    return [(name, [step for _, step in group]) for name, group in groups]


def film(
    start: Position,
    steps: Sequence[Step],
    hero: str | None,
    variations: Sequence[Variation] = (),
    goal: Goal = WIN,
    key: Sequence[str] = (),
) -> Film:
    """The line; and if that is the plan of these `variations`, each other from where it begins.

    The `key` is the cards that a forced win commits at the start.
    """
    opening = PieceDrawing(start, hero)
    shots, points = [_shot("Start", opening, ())], opening.points()
    scenes = [(f"{n}. {name}", "", slot) for n, (name, slot) in enumerate(_slots(steps), 1)]
    for number, branch in enumerate(variations[:-1], 1):
        slots = _slots(branch.steps, min(branch.shared, len(branch.steps) - 1))
        most = 1 if len(variations) - 1 > ROOMY and number > SPELT_OUT else BRANCH_SHOTS
        if len(slots) > most:
            rest = [step for _, slot in slots[most - 1 :] for step in slot]
            slots[most - 1 :] = [("The rest" if most > 1 else "To the end", rest)]
        for n, (name, slot) in enumerate(slots):
            told = ", ".join(filter(None, (variation_heading(branch), also_committed(branch))))
            scenes.append((f"Variation {number}. {name}", told * (not n), slot))
    for heading, condition, slot in scenes:
        before, after = slot[0].before, slot[-1].after
        drawing = PieceDrawing(after, hero, lit=new_pieces(before, after))
        shot = _shot(heading, drawing, slot)
        shots.append(
            replace(shot, caption=[(condition, False)] * bool(condition) + [*shot.caption])
        )
        points += drawing.points()
    if key:
        lead = [(f"The key: {' '.join(key)}", False)]
        if variations and hero:
            also, threat = also_committed(variations[-1]), threat_text(variations[-1])
            lead += [(threat, True)] * bool(threat)
            lead += [(f"The plan ends {also}.", True)] * bool(also)
            lead += [(closing(variations, hero), True)]
        shots[0] = replace(shots[0], caption=[*lead, *shots[0].caption])
    if hero and goal != WIN:
        shots[0] = replace(shots[0], caption=[(statement(goal, hero), False), *shots[0].caption])
        end = len(_slots(steps))
        if is_met_after(goal, start, hero, steps):
            shots[end] = replace(shots[end], heading=f"{shots[end].heading}: the goal is met")
    return Film(opening.background(goal), shots, opening.kit.frame(points), opening.kit.unit)
