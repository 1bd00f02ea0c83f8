"""A forced win, or the lack of one, in words and as plain data."""

from collections.abc import Sequence
from typing import Any

from rdsolve.questions.answers import Refutation, Solution
from rdsolve.questions.goals import terms
from rdsolve.report.answers import aligned
from rdsolve.report.lines import line_text, solo_verdict, step_records
from rdsolve.report.variations import defence_record, variation_paragraphs, variation_record
from rdsolve.rules.messages import counted

SHOWN = 8


def _refutation_record(refutation: Refutation) -> dict[str, Any]:
    return {
        "program": refutation.program,
        "defence": list(map(defence_record, refutation.defences)),
        "text": refutation.verdict,
        "steps": step_records(refutation.steps),
        "final": refutation.final,
    }


def duel_record(solution: Solution, with_tries: bool) -> dict[str, Any]:
    record: dict[str, Any] = {
        "forced": not solution.goal.help,
        "program": solution.program if solution.length is not None else None,
        "refutations": list(map(_refutation_record, solution.refutations)),
        "notes": solution.notes,
        "variations": [variation_record(each, solution.hero) for each in solution.variations],
        "variations_complete": any(each.complete for each in solution.variations),
    }
    if with_tries:
        tries = solution.tries
        record["tries"] = None if tries is None else list(map(_refutation_record, tries))
    return record


def verdict(hero: str, solution: Solution, given_program: bool = False) -> str:
    """The words for a solo puzzle also serve a duel that is undecided, over, or helped."""
    said, helped = terms(solution.goal), solution.goal.help
    if helped and not given_program:
        return solo_verdict(hero, solution)
    if solution.forced and solution.status == "none" and not solution.every_horizon:
        why = f": {solution.reason}" if solution.reason else ""
        if given_program:
            what = f"{said.win}, even with help" if helped else f"force {said.a_win}"
            return f"Proven: this program does not {what}{why}."
        within = counted(solution.max_turns, "turn")
        return f"Proven: {hero} can't force {said.a_win} within {within}{why}."
    if not (solution.forced and solution.status == "shortest" and solution.length):
        return solo_verdict(hero, solution)
    within = f"{counted(solution.length, 'slot')} ({counted(solution.turns or 0, 'turn')})"
    if given_program:
        how = "with the opponents' help" if helped else "whatever the opponents do"
        return f"Proven: this program {said.wins} within {within}, {how}."
    return f"{hero} forces {said.a_win} in {within}. Proven shortest."


def _tries_text(tries: Sequence[Refutation]) -> str:
    by_defence: dict[str, list[str]] = {}
    for each in tries:
        by_defence.setdefault(each.verdict, []).append(" ".join(each.program))
    lines = [f"Tries: {counted(len(tries), 'program')} with just one defence."]
    for defence, programs in by_defence.items():
        lines += [
            f"  The only defence is that {defence}:",
            *(f"    {program}" for program in programs[:SHOWN]),
        ]
        if len(programs) > SHOWN:
            lines.append(f"    and {len(programs) - SHOWN:,} more, which --json lists")
    return "\n".join(lines)


def _final_text(final: Refutation, solution: Solution) -> str:
    hero, turns = solution.hero, counted(solution.max_turns, "turn")
    ending = f"That ends {hero}'s last threat to {terms(solution.goal).win} within {turns}."
    if final.steps == solution.refutations[0].steps:
        return ending  # The line has just been shown: it leaves nothing to play on for.
    rows = f"Playing on fails too: {final.verdict}.", line_text(final.steps, hero), ending
    return "\n".join(filter(None, rows))


def duel_paragraphs(solution: Solution, hero: str, spare: Sequence[str]) -> list[str]:
    """What follows the verdict. `spare` are the cards for the slots after the win."""
    paragraphs = []
    if solution.steps:
        filler = f" (then any cards, such as {' '.join(spare)})" * (
            solution.turns == 1 and bool(spare)
        )
        if solution.program:
            paragraphs.append(f"Commit now: {' '.join(solution.program)}{filler}")
    if solution.variations:
        paragraphs += variation_paragraphs(solution.variations, hero, solution.goal)
    elif solution.steps:
        defence = "one defence" if solution.status == "found" else "the longest defence"
        how = "With the opponents' help" if solution.goal.help else f"Against {defence}"
        paragraphs.append(f"{how}:\n" + line_text(solution.steps, hero, goal=solution.goal))
    quickest = [each for each in solution.refutations if not each.final]
    if len(quickest) > 1 or (quickest and solution.status != "none"):
        rows = aligned([(" ".join(each.program), each.verdict) for each in quickest], "  ")
        paragraphs.append("\n".join(["The quickest threats, and what stops them:", *rows]))
    if quickest and (first := quickest[0]).steps:
        paragraphs.append(f"How {' '.join(first.program)} fails:\n" + line_text(first.steps, hero))
    paragraphs += (_final_text(each, solution) for each in solution.refutations if each.final)
    paragraphs += [f"Note: {note}." for note in solution.notes]
    if solution.tries:
        paragraphs.append(_tries_text(solution.tries))
    elif solution.tries is not None:
        paragraphs.append("There are no tries: no program fails to just one defence.")
    return paragraphs
