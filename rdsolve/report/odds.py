"""The odds of a turn, in words and as data."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import starmap
from math import lcm

from rdsolve.model.cards import dragon
from rdsolve.play.odds import Odds, Weighted
from rdsolve.questions.goals import Goal, Posed, goal_record, statement
from rdsolve.report.answers import Record, aligned
from rdsolve.rules.messages import counted

CONVENTION = (
    "Convention: both programs are chosen in secret, then turned face up and played perfectly."
)


def _mix_record(mix: Sequence[Weighted]) -> list[Record]:
    return [{"program": each.program, "weight": str(each.weight)} for each in mix]


def odds_figures(odds: Odds) -> Record:
    return {
        "status": odds.status,
        "value": None if odds.value is None else str(odds.value),
        "low": str(odds.low),
        "high": str(odds.high),
        "programs": _mix_record(odds.programs),
        "defences": _mix_record(odds.defences),
        "opponent": odds.opponent,
        "reason": odds.reason,
    }


def odds_record(puzzle: Posed, odds: Odds) -> Record:
    asked = {"hero": puzzle.hero, **goal_record(puzzle), "convention": CONVENTION}
    return odds_figures(odds) | asked | {"seconds": round(odds.seconds, 4)}


def how_often(chance: Fraction) -> str:
    """Such as "4 times in 5 (80%)"."""
    if chance in (0, 1):
        return "every time" if chance else "never"
    times = {1: "once", 2: "twice"}.get(chance.numerator, f"{chance.numerator:,} times")
    return f"{times} in {chance.denominator:,} ({100 * float(chance):.3g}%)"


def _is_even(mix: Sequence[Weighted]) -> bool:
    return len({each.weight for each in mix}) == 1


def _way(mix: Sequence[Weighted]) -> str:
    if len(mix) == 1:
        return "this program"
    how = "at random" if _is_even(mix) else "at random, each as often as shown"
    return f"one of these {len(mix)} programs, picked {how}"


def _listing(heading: str, mix: Sequence[Weighted]) -> str:
    parts = lcm(*(each.weight.denominator for each in mix))
    rows = [(f"{each.weight * parts}/{parts}" if mix[1:] else "", *each.program) for each in mix]
    width = max(map(len, rows))
    table = aligned([row + ("",) * (width - len(row)) for row in rows], "  " * bool(mix[1:]))
    return "\n".join([heading, *table])


def _dragon_note(mix: Sequence[Weighted], victim: str) -> str:
    """What an even mix does with its dragon, if each of its programs has it in another slot."""
    card = dragon(victim)
    slots = {each.program.index(card) for each in mix if card in each.program}
    spread = len(mix) > 1 and _is_even(mix) and len(slots) == len(mix)
    return ", which puts its dragon in a random slot" * spread


def _verdict(hero: str, goal: Goal, odds: Odds) -> str:
    does = f"{hero} {'wins' if goal.is_win else 'meets the goal in'} this turn"
    if odds.value is None:
        least = f"at least {how_often(odds.low)}" if odds.low else ""
        most = f"at most {how_often(odds.high)}" if odds.high < 1 else ""
        proven = ", and ".join(filter(None, [least, most]))
        return f"Undecided ({odds.reason})." + f" Proven so far: {does} {proven}." * bool(proven)
    if not odds.value:
        fails = "win" if goal.is_win else "meet the goal in"
        return f"{hero} can't {fails} this turn against best play: the odds are exactly 0."
    return f"{does} {how_often(odds.value)}. The odds are exactly {odds.value}."


def _notes(puzzle: Posed) -> list[str]:
    position, left = puzzle.position, puzzle.position.slots_within(1)
    if position.winner:
        return [f"The game is over: {position.winner} has won."]
    too_long = (
        f"This turn has {counted(left, 'slot')} left, so only a win meets the goal within it. "
        f"For the odds of surviving the turn, write survive = {left}."
    )
    return [too_long] * ((puzzle.goal.survive or 0) > left) + [CONVENTION]


def _mixes(puzzle: Posed, odds: Odds) -> dict[str, Sequence[Weighted]]:
    """Each mix that is worth showing, under its heading."""
    hero, goal = puzzle.hero, puzzle.goal
    mixes: dict[str, Sequence[Weighted]] = {}
    if puzzle.position.winner:
        return mixes
    if odds.low and odds.programs[0].program:
        mixes[f"Play {_way(odds.programs)}:"] = odds.programs
    if odds.opponent and goal.help and odds.low:
        mixes[f"{odds.opponent} helps with this program:"] = odds.defences
    elif odds.opponent and odds.high < 1 and not goal.help:
        way = _way(odds.defences) + _dragon_note(odds.defences, hero)
        mixes[f"{odds.opponent} can hold {hero} to {odds.high} with {way}:"] = odds.defences
    return mixes


def odds_text(puzzle: Posed, odds: Odds) -> list[str]:
    paragraphs = [statement(puzzle.goal, puzzle.hero), _verdict(puzzle.hero, puzzle.goal, odds)]
    return [*paragraphs, *starmap(_listing, _mixes(puzzle, odds).items()), *_notes(puzzle)]


def odds_summary(puzzle: Posed, odds: Odds) -> Record:
    """For a page, which draws the cards itself."""
    mixes = {heading: _mix_record(mix) for heading, mix in _mixes(puzzle, odds).items()}
    verdict = _verdict(puzzle.hero, puzzle.goal, odds)
    return {"verdict": verdict, "notes": _notes(puzzle), "mixes": mixes}
