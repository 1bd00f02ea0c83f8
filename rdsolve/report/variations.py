"""A forced win's variations, in words and as plain data."""

from collections.abc import Sequence
from textwrap import fill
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
WIDTH = 100
PLAN = "The plan"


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


def examples(variation: Variation) -> str:
    """As in "red plays remove pink1 in slot 1 or 2"."""
    slots: dict[tuple[Defence, ...], list[int]] = {}
    for *earlier, last in filter(None, variation.defences):
        slots.setdefault((*earlier, last._replace(slot=0)), []).append(last.slot)
    if not slots:
        return ""
    (first, when), *others = slots.items()
    named = [_moves(first, when)]
    for defence, when in others[: NAMED - 1]:
        words = _moves(defence[-1:] if defence[:-1] == first[:-1] else defence, when)
        named.append(words.removeprefix(f"{first[-1].colour} plays "))
    more = len(slots) - NAMED
    return ", or ".join(named) + f", or {more} more like these" * (more > 0)


def _when(variation: Variation) -> tuple[int, int]:
    """The turn and slot in which its conditions are checked."""
    start, clock = variation.steps[0].before, variation.conditions[0].clock
    return start.turns_spanned(clock), (start.slot + clock - 2) % start.rules.slots + 1


def heading(variation: Variation) -> str:
    """Its conditions. Where those are not proven, only the defences that it is known to answer."""
    if not variation.conditions:
        return f"If {examples(variation)}" if variation.defences else PLAN
    turn, slot = _when(variation)
    when = f"in slot {slot}" + f" of turn {turn}" * (turn > 1)
    when = f"as turn {turn} starts" if variation.conditions[0].commits else when
    lead = f"In variation {variation.parent}, if" if variation.parent else "If"
    either = ", or ".join(" and ".join(map(str, each.facts)) for each in variation.conditions)
    return f"{lead} {when} {either}"


def closing(variations: Sequence[Variation], hero: str) -> str:
    """What is proven of the defences that are not shown, and under what reading of the lines."""
    *biting, plan = variations
    if not plan.complete:
        return (
            "Other defences may need other replies. The key succeeds against them all, "
            "and solve --strategy writes out how."
        )
    conditions = [condition for each in biting for condition in each.conditions]
    decisions = [(each.parent, each.conditions[0][:2]) for each in biting]
    sentences = {
        "The plan holds against every defence.": not biting,
        "Against anything else, keep to the plan, or to the variation that has begun.": biting,
        f"A condition is checked just before {hero}'s card resolves.": any(
            fact.kind != "plays" for each in conditions if not each.commits for fact in each.facts
        ),
        "If two variations fit, take the later.": len(set(decisions)) < len(decisions),
        "Another plank on the same span will do to step on or take, and a card that can't be "
        "played as shown may be played in any way.": any(each.adapts for each in variations),
    }
    return " ".join(sentence for sentence, applies in sentences.items() if applies)


def reply(variation: Variation, hero: str) -> list[Action]:
    """The hero's actions from where the line leaves its parent."""
    return [step.action for step in variation.steps[variation.shared :] if step.colour == hero]


def also_committed(variation: Variation) -> str:
    """The cards of a later turn that its line doesn't come to. The key has the first turn's."""
    turn = 1 + sum(step.ends_turn for step in variation.steps[:-1])
    cards = " ".join(variation.unplayed)
    return f"with {cards} committed to follow" * bool(cards and turn > 1)


def reply_text(variation: Variation, hero: str) -> str:
    actions = "; ".join(map(str, reply(variation, hero))) or "the same cards"
    return ", ".join(filter(None, (actions, also_committed(variation))))


def _conditions_record(variation: Variation) -> dict[str, Any] | None:
    if not variation.conditions:
        return None
    turn, slot = _when(variation)
    either = [
        [{"kind": kind, "who": who and str(who), "what": str(what)} for kind, who, what in c.facts]
        for c in variation.conditions
    ]
    return {"turn": turn, "slot": slot, "commits": variation.conditions[0].commits, "any": either}


def variation_record(variation: Variation, hero: str) -> dict[str, Any]:
    return {
        "defences": [list(map(defence_record, each)) for each in variation.defences],
        "text": heading(variation),
        "length": variation.length,
        "reply": list(map(str, reply(variation, hero))),
        "steps": step_records(variation.steps),
        "unplayed": variation.unplayed,
        "parent": variation.parent,
        "shared": variation.shared,
        "when": _conditions_record(variation),
    }


def _variation_text(variation: Variation, hero: str, goal: Goal) -> str:
    steps, start = variation.steps, variation.shared
    shown = [k for k in range(start, len(steps)) if steps[k].action != WAIT]
    stop = shown[ROWS - 2] if len(shown) > ROWS else len(steps)
    text = line_text(steps[:stop], hero, goal=goal, start=start)
    rest = list(with_turns(steps))[stop:]
    if actions := [str(step.action) for _, step in rest if step.colour == hero]:
        text += f"\n     then {'; '.join(actions)}"
    return _paragraph(variation, text)


def _paragraph(variation: Variation, text: str) -> str:
    rows = f"{heading(variation)} ({counted(variation.length, 'slot')}):", text
    return "\n".join((*rows, f"     {also}") if (also := also_committed(variation)) else rows)


def variation_paragraphs(variations: Sequence[Variation], hero: str, goal: Goal) -> list[str]:
    *biting, plan = variations
    paragraphs = [_paragraph(plan, line_text(plan.steps, hero, goal=goal))]
    paragraphs += (f"{n}. {_variation_text(each, hero, goal)}" for n, each in enumerate(biting, 1))
    return [*paragraphs, fill(closing(variations, hero), WIDTH, break_on_hyphens=False)]
