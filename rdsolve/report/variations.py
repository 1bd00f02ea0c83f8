"""A forced win's variations, in words and as plain data."""

from collections.abc import Sequence
from typing import Any

from rdsolve.model.actions import WAIT, Action
from rdsolve.questions.answers import Defence, Variation
from rdsolve.questions.goals import Goal
from rdsolve.report.lines import line_text, step_records, with_turns
from rdsolve.rules.messages import counted

NAMED = 3
"""How many of a variation's defences are named in words."""
ROWS = 6
"""How many cards of a variation are spelt out. The rest are given in notation."""
PLAN = "The plan"
OTHERWISE = "Against anything else, keep to the plan."


def defence_record(defence: Defence) -> dict[str, Any]:
    return {**defence._asdict(), "action": str(defence.action)}


def _moves(defence: Sequence[Defence], slots: Sequence[int]) -> str:
    """Its last move may come in any of these slots."""
    words, colour = [], None
    for k, move in enumerate(defence, 1):
        when = " or ".join(map(str, slots)) if k == len(defence) else move.slot
        who = f"{move.colour} plays " * (move.colour != colour)
        words.append(
            f"{who}{move.action} in slot {when}" + f" of turn {move.turn}" * (move.turn > 1)
        )
        colour = move.colour
    return ", then ".join(words)


def heading(variation: Variation) -> str:
    """As in "If red plays remove pink1 in slot 1 or 2"."""
    slots: dict[tuple[Defence, ...], list[int]] = {}
    for *earlier, last in filter(None, variation.defences):
        slots.setdefault((*earlier, last._replace(slot=0)), []).append(last.slot)
    if not slots:
        return PLAN
    (first, when), *others = slots.items()
    named = [_moves(first, when)]
    for defence, when in others[: NAMED - 1]:
        words = _moves(defence[-1:] if defence[:-1] == first[:-1] else defence, when)
        named.append(words.removeprefix(f"{first[-1].colour} plays "))
    more = len(slots) - NAMED
    return "If " + ", or ".join(named) + f", or {more} more like these" * (more > 0)


def reply(variation: Variation, hero: str) -> list[Action]:
    """The hero's actions from where the line leaves the plan."""
    return [step.action for step in variation.steps[variation.shared :] if step.colour == hero]


def variation_record(variation: Variation, hero: str) -> dict[str, Any]:
    return {
        "defences": [list(map(defence_record, each)) for each in variation.defences],
        "text": heading(variation),
        "length": variation.length,
        "reply": list(map(str, reply(variation, hero))),
        "steps": step_records(variation.steps),
        "shared": variation.shared,
    }


def _variation_text(variation: Variation, hero: str, goal: Goal) -> str:
    steps, start = variation.steps, variation.shared
    shown = [k for k in range(start, len(steps)) if steps[k].action != WAIT]
    stop = shown[ROWS - 2] if len(shown) > ROWS else len(steps)
    text = line_text(steps[:stop], hero, goal=goal, start=start)
    rest = list(with_turns(steps))[stop:]
    if actions := [str(step.action) for _, step in rest if step.colour == hero]:
        text += f"\n     then {'; '.join(actions)}"
    return f"{heading(variation)} ({counted(variation.length, 'slot')}):\n{text}"


def variation_paragraphs(variations: Sequence[Variation], hero: str, goal: Goal) -> list[str]:
    *biting, plan = variations
    title = f"{PLAN} ({counted(plan.length, 'slot')}):\n"
    paragraphs = [title + line_text(plan.steps, hero, goal=goal)]
    paragraphs += (_variation_text(each, hero, goal) for each in biting)
    return [*paragraphs, OTHERWISE if biting else "No defence was found that changes the plan."]
