"""What a component says that it supports, so that it never answers under anything else.

Replaying a line catches an illegal one, but never a missed one. So each component that states
the rules again lists what it knows, and whatever the two tables gain is refused until it does.
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rdsolve.errors import UnsupportedError
from rdsolve.model.cards import CARDS
from rdsolve.model.house_rules import Rules
from rdsolve.questions.question import Question


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Never add to these sets. Each component declares a new key or card once it has learnt it.
COMMON_RULES = names(
    "slots dragons_per_turn stone_supply stone_limit village_limit reserve_colours "
    "parallel_planks adjacent_across_village win_mid_move jump_on_same_stone"
)
OTHER_READINGS = names(
    "village_holds_one u_turn move2_may_stay jump_from_village optional_remove "
    "remove_loses_turn lose_plank"
)
COMMON_CARDS = names("stone1 stone2 plank1 plank2 remove move1 move2 jump")


@dataclass(frozen=True)
class Declaration:
    """`rules` are the keys that it follows at any value; any other must be at its default.

    `duels` says whether opponents may act. `extras` are what it gives beyond a shortest line.
    `helpers` says that opponents may act at least under `help`, where they choose for the hero.
    """

    name: str
    rules: frozenset[str] = COMMON_RULES
    cards: frozenset[str] = COMMON_CARDS
    goals: frozenset[str] = frozenset({"win"})
    placements: frozenset[str] = frozenset({"centre"})
    duels: bool = False
    extras: frozenset[str] = frozenset()
    helpers: bool = False

    def lacks(self, subject: Question | Rules, extras: Iterable[str] = ()) -> Iterator[str]:
        """Each thing that it has not declared, by name."""
        rules = subject.position.rules if isinstance(subject, Question) else subject
        for key, value in rules.changed.items():
            if key != "stone_placement" and key not in self.rules:
                yield f"{key} = {json.dumps(value)}"
        if (placement := rules.stone_placement) not in self.placements:
            why = ": it needs every stone at an island's centre" * (self.placements == {"centre"})
            yield f'stone_placement = "{placement}"{why}'
        yield from (f"the card {card}" for card in CARDS if card not in self.cards)
        if isinstance(subject, Question):
            yield from (f"the goal {kind}" for kind in subject.goal.kinds if kind not in self.goals)
            may_act = self.duels or (self.helpers and subject.goal.help)
            if subject.is_duel and not may_act and (acts := subject.activity):
                unless = ", unless the goal has help = true" * self.helpers
                yield (
                    f'the entry "{acts.entry}" of players.{acts.colour}: '
                    f"an opponent may only wait or play a dragon{unless}"
                )
        yield from (extra for extra in extras if extra not in self.extras)

    def supports(self, subject: Question | Rules, extras: Iterable[str] = ()) -> bool:
        return not any(self.lacks(subject, extras))

    def require(self, subject: Question | Rules, extras: Iterable[str] = ()) -> None:
        for lack in self.lacks(subject, extras):
            raise UnsupportedError(f"{self.name} does not apply to {lack}")
