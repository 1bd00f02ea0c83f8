"""Advice, in words and as data. What is proven and what is estimated never share a paragraph."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import ceil, floor

from rdsolve.play.advice import Advice, RankedChoice, Recommendation
from rdsolve.play.estimates import Estimate
from rdsolve.play.odds import Odds
from rdsolve.play.plans import PlannedCard
from rdsolve.play.threats import Threat
from rdsolve.questions.answers import Defence
from rdsolve.report.answers import Record, aligned
from rdsolve.report.lines import step_words
from rdsolve.report.odds import CONVENTION, how_often, odds_figures
from rdsolve.rules.messages import counted, listed

_FORCED = {
    "found": "The first program is a proven forced win. The rest are estimates, not proofs.",
    "none": "No win can be forced in this turn. Each chance below is an estimate, not a proof.",
    "undecided": "A forced win is not ruled out. Each chance below is an estimate, not a proof.",
}


def _figures(estimate: Estimate | None) -> dict[str, float] | None:
    return estimate and {name: round(value, 4) for name, value in estimate._asdict().items()}


def _planned_record(card: PlannedCard) -> Record:
    step = card.step
    does = {"action": step and str(step.action), "text": step and step_words(step)}
    return {"slot": card.slot, "card": card.card, **does, "why": card.why}


def _record(each: Recommendation) -> Record:
    worst = each.worst_dragon
    return {
        "program": each.program,
        "forced": each.forced_length is not None,
        "forced_length": each.forced_length,
        "win_chance": _figures(each.win_chance),
        "slots_to_win": _figures(each.slots_to_win),
        "fall_risk": _figures(each.fall_risk),
        "worst_dragon": worst and {"slot": worst.slot, "win_chance": _figures(worst.win_chance)},
        "weight": each.weight,
        "if_read": _figures(each.if_read),
        "safe": each.safe,
        "plan": list(map(_planned_record, each.plan)),
    }


def _threat_record(threat: Threat) -> Record:
    return {
        "colour": threat.colour,
        "length": threat.length,
        "forced": threat.forced,
        "actions": [str(step.action) for step in threat.steps],
        "program": threat.program,
        "stops": [{"slot": stop.slot, "card": stop.action.card} for stop in threat.stops],
    }


def _choice_record(choice: RankedChoice) -> Record:
    return {
        "action": str(choice.step.action),
        "text": step_words(choice.step),
        "why": choice.why,
        "forced": choice.forced_length is not None,
        "forced_length": choice.forced_length,
        "win_chance": _figures(choice.win_chance),
    }


def advice_record(hero: str, advice: Advice) -> Record:
    exact = {"odds": advice.odds, "survival": advice.survival}
    return {
        "estimate": True,
        "hero": hero,
        **vars(advice),
        "programs": list(map(_record, advice.programs)),
        "threats": list(map(_threat_record, advice.threats)),
        **{key: None if odds is None else odds_figures(odds) for key, odds in exact.items()},
        "win_chance": _figures(advice.win_chance),
        "choices": list(map(_choice_record, advice.choices)),
        "rated": advice.rated and _record(advice.rated),
    }


def _stops_text(stops: Sequence[Defence]) -> str:
    slots = defaultdict(list)
    for stop in stops:
        slots[stop.action.card].append(str(stop.slot))
    each = (f"{card} in slot {listed(when)}" for card, when in slots.items())
    return "; ".join(each).replace(" and ", " or ")


def _threat_lines(hero: str, threat: Threat) -> Iterator[str]:
    colour, how = threat.colour, ", ".join(str(step.action) for step in threat.steps)
    yield f"Threat: if left alone, {colour} wins in {counted(threat.length, 'slot')}: {how}."
    if threat.forced:
        yield f"  It is forced: with {' '.join(threat.program)}, nothing stops it in this turn."
        yield f"  {hero} has lost unless {colour} slips."
        return
    yield (
        "  It is not forced." if threat.forced is False else "  Whether it is forced is undecided."
    )
    if threat.stops:
        yield f"  {hero} stops that line with any one of: {_stops_text(threat.stops)}."
    else:
        yield f"  No one card of {hero}'s is known to stop that line."


def _odds_line(hero: str, verb: str, odds: Odds | None) -> Iterator[str]:
    if odds is None or odds.high - odds.low == 1:
        return
    between = f"between {floor(100 * odds.low)}% and {ceil(100 * odds.high)}% of the time"
    figure = between if odds.value is None else how_often(odds.value)
    said = f"{verb}s this turn {figure}" if odds.high else f"can't {verb} this turn"
    yield f"Proven odds, with best play on both sides: {hero} {said}."


def threats_text(hero: str, advice: Advice) -> str:
    """All that is proven of this turn, but a forced win of the hero's."""
    lines = [line for threat in advice.threats for line in _threat_lines(hero, threat)]
    lines = lines or ["No threat: left alone, no opponent can win in this turn."]
    if advice.defence:
        lines.append(
            f"Proven defence: with {' '.join(advice.defence)}, nobody else wins this turn."
        )
    odds = [*_odds_line(hero, "survive", advice.survival), *_odds_line(hero, "win", advice.odds)]
    return "\n".join([*lines, *odds, *[CONVENTION] * bool(odds)])


def _percent(chance: Estimate) -> str:
    return f"{chance.value:.0%} ({chance.low:.0%} to {chance.high:.0%})"


def _plan_lines(plan: Sequence[PlannedCard]) -> Iterator[str]:
    return aligned(
        [
            (str(slot), card, f"{step_words(step)}: {why}" if step else why)
            for slot, card, step, why in plan
        ]
    )


def _figure_lines(each: Recommendation) -> Iterator[str]:
    if each.forced_length:
        yield f"proven: wins within {counted(each.forced_length, 'slot')}, whatever the others do"
    if each.safe:
        yield "proven: nobody else wins this turn, with the right choices"
    if each.win_chance:
        yield f"wins the game     {_percent(each.win_chance)}"
    if each.if_read:
        yield f"if it is read     {_percent(each.if_read)}"
    if slots := each.slots_to_win:
        yield f"slots, if it wins {slots.value:.1f} ({slots.low:.1f} to {slots.high:.1f})"
    if each.fall_risk:
        yield f"falls this turn   {_percent(each.fall_risk)}"
    if worst := each.worst_dragon:
        yield f"worst dragon      slot {worst.slot}: then wins {_percent(worst.win_chance)}"


def program_text(label: str, each: Recommendation, planned: bool = True) -> str:
    often = f"  (play it {each.weight:.0%} of the time)" * (0 < each.weight < 1)
    heading = f"{label} {' '.join(each.program) or '(no card is left)'}{often}"
    return "\n   ".join([heading, *_figure_lines(each), *_plan_lines(each.plan if planned else ())])


def _choices_text(choices: Sequence[RankedChoice]) -> str:
    if not choices:
        return ""
    rows = [
        (
            f"{rank}.",
            str(step.action),
            _percent(chance) if chance else f"proven win in {counted(length or 0, 'slot')}",
            why,
        )
        for rank, (step, why, length, chance) in enumerate(choices, 1)
    ]
    heading = f"The choices for {choices[0].step.action.card}, and the chance to win with each:"
    return "\n".join([heading, *aligned(rows, "  ")])


def _mix_text(advice: Advice) -> str:
    played = [(rank, each) for rank, each in enumerate(advice.programs, 1) if each.weight]
    if not advice.win_chance or len(advice.programs) == 1:
        return ""
    chance = f"That wins about {_percent(advice.win_chance)}."
    if len(played) == 1:
        return f"Play program {played[0][0]}. {chance}"
    shares = listed(f"program {rank} for {each.weight:.0%}" for rank, each in played)
    return f"One fixed program can be read, so pick at random: {shares}. {chance}"


def advice_text(hero: str, advice: Advice) -> list[str]:
    plans = "one longest defence" if advice.forced_win == "found" else "the board as it stands"
    heading = (
        f"Advice for {hero}. {_FORCED[advice.forced_win]}\n"
        f"The best of {counted(advice.considered, 'program')} tried. Each one shown had "
        f"{counted(advice.samples, 'game')} or more against model opponents (seed {advice.seed}).\n"
        "Brackets give 95% confidence intervals. Stronger opponents will lower these chances.\n"
        f"The choices shown are for {plans}. Ask again as each card resolves."
    )
    rated = [program_text("Your program:", advice.rated)] if advice.rated else []
    ranked = (
        program_text(f"{rank}.", each, planned=rank == 1 or each.weight > 0)
        for rank, each in enumerate(advice.programs, 1)
    )
    opening = threats_text(hero, advice), heading, _choices_text(advice.choices)
    best = advice.programs[0]
    if best.win_chance and not best.win_chance.value:
        hopeless = f"No sampled game was won. {' '.join(best.program)} seems to hold out best."
        return list(filter(None, [*opening, *rated, hopeless]))
    return list(filter(None, [*opening, *rated, _mix_text(advice), *ranked]))


def _prospect(forced_length: int | None, chance: Estimate | None) -> str:
    if forced_length or not chance:
        return f"Proven to win within {counted(forced_length or 0, 'slot')}."
    return f"Estimated to win {_percent(chance)} of games."


def threats_summary(hero: str, advice: Advice) -> Record:
    """For a page, as are the next two: something to `say`, and a list of `details`."""
    first, *rest = map(str.strip, threats_text(hero, advice).splitlines())
    return {"say": first, "details": rest}


def choices_summary(choices: Sequence[RankedChoice]) -> Record:
    best, *others = (
        f"{step_words(step)}: {why}. {_prospect(length, chance)}"
        for step, why, length, chance in choices
    )
    return {"say": f"Now {best}", "details": [f"Or {other}" for other in others[:2]]}


def program_summary(each: Recommendation) -> Record:
    told = [f"Program {', '.join(each.program)}.", _prospect(each.forced_length, each.win_chance)]
    if each.safe:
        told.append("Proven: with the right choices, nobody else wins this turn.")
    if 0 < each.weight < 1:
        told.append(f"It was drawn at random: good play picks it {each.weight:.0%} of the time.")
    plan = [
        f"{card}: {f'{step_words(step)}: {why}' if step else why}"
        for _, card, step, why in each.plan
    ]
    return {"say": " ".join(told), "details": plan}
