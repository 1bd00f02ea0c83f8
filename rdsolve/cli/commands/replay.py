import click

from rdsolve import api
from rdsolve.cli import options, output
from rdsolve.files.puzzles import Puzzle
from rdsolve.report.lines import line_text, step_records


@click.command("replay")
@options.puzzle_file
def command(puzzle: Puzzle, as_json: bool) -> int:
    """Resolve every player's program, card by card."""
    result = api.replay(puzzle)
    if result.stopped:
        output.note(f"rdsolve: {puzzle.source}: {result.stopped}")
    if as_json:
        output.say_json(
            {
                "steps": step_records(result.steps),
                "winner": result.winner,
                "position": api.to_dict(result.puzzle),
                "stopped": result.stopped and str(result.stopped),
                "violations": output.violation_records(getattr(result.stopped, "violations", ())),
            }
        )
    else:
        if result.winner:
            ending = f"{result.winner} has won."
        elif result.stopped:
            ending = "The replay stops here."
        elif result.steps:
            ending = "Every program has ended, and nobody has won."
        else:
            ending = "There is nothing to replay: no player has a `program`."
        output.say(puzzle.title, line_text(result.steps), api.picture(result.puzzle), ending)
    return output.NO if result.stopped else output.YES
