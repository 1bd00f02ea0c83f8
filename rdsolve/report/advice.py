"""Advice, in words and as data."""

from rdsolve.play.advice import Advice, Recommendation
from rdsolve.play.estimates import Estimate
from rdsolve.report.answers import Record
from rdsolve.rules.messages import counted

_FORCED = {
    "found": "The first program is a proven forced win. The rest are estimates, not proofs.",
    "none": "No win can be forced in this turn. All below is an estimate, not a proof.",
    "undecided": "A forced win is not ruled out. All below is an estimate, not a proof.",
}


def _figures(estimate: Estimate | None) -> dict[str, float] | None:
    return estimate and {name: round(value, 4) for name, value in estimate._asdict().items()}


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
    }


def advice_record(hero: str, advice: Advice) -> Record:
    programs = list(map(_record, advice.programs))
    return {"estimate": True, "hero": hero, **vars(advice), "programs": programs}


def _percent(chance: Estimate) -> str:
    return f"{chance.value:.0%} ({chance.low:.0%} to {chance.high:.0%})"


def _text(rank: int, each: Recommendation) -> str:
    lines = [f"{rank}. {' '.join(each.program) or '(no card is left)'}"]
    if each.forced_length:
        lines.append(
            f"wins within {counted(each.forced_length, 'slot')}, whatever the opponents do"
        )
        lines.append('for its choices, run solve with then = "?" for each opponent')
    if each.win_chance and each.fall_risk:
        lines.append(f"wins the game     {_percent(each.win_chance)}")
        if slots := each.slots_to_win:
            lines.append(
                f"slots, if it wins {slots.value:.1f} ({slots.low:.1f} to {slots.high:.1f})"
            )
        lines.append(f"falls this turn   {_percent(each.fall_risk)}")
    if worst := each.worst_dragon:
        lines.append(f"worst dragon      slot {worst.slot}: then wins {_percent(worst.win_chance)}")
    return "\n   ".join(lines)


def advice_text(hero: str, advice: Advice) -> list[str]:
    heading = (
        f"Advice for {hero}. {_FORCED[advice.forced_win]}\n"
        f"The best of {counted(advice.considered, 'program')} tried, each in "
        f"{counted(advice.samples, 'game')} against model opponents (seed {advice.seed}).\n"
        "Brackets give 95% confidence intervals. Stronger opponents will lower these chances."
    )
    return [heading, *(_text(rank, each) for rank, each in enumerate(advice.programs, 1))]
