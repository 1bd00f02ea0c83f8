"""The cards that each player has yet to commit in this turn, at a table where they are secret."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rdsolve.model.actions import ANY, WAIT, Action
from rdsolve.model.cards import is_dragon
from rdsolve.model.position import Player, Position
from rdsolve.questions.duel import Moment
from rdsolve.questions.goals import WIN, Goal
from rdsolve.rules import programs

_TELLING = ("move2", "move1", "remove", "jump", "plank2", "plank1", "stone2", "stone1")
"""After the dragons, the cards whose slots most often decide a turn come first."""


def in_secret(position: Position, hero: str, goal: Goal = WIN) -> Moment:
    """The hero's question at a real table: nobody waits, so every unwritten card is `?`."""
    for player in position.players:
        if player.colour != hero:
            spent = position.has_resolved(player.colour)
            entries = [player.entry(), *player.program[1:]]
            program = (*entries[:spent], *(ANY if e == WAIT else e for e in entries[spent:]))
            position = position.with_player(replace(player, program=program, then=ANY))
    return Moment.opening(position, hero, goal)


class Draft(NamedTuple):
    """A card, or `?`, for each secret slot. The first `decided` cards are placed or left out."""

    cards: tuple[str, ...]
    decided: int = 0

    @property
    def is_whole(self) -> bool:
        return ANY.card not in self.cards


class SecretCards:
    """One player's programs, as a tree that puts one card after another in a slot or leaves it out.

    A hand that is too small fills the first of the open slots. `slots` are those that it fills.
    """

    def __init__(self, position: Position, colour: str) -> None:
        self.colour = colour
        self._player = player = position.player(colour)
        self.ahead = range(position.has_resolved(colour), position.slots_within(1))
        taken = programs.cards_by_turn(position, colour)[0]
        self._dragons = position.rules.dragons_per_turn - sum(map(is_dragon, taken))
        unused = [card for card in player.hand if card not in taken]
        self._order = sorted(unused, key=lambda c: _TELLING.index(c) if c in _TELLING else -1)
        open_slots = [ahead for ahead in self.ahead if player.entry(ahead) == ANY]
        self.slots = open_slots[: self._room(self._order, self._dragons)]
        self.blank = Draft((ANY.card,) * len(self.slots))

    @staticmethod
    def _room(cards: Sequence[str], dragons: int) -> int:
        """How many slots these cards can fill."""
        held = sum(map(is_dragon, cards))
        return len(cards) - held + min(held, dragons)

    def spare(self, cards: Sequence[str]) -> list[str]:
        """The cards that can fill one more secret slot beside these."""
        dragons = self._dragons - sum(map(is_dragon, cards))
        return [card for card in self._order if card not in cards and dragons >= is_dragon(card)]

    def branches(self, draft: Draft) -> Iterator[Draft]:
        """Each whole program that agrees with the draft lies under just one of these."""
        cards, (card, *rest) = draft.cards, self._order[draft.decided :]
        dragons = self._dragons - sum(map(is_dragon, cards))
        free = [k for k, each in enumerate(cards) if each == ANY.card]
        if dragons >= is_dragon(card):
            decided = draft.decided + 1 if free[1:] else 0
            yield from (Draft((*cards[:k], card, *cards[k + 1 :]), decided) for k in free)
        if self._room(rest, dragons) >= len(free):
            yield Draft(cards, draft.decided + 1)

    def first(self) -> Draft:
        """Some whole program."""
        draft = self.blank
        while not draft.is_whole:
            draft = next(self.branches(draft))
        return draft

    def player(self, draft: Draft) -> Player:
        """The player who has written the draft. The cards left out count as played.

        A dragon that counts as played would bar the others, so none does until all are decided.
        """
        player = self._player
        left_out = [card for card in self._order[: draft.decided] if card not in draft.cards]
        if any(map(is_dragon, self._order[draft.decided :])):
            left_out = []
        entries = [player.entry(ahead) for ahead in range(self.ahead.stop)]
        for ahead in self.ahead:
            entries[ahead] = WAIT if entries[ahead] == ANY else entries[ahead]
        for ahead, card in zip(self.slots, draft.cards, strict=True):
            entries[ahead] = Action(card)
        return replace(player, program=tuple(entries), played=(*player.played, *left_out))

    def program(self, draft: Draft) -> tuple[str, ...]:
        """The cards for the rest of the turn, those that the file names among them."""
        entries = self.player(draft).program[self.ahead.start :]
        cards = [entry.card for entry in entries]
        while cards and cards[-1] == WAIT.card:
            cards.pop()
        return tuple(cards)
