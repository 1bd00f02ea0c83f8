"""Cards for the slots after the win. They never resolve, but a player must still program them."""

from itertools import takewhile

from rdsolve.model.cards import card_order, is_dragon
from rdsolve.questions.answers import Solution


def spare_cards(solution: Solution, hero: str) -> tuple[str, ...]:
    """Cards that complete the winning turn's program legally, as far as the hand lasts."""
    if not solution.steps:
        return ()
    last = solution.steps[-1]
    position, player = last.before, last.before.player(hero)
    earlier = [*player.played, (last.action if last.colour == hero else player.entry()).card]
    entries = [player.entry(ahead) for ahead in range(1, position.rules.slots - position.slot + 1)]
    taken = earlier + [entry.card for entry in entries if entry.names_card]
    dragons = position.rules.dragons_per_turn - sum(map(is_dragon, taken))
    free = sorted((card for card in player.hand if card not in taken), key=card_order)
    plain = [card for card in free if not is_dragon(card)]
    fillers = iter([*plain, *free[len(plain) :][:dragons]])
    cards = (entry.card if entry.names_card else next(fillers, "") for entry in entries)
    return tuple(takewhile(bool, cards))
