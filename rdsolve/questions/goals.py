"""What the hero is after."""

from typing import NamedTuple

from rdsolve.model.position import Position


class Goal(NamedTuple):
    """`kinds` names what a component must have declared to answer under this goal."""

    kinds: tuple[str, ...] = ("win",)

    def is_met(self, position: Position, hero: str) -> bool:
        return position.at_goal(hero)


WIN = Goal()
