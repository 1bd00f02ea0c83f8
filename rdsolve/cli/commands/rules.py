from textwrap import fill

import click

import rdsolve
from rdsolve.cli import options, output
from rdsolve.files.shipped import edge_cases
from rdsolve.rules.catalogue import RuleText

_ORIGINS = {"source": "from the rulebook", "ruling": "our ruling"}


@click.command("rules")
@click.argument("name", metavar="[ID]", required=False)
@options.game
@options.rules
@options.as_json
def command(name: str | None, game: str | None, rules: dict[str, str], as_json: bool) -> int:
    """Explain the rules, or one of them.

    ID is a rule's id as reports print it, or a [rules] key.
    """
    ruleset = options.chosen_game(game, rules)
    values = {"game": ruleset.name} | ruleset.rule_values(rules)
    chosen = list(ruleset.catalogue.values())
    if name is not None:
        chosen = [rule for rule in chosen if name.lower() in rule.keys] or [
            rdsolve.explain_rule(name)
        ]
    cases = {rule.id: edge_cases(rule.id) for rule in chosen}
    records = [rule._asdict() | {"edge_cases": cases[rule.id]} for rule in chosen]
    texts = (_text(rule, values, cases[rule.id] if name else []) for rule in chosen)
    output.answer(as_json, {"rules": records, "keys": values}, *texts)
    return output.YES


def _text(rule: RuleText, values: dict[str, object], cases: list[str]) -> str:
    keys = [
        f"{key} (now {str(values[key]).lower()})" if key in values else key for key in rule.keys
    ]
    parts = [
        rule.text,
        f"Our ruling: {rule.ruling}" if rule.ruling else "",
        f"Changed by: {', '.join(keys)}." if keys else "No key changes it.",
    ]
    body = [fill(part, 88, initial_indent="  ", subsequent_indent="  ") for part in parts if part]
    if cases:
        body += ["  Edge cases, for `rdsolve puzzles NAME` and `rdsolve verify NAME`:"]
        body += [f"    {case}" for case in cases]
    return "\n".join([f"[{rule.id}] {_ORIGINS[rule.origin]}", *body])
