"""Finding rules by the words that a player would use."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rdsolve.model.house_rules import READINGS
from rdsolve.rules.catalogue import RuleText

_FILLERS = (
    "a about allowed an and any are at be can could do does for from happen happens how i if in "
    "into is it legal many may me much must my of on onto or our rule rules than that the there to "
    "we what when where which who with you your"
)
_SYNONYMS = {
    "plank-reach": "short long length distance far",
    "stone-limit": "three maximum capacity",
    "village-limit": "three maximum capacity",
    "plank-crossing": "cross overlap top",
    "plank-clearance": "under beneath slide",
    "stone-island": "expert mode water centre",
    "stone-supply": "run out empty",
    "remove-occupied": "under pawn",
    "remove-in-use": "under plank",
    "reserve-colours": "color third",
    "move-occupied": "blocked block",
    "program-card": "twice repeat",
    "program-dragon": "two second",
    "jump-over": "hop leap",
    "compulsory": "pass skip optional",
    "turn-order": "first player clockwise",
    "dragon": "cancel cancelled",
    "falling": "fall fell river water stuck",
    "winning": "win finish end game",
    "parallel_planks": "double beside",
    "adjacent_across_village": "corner",
    "win_mid_move": "goal overshoot exact halfway",
    "jump_on_same_stone": "sideways corner",
    "village_holds_one": "occupied full blocked shared two pawns goal",
    "u_turn": "uturn reverse return go back retrace backtrack",
    "move2_may_stay": "stays still stand remain",
    "jump_from_village": "bank start",
    "optional_remove": "compulsory skip decline",
    "remove_loses_turn": "forfeit forfeited lost miss skip",
    "lose_plank": "lost discard throw away misjudge wrong short",
}
"""What a player might call a rule or a reading, beyond the words of its name."""


class Match(NamedTuple):
    """A rule, with those of its readings that are meant: all, unless the words single some out."""

    rule: RuleText
    readings: tuple[str, ...]

    @classmethod
    def whole(cls, rule: RuleText) -> "Match":
        return cls(rule, tuple(key for key in rule.keys if key in READINGS))


def _stems(text: str) -> set[str]:
    words = set(re.findall(r"[^\W_]+", text.lower())) - set(_FILLERS.split())
    return {re.sub(r"(?<=\w{3})(ing|ied|ies|ed|es|s|e|y)$", "", word) for word in words}


def _score(wanted: set[str], name: str, text: str) -> tuple[int, int]:
    """How many of the words an entry has, and then how many of them name it."""
    naming = _stems(f"{name} {_SYNONYMS.get(name, '')}")
    return len(wanted & (naming | _stems(text))), len(wanted & naming)


def search(words: str, rules: Iterable[RuleText]) -> list[Match]:
    """The rules with this id or key; or else the best that have more than half of the words."""
    rules, name = list(rules), re.sub(r"[\s_-]+", "-", words.strip("[] ").lower())
    if named := [Match.whole(rule) for rule in rules if rule.id == name]:
        return named
    if keyed := [(r, key) for r in rules for key in r.keys if key.replace("_", "-") == name]:
        return [Match(rule, (key,) * (key in READINGS)) for rule, key in keyed]
    wanted = _stems(words)
    if not wanted:
        return []
    scores = []
    for rule in rules:
        own = _score(wanted, rule.id, f"{rule.text} {rule.ruling}")
        readings = {
            key: _score(wanted, key, " ".join(READINGS[key].words.values()))
            for key in Match.whole(rule).readings
        }
        best = max([own, *readings.values()])
        meant = tuple(key for key, score in readings.items() if score == best)
        scores.append((best, Match(rule, meant) if meant else Match.whole(rule)))
    best = max(score for score, _ in scores)
    found = [match for score, match in scores if score == best]
    return found if 2 * best[0] > len(wanted) else []
