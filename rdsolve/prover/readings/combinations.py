"""The combinations of the readings that a puzzle leaves unset, and sets of them."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import product
from math import prod
from typing import Any

from rdsolve.errors import IllegalPositionError
from rdsolve.model.house_rules import READINGS, RULE_KEYS
from rdsolve.model.position import Position
from rdsolve.rules.legality import position_violations

Subset = int
"""A set of combinations, with one bit for each."""
Condition = dict[str, tuple[Any, ...]]
"""The combinations in which each of these keys has one of these values."""

OF_POSITIONS = ("parallel_planks",)
"""The readings under which a position can be illegal. The rest are only about what cards do."""


def keys_of(card: str) -> list[str]:
    """The readings that change what a card may do."""
    return [key for key, reading in READINGS.items() if card in reading.cards]


class Combinations:
    """A combination's number has one digit for each unset key, which is 0 at its default.

    So a change of one key moves every member of a set by the same number of bits.
    """

    def __init__(self, position: Position, fixed: Collection[str] = ()) -> None:
        """A key is unset unless it is among the `fixed`, or the position has changed it."""
        self._position = position
        fixed = {*fixed, *position.rules.changed}
        self.values = {key: _default_first(key) for key in READINGS if key not in fixed}
        self.count = prod(map(len, self.values.values()))
        self.everything: Subset = (1 << self.count) - 1
        self._offset: dict[tuple[str, Any], int] = {}
        self._having: dict[tuple[str, Any], Subset] = {}
        stride = 1
        for key, values in self.values.items():
            period = stride * len(values)
            at_default = ((1 << stride) - 1) * (self.everything // ((1 << period) - 1))
            for digit, value in enumerate(values):
                self._offset[key, value] = digit * stride
                self._having[key, value] = at_default << digit * stride
            stride = period

    def having(self, key: str, *values: object) -> Subset:
        """Those in which a key, unset or not, has one of these values."""
        if key not in self.values:
            return self.everything * (getattr(self._position.rules, key) in values)
        return sum(self._having[key, value] for value in values)

    def meeting(self, condition: Mapping[str, Iterable[Any]]) -> Subset:
        subset = self.everything
        for key, values in condition.items():
            subset &= self.having(key, *values)
        return subset

    def changed(self, subset: Subset, key: str, old: object, new: object) -> Subset:
        """The members in which an unset key is `old`, with `new` in its place."""
        return (subset & self._having[key, old]) >> self._offset[key, old] << self._offset[key, new]

    def classes(self, keys: Collection[str], within: Subset) -> Iterator[Subset]:
        """A set, split into the parts that agree on these keys. The defaults come first."""
        unset = [key for key in self.values if key in keys]
        for values in product(*(self.values[key] for key in unset)):
            if part := within & self.meeting({k: [v] for k, v in zip(unset, values, strict=True)}):
                yield part

    @cached_property
    def _by_changes(self) -> list[Subset]:
        """Those with no key changed, then those with one, and so on."""
        levels = [self.everything]
        for key, (default, *_) in self.values.items():
            kept = self._having[key, default]
            pairs = zip([*levels, 0], [0, *levels], strict=True)
            levels = [same & kept | fewer & ~kept for same, fewer in pairs]
        return levels

    def simplest(self, subset: Subset) -> Subset:
        """One member with the fewest changed keys, as a set of its own."""
        fewest = next(subset & level for level in self._by_changes if subset & level)
        return fewest & -fewest

    def members(self, subset: Subset) -> Iterator[Subset]:
        """Each as a set of its own, the simplest first."""
        while subset:
            yield (member := self.simplest(subset))
            subset &= ~member

    def changes(self, subset: Subset) -> dict[str, Any]:
        """The keys that the simplest member changes."""
        member = self.simplest(subset)
        others = ((key, value) for key, values in self.values.items() for value in values[1:])
        return {key: value for key, value in others if member & self._having[key, value]}

    def position(self, subset: Subset) -> Position:
        """The position under the simplest member."""
        return replace(self._position, rules=replace(self._position.rules, **self.changes(subset)))

    @cached_property
    def legal(self) -> Subset:
        """Those under which the position is legal. With none, no question has an answer."""
        parts = self.classes(OF_POSITIONS, self.everything)
        broken = {part: position_violations(self.position(part)) for part in parts}
        if all(broken.values()):
            fewest = min(broken.values(), key=len)
            raise IllegalPositionError("the position", fewest)
        return sum(part for part, violations in broken.items() if not violations)

    def conditions(self, subset: Subset) -> tuple[Condition, ...]:
        """A few conditions, of which exactly the members of a set meet at least one."""
        covers: dict[Subset, Condition] = {}
        left = subset
        while left:
            condition = self._widest(self.changes(left), subset)
            covers[met := self.meeting(condition)] = condition
            left &= ~met
        for met in list(covers):
            rest = 0
            for other in covers.keys() - {met}:
                rest |= other
            if not met & ~rest:
                del covers[met]
        return tuple(covers.values())

    def _widest(self, changes: Mapping[str, Any], within: Subset) -> Condition:
        """A condition that one combination meets, widened for as long as it stays in a set."""
        allowed = {key: (changes.get(key, values[0]),) for key, values in self.values.items()}
        for key, values in self.values.items():
            fits = (v for v in values if not self.meeting(allowed | {key: (v,)}) & ~within)
            allowed[key] = tuple(fits)
        return {key: values for key, values in allowed.items() if values != self.values[key]}


def _default_first(key: str) -> tuple[Any, ...]:
    default, values, *_ = RULE_KEYS[key]
    return default, *(value for value in values if value != default)
