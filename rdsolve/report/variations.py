"""A forced win's variations, in words and as plain data."""

from collections.abc import Sequence
from textwrap import fill
from typing import Any

from rdsolve.model.actions import WAIT, Action
from rdsolve.questions.answers import Defence, Variation
from rdsolve.questions.duel import clocks
from rdsolve.questions.goals import Goal
from rdsolve.report.lines import line_text, step_records, with_turns
from rdsolve.rules.messages import counted

NAMED = 3
"""How many of a variation's defences are named in words."""
ROWS = 6
"""How many cards of a variation are spelt out. The rest are given in notation."""
ROOMY, SPELT_OUT = 6, 2
"""With more variations than that, only the first few are spelt out."""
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
    when = f" in slot {slot}" + f" of turn {turn}" * (turn > 1)
    when = f", as turn {turn} starts," if variation.conditions[0].commits else when
    lead = f"In variation {variation.parent}, if" if variation.parent else "If"
    either = ", or ".join(str(each) for each in variation.conditions)
    return f"{lead}{when} {either}"


def threat_text(plan: Variation) -> str:
    told = (f"Left alone, {_moves(each, [each[-1].slot])}, and wins." for each in plan.threats)
    return " ".join(told)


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


def _reply_start(variation: Variation, hero: str) -> int:
    """The step at which the hero turns to it, or else at which it leaves its parent."""
    if not variation.conditions:
        return variation.shared
    (clock, commits, _), steps = variation.conditions[0], variation.steps
    timed = enumerate(zip(clocks(steps), steps, strict=True))
    due = (k for k, (n, step) in timed if n == clock and (commits or step.colour == hero))
    return next(due, len(steps))


def reply(variation: Variation, hero: str) -> list[Action]:
    steps = variation.steps[_reply_start(variation, hero) :]
    return [step.action for step in steps if step.colour == hero]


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
        "threats": [list(map(defence_record, each)) for each in variation.threats],
    }


def _variation_text(variation: Variation, hero: str, goal: Goal) -> str:
    """Before the reply, only the moves of the defence have rows."""
    steps, start = variation.steps, _reply_start(variation, hero)
    chosen = {move[:3] for move in variation.defences[0]}
    shown = [
        k
        for k, (turn, step) in enumerate(with_turns(steps))
        if k >= min(start, variation.shared)
        and step.action != WAIT
        and (k >= start or (step.colour, turn, step.before.slot) in chosen)
    ]
    stop = max(shown[ROWS - 2], start) if len(shown) > ROWS else len(steps)
    text = line_text(steps[:stop], hero, goal=goal, only=shown)
    if actions := [str(step.action) for step in steps[stop:] if step.colour == hero]:
        text += f"\n     then {'; '.join(actions)}"
    return _paragraph(variation, text)


def _paragraph(variation: Variation, text: str) -> str:
    rows = f"{heading(variation)} ({counted(variation.length, 'slot')}):", text
    return "\n".join((*rows, f"     {also}") if (also := also_committed(variation)) else rows)


def _filled(text: str, indent: int = 0) -> str:
    return fill(text, WIDTH, subsequent_indent=" " * indent, break_on_hyphens=False)


def variation_paragraphs(variations: Sequence[Variation], hero: str, goal: Goal) -> list[str]:
    *biting, plan = variations
    numbered, spelt = list(enumerate(biting, 1)), SPELT_OUT if len(biting) > ROOMY else ROOMY
    brief = (_filled(f"{n}. {heading(v)}: {reply_text(v, hero)}", 5) for n, v in numbered[spelt:])
    paragraphs = (
        _filled(threat_text(plan)),
        _paragraph(plan, line_text(plan.steps, hero, goal=goal)),
        *(f"{n}. {_variation_text(each, hero, goal)}" for n, each in numbered[:spelt]),
        "\n".join(brief),
        _filled(closing(variations, hero)),
    )
    return list(filter(None, paragraphs))
