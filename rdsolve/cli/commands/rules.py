import click

from rdsolve import rulesets
from rdsolve.cli import options, output
from rdsolve.report.rules import rules_record, rules_text
from rdsolve.rules.search import Match


@click.command("rules")
@click.argument("words", nargs=-1)
@options.game
@options.rules
@options.as_json
def command(words: tuple[str, ...], game: str | None, rules: dict[str, str], as_json: bool) -> int:
    """Explain the rules, or search them.

    WORDS are a rule's id as reports print it, a [rules] key, or words such as "lose turn".
    """
    ruleset = options.chosen_game(game, rules)
    values = {"game": ruleset.name} | ruleset.rule_values(rules)
    if words:
        found = rulesets.find_rules(" ".join(words), ruleset)
    else:
        found = list(map(Match.whole, ruleset.catalogue.values()))
    output.answer(as_json, rules_record(found, values), *rules_text(found, values, bool(words)))
    return output.YES
