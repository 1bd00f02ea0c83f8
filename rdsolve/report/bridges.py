"""The bridges game's answers, in words and as data. See `Descriptions` for each function."""

from collections.abc import Collection, Sequence

from rdsolve.bridges import Position, Puzzle, Solution, Step, Turn, legal_actions
from rdsolve.bridges.model import CARDS, PASS
from rdsolve.files.fields import normal
from rdsolve.questions.assumptions import Assumption, assumed_text
from rdsolve.report.answers import (
    Record,
    aligned,
    answer_record,
    assumed_record,
    choices_record,
    choices_text,
)
from rdsolve.rules.messages import counted, outcome


def describe(position: Position, turn: Turn) -> str:
    """A legal turn of the player to move."""
    play, attempt = turn
    if not attempt:
        return "do nothing"
    start, end, discard = attempt
    colour = position.river.exits[start][end]
    words = f"walk the {colour} bridge from {start} to {end}"
    if discard:
        words = f"discard {discard} for the {colour} bridge from {start} to {end}"
    elif colour != position.next:
        words += ", now paid for"
    if not play:
        return words
    card = {
        "push": f"push {play.colour} from {play.at} to {play.to}",
        "whirlpool": f"put a whirlpool on {play.at}",
        "clear": f"take the whirlpool off {play.at}",
    }
    return f"{card[play.card]}, then {words}"


def step_records(steps: Sequence[Step]) -> list[Record]:
    return [
        {"round": number, "colour": colour, "action": str(turn), "text": describe(before, turn)}
        for number, colour, turn, before, _ in steps
    ]


def line_text(steps: Sequence[Step]) -> str:
    """A table of turns, without the players who are only told to pass."""
    movers = {s.colour for s in steps if s.action != PASS or s.before.mover.entry != PASS}
    rows = [tuple(map(str, row.values())) for row in step_records(steps) if row["colour"] in movers]
    return "\n".join(aligned([("round", "player", "turn", ""), *rows])) if rows else ""


def entries(steps: Sequence[Step], hero: str) -> list[Record]:
    return [
        record | {"turn": step.round, "card": step.action.kind, "index": index, "touched": []}
        for index, (step, record) in enumerate(zip(steps, step_records(steps), strict=True))
        if step.action.attempt or step.colour == hero
    ]


def state_of_play(position: Position) -> str:
    return outcome(won) if (won := position.winners) else f"{position.next} to play"


def holdings(position: Position) -> list[Record]:
    return [{"colour": player.colour, "cards": player.hand} for player in position.players]


def choices(puzzle: Puzzle, card: str) -> tuple[Record, str]:
    hero, card, position = puzzle.hero, normal(card), puzzle.position.facing(puzzle.hero)
    turns = legal_actions(puzzle, card)
    reason = puzzle.game_over or "no such turn is legal here" * (not turns)
    if not puzzle.game_over and card in CARDS and card not in position.mover.hand:
        reason = f"[card-hand] it holds no {card} card"
    text = choices_text(hero, "", [(str(turn), describe(position, turn)) for turn in turns])
    return choices_record(card, turns, reason), text or f"{hero} has no choice of {card}: {reason}"


def _opponents(puzzle: Puzzle) -> list[Assumption]:
    players = puzzle.position.players
    return [Assumption.of(p.colour, p.program, p.then) for p in players if p.colour != puzzle.hero]


def solution_record(puzzle: Puzzle, solution: Solution, asked: Collection[str]) -> Record:
    record = answer_record(puzzle.hero, solution, "cards winners forced notes")
    record |= assumed_record(_opponents(puzzle))
    return record | {"turns": solution.length, "steps": step_records(solution.steps)}


def solution_text(puzzle: Puzzle, solution: Solution, asked: Collection[str]) -> list[str]:
    told = f"{verdict(puzzle.hero, solution)}\n{assumed_text(_opponents(puzzle), 'pass')}"
    return [told.rstrip(), line_text(solution.steps), *solution.notes]


def summary(puzzle: Puzzle, solution: Solution) -> Record:
    notes = filter(None, [*solution.notes, assumed_text(_opponents(puzzle), "pass")])
    return {"verdict": verdict(puzzle.hero, solution), "notes": list(notes)}


def verdict(hero: str, solution: Solution) -> str:
    reason = f" ({solution.reason})" if solution.reason else ""
    if solution.status == "none":
        within = f"within {counted(solution.max_turns, 'turn')}"
        scope = "at all" if solution.every_horizon else within
        return f"Proven: {hero} can't force a win {scope}{reason}."
    if solution.length is None or solution.cards is None:
        bound = counted(solution.lower_bound, "turn")
        return f"Undecided{reason}. So far, no line is shorter than {bound}."
    others = " and ".join(colour for colour in solution.winners if colour != hero)
    shared = f" In this line it shares the win with {others}." if others else ""
    if solution.length == 0:
        return f"{hero} has arrived, and wins.{shared}"
    wins = f"{hero} wins in {counted(solution.length, 'turn')}, with "
    if solution.forced:
        wins += f"at most {counted(solution.cards, 'card')}, against any defence"
        shared = f" Here is one longest defence.{shared}"
    else:
        wins += counted(solution.cards, "card")
    if solution.status == "shortest":
        return f"{wins}. Proven shortest.{shared}"
    return f"{wins}. No line has fewer turns; whether one has fewer cards is undecided{reason}."
