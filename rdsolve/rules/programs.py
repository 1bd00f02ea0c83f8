"""Which cards a player may put in a turn's program."""

from collections.abc import Iterator, Sequence

from rdsolve.errors import Violation
from rdsolve.model.cards import is_dragon
from rdsolve.model.position import Position
from rdsolve.rules import messages


def turn_violations(
    position: Position, colour: str, cards: Sequence[str], turns_ahead: int = 0
) -> Iterator[Violation]:
    """The rules that a player breaks by playing these cards in one turn."""
    hand = position.player(colour).hand
    for card in dict.fromkeys(cards):
        if card not in hand:
            yield messages.card_not_held(colour, card)
        if cards.count(card) > 1:
            yield messages.card_repeated(colour, card, turns_ahead)
    dragons = list(filter(is_dragon, cards))
    if len(dragons) > position.rules.dragons_per_turn:
        yield messages.program_dragon(position, colour, dragons, turns_ahead)


def cards_by_turn(position: Position, colour: str) -> list[list[str]]:
    """The cards that a player has played or programmed: this turn's, then each later turn's."""
    player = position.player(colour)
    turns = [list(player.played)]
    for _ in range(1, position.turns_spanned(len(player.program))):
        turns.append([])
    for slot, entry in enumerate(player.program, position.slot - 1):
        if entry.names_card:
            turns[slot // position.rules.slots].append(entry.card)
    return turns


def program_violations(position: Position, colour: str) -> Iterator[Violation]:
    """The rules that a player's played cards and written program break."""
    for ahead, cards in enumerate(cards_by_turn(position, colour)):
        if cards:
            yield from turn_violations(position, colour, cards, ahead)


def card_violations(position: Position, colour: str, card: str) -> Iterator[Violation]:
    """The rules that a player breaks by playing this card after those already played."""
    return turn_violations(position, colour, [*position.player(colour).played, card])


def unused_cards(position: Position, colour: str) -> list[str]:
    """The cards that a player may add to those that it has played or written in this turn."""
    taken, hand = cards_by_turn(position, colour)[0], position.player(colour).hand
    return [card for card in hand if not any(turn_violations(position, colour, [*taken, card]))]


def playable_cards(position: Position, colour: str) -> list[str]:
    """The cards that can fill the present slot and keep to the player's written program."""
    entry = position.player(colour).entry()
    return [entry.card] if entry.names_card else unused_cards(position, colour)
