import click

from rdsolve import rulesets
from rdsolve.cli import options, output
from rdsolve.files import schema, shipped
from rdsolve.files.documents import read_document
from rdsolve.files.puzzles import Puzzle
from rdsolve.questions.goals import statement


@click.command("puzzles")
@click.argument("name", required=False)
@click.option("--hint", is_flag=True, help="Show the puzzle's hint too.")
@options.as_json
def command(name: str | None, hint: bool, as_json: bool) -> int:
    """List the shipped puzzles, or set one out unsolved."""
    records = []
    for key, path in ({name: name} if name else shipped.puzzles()).items():
        fields = read_document(path).fields
        words = {word: fields[word].text() if word in fields else "" for word in schema.TEXT_KEYS}
        records.append({"name": key, **words})
    if as_json:
        output.say_json({"puzzles": records})
    elif name:
        puzzle = rulesets.load(read_document(name))
        output.warn(puzzle.warnings)
        picture = rulesets.of(puzzle).picture(puzzle.position, puzzle.hero)
        clue = f"Hint: {puzzle.hint}" if hint and puzzle.hint else ""
        goal = statement(puzzle.goal, puzzle.hero) if isinstance(puzzle, Puzzle) else ""
        output.say(puzzle.title, picture, puzzle.description.strip(), goal, clue)
    else:
        width = max((len(record["name"]) for record in records), default=0)
        output.say("\n".join(f"{record['name']:<{width}}  {record['title']}" for record in records))
    return output.YES
