"""The main game's answers, in words and as data. See `Descriptions` for each function."""

from collections.abc import Collection, Sequence

from rdsolve.files.notation import parse_card
from rdsolve.files.puzzles import Puzzle
from rdsolve.model.actions import WAIT
from rdsolve.model.pieces import Laid, Plank
from rdsolve.model.position import Position
from rdsolve.questions.answers import Solution
from rdsolve.questions.assumptions import assumed, assumed_text, assumptions
from rdsolve.questions.goals import WIN, first_met, goal_record, statement
from rdsolve.questions.spare_cards import spare_cards
from rdsolve.report.answers import (
    Record,
    answer_record,
    assumed_record,
    choices_record,
    choices_text,
)
from rdsolve.report.duels import duel_paragraphs, duel_record, verdict
from rdsolve.report.lines import describe, line_text as line_text, step_records as step_records
from rdsolve.report.variations import threat_text
from rdsolve.rules import legality, programs, turns
from rdsolve.rules.messages import counted


def entries(steps: Sequence[turns.Step], hero: str) -> list[Record]:
    shown = []
    for index, (step, record) in enumerate(zip(steps, step_records(steps), strict=True)):
        if (action := step.action) != WAIT:
            touched = [str(part.plank if isinstance(part, Laid) else part) for part in action.parts]
            more = {"card": action.card, "outcome": action.outcome, "touched": touched}
            shown.append(record | more | {"index": index})
    return shown


def state_of_play(position: Position) -> str:
    """Whose card resolves next, and the house rules."""
    if position.winner:
        facts = [f"{position.winner} has won"]
    else:
        facts = [f"Slot {position.slot} of {position.rules.slots}"]
        facts += [f"{position.first} is first player"] * (len(position.players) > 1)
        facts += [f"{position.next} resolves next"] * bool(position.resolved)
        facts += [f"{p.colour} has forfeited this turn" for p in position.players if p.forfeited]
    supply = max(position.rules.stone_supply - len(position.stones), 0)
    changed = (f"{key} = {str(value).lower()}" for key, value in position.rules.changed.items())
    return " · ".join([*facts, f"stones in the supply: {supply}", *changed])


def plank_record(plank: Plank) -> Record:
    return {"name": str(plank), "colour": plank.colour, "size": plank.size}


def holdings(position: Position) -> list[Record]:
    return [
        {"colour": player.colour, "planks": list(map(plank_record, player.reserve))}
        for player in position.players
    ]


def choices(puzzle: Puzzle, card: str) -> tuple[Record, str]:
    from rdsolve.report import regions

    position, hero = puzzle.position, puzzle.hero
    card = parse_card(card, position.board)
    legality.require_legal(position)
    if regions.is_unlistable(position, hero, card):
        reason = "the legal points are too many to list, so these choices are only examples"
        record = choices_record(card, regions.examples(position, hero, card), reason)
        record |= {"complete": False, "region": regions.region_record(position)}
        return record, regions.region_text(position, hero, card)
    actions = list(turns.legal_actions(position, hero, card))
    reason = puzzle.game_over or "; ".join(map(str, programs.card_violations(position, hero, card)))
    rows = [(str(action), describe(position, hero, action)) for action in actions]
    text = choices_text(hero, f" with {card}", rows) or f"{hero} can't play {card}: {reason}"
    return choices_record(card, actions, reason), text


def _goal(puzzle: Puzzle) -> list[str]:
    return [told] if (told := statement(puzzle.goal, puzzle.hero)) else []


def goal_reached(puzzle: Puzzle, steps: Sequence[turns.Step]) -> tuple[Record, str]:
    """Whether a replay meets the puzzle's `[goal]`, as data and as text."""
    if puzzle.goal == WIN:
        return {}, ""
    count = first_met(puzzle.goal, puzzle.position, puzzle.hero, steps)
    told = "It is not met." if count is None else "It is met from the start."
    if count:
        last = step_records(steps[:count])[-1]
        told = f"It is met in slot {last['slot']} of turn {last['turn']}."
    record = goal_record(puzzle) | {"goal_met": count is not None}
    return record, f"{statement(puzzle.goal, puzzle.hero)} {told}"


def solution_record(puzzle: Puzzle, solution: Solution, asked: Collection[str]) -> Record:
    record = answer_record(puzzle.hero, solution, "turns") | {"steps": step_records(solution.steps)}
    record |= assumed_record(assumptions(puzzle.position, puzzle.hero))
    record |= goal_record(puzzle)
    if puzzle.position.rules.free_stones:
        record["slack"] = solution.slack
    if "all_lines" in asked:
        missing = () if solution.status == "none" else None
        record["programs"] = missing if solution.programs is None else solution.programs
        record["routes"] = missing if solution.routes is None else solution.routes
    return record | (duel_record(solution, "tries" in asked) if solution.forced else {})


def _assumed(puzzle: Puzzle, solution: Solution) -> list[str]:
    text = assumed_text(assumptions(puzzle.position, puzzle.hero), goal=solution.goal)
    return [text] if text and not puzzle.game_over else []


def _slack(solution: Solution) -> list[str]:
    told = "Slack: every measurement of a new stone has at least {:g} mm to spare."
    return [] if solution.slack is None else [told.format(solution.slack)]


def solution_text(puzzle: Puzzle, solution: Solution, asked: Collection[str]) -> list[str]:
    hero, spare = puzzle.hero, spare_cards(solution, puzzle.hero)
    told = verdict(hero, solution, "program" in asked)
    paragraphs = ["\n".join([*_goal(puzzle), told, *_assumed(puzzle, solution)])]
    if solution.forced:
        paragraphs += duel_paragraphs(solution, hero, spare)
    else:
        paragraphs.append(line_text(solution.steps, hero, spare, solution.goal))
    paragraphs += _slack(solution)
    listings = [("program", " ", solution.programs), ("route", " > ", solution.routes)]
    for noun, joint, lines in listings:
        if lines and solution.length:
            rows = (f"  {joint.join(line) or '(the pawn stays where it is)'}" for line in lines)
            paragraphs.append("\n".join([f"{counted(len(lines), f'shortest {noun}')}:", *rows]))
    return paragraphs


def summary(puzzle: Puzzle, solution: Solution) -> Record:
    notes = [f"Note: {note}." for note in solution.notes]
    if solution.forced and solution.program:
        notes.insert(0, f"Commit now: {', '.join(solution.program)}.")
    if solution.variations:
        notes += filter(None, [threat_text(solution.variations[-1])])
    if spare := spare_cards(solution, puzzle.hero):
        notes.append(f"Any cards can fill the last turn, such as {', '.join(spare)}.")
    notes += _slack(solution)
    if told := assumed(assumptions(puzzle.position, puzzle.hero)):
        notes.append(f"Assumed: {told}. To ask otherwise, edit the opponents' cards.")
    return {"verdict": verdict(puzzle.hero, solution), "notes": [*_goal(puzzle), *notes]}
