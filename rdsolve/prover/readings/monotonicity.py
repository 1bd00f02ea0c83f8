"""Which changes of one key can't make the hero's win any longer.

Few can be trusted, because every card is compulsory. A reading that allows one more step or jump
takes away the fall that there was for want of it, and a fall can be the quickest way home. One that
allows one more span takes away the chance to lose a plank. And whatever an opponent may do as well
can count against the hero. What is left is below, each with its reason.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rdsolve.model.actions import ANY, Action
from rdsolve.model.cards import PAWN_CARDS
from rdsolve.model.house_rules import READINGS
from rdsolve.model.pieces import Plank
from rdsolve.model.position import Player
from rdsolve.prover.readings.combinations import Combinations, Subset
from rdsolve.questions.question import Question


class Change(NamedTuple):
    """One key from `old` to `new`, in the combinations `where`."""

    key: str
    old: Any
    new: Any
    where: Subset

    @property
    def undone(self) -> "Change":
        return self._replace(old=self.new, new=self.old)


class _Play(NamedTuple):
    """A card that a player might resolve, that many slots ahead."""

    colour: str
    ahead: int
    entry: Action


class Monotonicity:
    """What holds of one question, up to its horizon.

    `untouched` are the keys that make no difference to any play. Each of the `widenings` only adds
    to the hero's choices, so a shortest line is still one afterwards, unless a shorter one appears.
    """

    def __init__(self, question: Question, combinations: Combinations) -> None:
        self._question, self._combinations = question, combinations
        players = question.position.players
        self._plays = [play for player in players for play in self._plays_of(player)]
        self.untouched = [key for key in combinations.values if not self._affected(key)]
        self.widenings = [each for each in self._widenings() if self._is_heros_alone(each.key)]
        self._indifferent = list(self._indifferences())

    def no_longer(self, subset: Subset) -> Subset:
        """Those under which the hero wins at least as soon as under some member."""
        return self._closure(subset, self.widenings)

    def no_shorter(self, subset: Subset) -> Subset:
        """Those under which the hero wins no sooner than under some member."""
        return self._closure(subset, [each.undone for each in self.widenings])

    def distinct(self, subset: Subset) -> Subset:
        """The members that leave every untouched key at its default."""
        values = self._combinations.values
        return subset & self._combinations.meeting({key: values[key][:1] for key in self.untouched})

    def widest(self, subset: Subset) -> Subset:
        """The members that no widening takes to another member."""
        return subset & ~self._after(subset, [each.undone for each in self.widenings])

    def narrowest(self, subset: Subset) -> Subset:
        """The members that are no widening of another member."""
        return subset & ~self._after(subset, self.widenings)

    def _after(self, subset: Subset, changes: list[Change]) -> Subset:
        reached = 0
        for key, old, new, where in changes:
            reached |= self._combinations.changed(subset & where, key, old, new)
        return reached & self._combinations.legal

    def _closure(self, subset: Subset, changes: list[Change]) -> Subset:
        changes = changes + self._indifferent
        while more := self._after(subset, changes) & ~subset:
            subset |= more
        return subset

    def _plays_of(self, player: Player) -> Iterator[_Play]:
        position, colour = self._question.position, player.colour
        for ahead in range(position.has_resolved(colour), self._question.horizon):
            entry = player.entry(ahead)
            if entry.names_card:
                yield _Play(colour, ahead, entry)
            elif entry == ANY or colour == self._question.hero:
                spent = player.played if ahead < position.slots_within(1) else ()
                yield from (_Play(colour, ahead, Action(c)) for c in player.hand if c not in spent)

    def _affected(self, key: str) -> list[_Play]:
        """The plays whose choices or effect may depend on a key."""
        plays = (play for play in self._plays if play.entry.card in READINGS[key].cards)
        return [play for play in plays if self._may_matter(key, play)]

    def _may_matter(self, key: str, play: _Play) -> bool:
        position = self._question.position
        if play.entry.card == "jump" and not self._may_meet(play, on_plank=True):
            return False  # With nobody to jump over, it falls at every table.
        if key == "village_holds_one":
            return self._may_meet(play, on_plank=False)
        if key == "remove_loses_turn":
            # A forfeit costs only the later cards of its own turn.
            later = play.ahead + 1
            same_turn = position.turns_spanned(later + 1) == position.turns_spanned(later)
            return same_turn and later < self._question.horizon
        return True

    def _may_meet(self, play: _Play, on_plank: bool) -> bool:
        """Whether another pawn may by then be on a plank, or else in a village."""
        return any(
            other.colour != play.colour and isinstance(other.pawn, Plank) == on_plank
            for other in self._question.position.players
        ) or any(
            colour != play.colour and ahead <= play.ahead and entry.card in PAWN_CARDS
            for colour, ahead, entry in self._plays
        )

    def _is_heros_alone(self, key: str) -> bool:
        if key not in self._combinations.values:
            return False
        return {play.colour for play in self._affected(key)} == {self._question.hero}

    @property
    def _writes_move2(self) -> bool:
        """A written pair of steps can be illegal though another way to the same end is legal."""
        return any(entry.card == "move2" and not entry.is_open for _, _, entry in self._plays)

    def _widenings(self) -> Iterator[Change]:
        having, always = self._combinations.having, self._combinations.everything
        # `remove none` forfeits only with nothing to take, and then it was legal already.
        yield Change("optional_remove", False, True, always)
        # Each allows the same planks to be laid as the one before, and more to be lost.
        yield Change("lose_plank", "last-resort", "unfit", always)
        yield Change("lose_plank", "unfit", "any", always)
        # More spans are open, and where any plank may be lost, no loss is ruled out by that.
        yield Change("parallel_planks", False, True, having("lose_plank", "any"))
        # Where move2 may stay it never falls, so a U-turn takes no fall away.
        yield Change("u_turn", False, True, having("move2_may_stay", True))
        # The two differ only where the goal is one step away, and there the hero now wins at once.
        if self._question.goal.is_win and not self._writes_move2:
            yield Change("win_mid_move", False, True, always)

    def _indifferences(self) -> Iterator[Change]:
        """The changes that leave the length as it is."""
        combinations = self._combinations
        for key in self.untouched:
            default, *others = combinations.values[key]
            for value in others:
                yield (change := Change(key, default, value, combinations.everything))
                yield change.undone
        # A U-turn ends where staying does, whoever makes it.
        if "u_turn" in combinations.values and not self._writes_move2:
            may_stay = combinations.having("move2_may_stay", True)
            yield (change := Change("u_turn", False, True, may_stay))
            yield change.undone
