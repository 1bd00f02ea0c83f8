import click

from rdsolve import api
from rdsolve.cli import options, output
from rdsolve.files.notation import parse_card
from rdsolve.files.puzzles import Puzzle
from rdsolve.report import regions
from rdsolve.report.lines import counted, describe
from rdsolve.rules.legality import require_legal
from rdsolve.rules.programs import card_violations


@click.command("moves")
@options.puzzle_file
@click.argument("card")
def command(puzzle: Puzzle, as_json: bool, card: str) -> int:
    """List the hero's legal actions with one card.

    There is one action for each distinct position that the card can lead to. Where free stones
    leave too many, it describes the legal points and gives examples.
    """
    position, hero = puzzle.position, puzzle.hero
    card = parse_card(card, position.board)
    require_legal(position)
    if regions.is_unlistable(position, hero, card):
        if as_json:
            choices = list(map(str, regions.examples(position, hero, card)))
            reason = "the legal points are too many to list, so these choices are only examples"
            record = {"card": card, "choices": choices, "reason": reason, "complete": False}
            output.say_json(record | {"region": regions.region_record(position)})
        else:
            output.say(regions.region_text(position, hero, card))
        return output.YES
    actions = api.legal_actions(puzzle, card)
    if position.winner:
        reason = f"the game is over: {position.winner} has won"
    else:
        reason = "; ".join(map(str, card_violations(position, hero, card)))
    if as_json:
        choices = list(map(str, actions))
        output.say_json({"card": card, "choices": choices, "reason": reason, "complete": True})
    elif actions:
        width = max(len(str(action)) for action in actions)
        rows = (f"  {action!s:<{width}}  {describe(position, hero, action)}" for action in actions)
        output.say("\n".join([f"{hero} has {counted(len(actions), 'choice')} with {card}:", *rows]))
    else:
        output.say(f"{hero} can't play {card}: {reason}")
    return output.YES if actions else output.NO
