"""What a booklet says of the rules that a puzzle sets, and of the readings that it relies on."""

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from rdsolve.draw.markup import node
from rdsolve.model.house_rules import READINGS, RULE_KEYS, Rules, rule_words
from rdsolve.studio.analysis.entries import BookletEntry


def _in_words(rules: Rules, keys: Iterable[str]) -> str:
    return "; ".join(rule_words(key, getattr(rules, key)) for key in keys)


def rule_notes(entry: BookletEntry) -> Iterator[tuple[str, str]]:
    """Each as a heading and its text. Any table that keeps to them finds the same length."""
    rules, kept = entry.puzzle.position.rules, entry.puzzle.rules_set
    if kept:
        yield "House rules", _in_words(rules, kept)
    relied = [_in_words(rules, entry.relies_on)] * bool(entry.relies_on)
    if not entry.readings_settled:
        relied.append(f"perhaps {'more' if relied else 'some'} of the readings on the last page")
    if relied:
        yield "Relies on", "; ".join(relied)


def readings_page(entries: Iterable[BookletEntry]) -> Element | None:
    """It is printed only if a puzzle refers to it."""
    if all(entry.readings_settled for entry in entries):
        return None
    return node(
        "section",
        node("h2", "Readings"),
        node("p", "Tables differ on these points. Unless a puzzle has a house rule for one:"),
        node("ul", (node("li", rule_words(key, RULE_KEYS[key].default)) for key in READINGS)),
        class_="part",
    )
