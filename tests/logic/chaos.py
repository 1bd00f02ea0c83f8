"""Seeded positions and actions that are well formed, and often illegal."""

from dataclasses import replace

from rdsolve.model.actions import WAIT, Action, Lost
from rdsolve.model.cards import BASIC_CARDS, PAWN_CARDS, STONE_CARDS, dragon, part_count
from rdsolve.model.pieces import Laid, Span


def any_plank(rng, position):
    return rng.choice(position.board.planks_of(rng.choice(position.board.seats)))


def any_support(rng, position):
    return rng.choice([*position.board.points, *position.stones])


def any_span(rng, position):
    return Span.between(any_support(rng, position), any_support(rng, position))


def any_place(rng, position):
    laid = [laid.plank for laid in position.planks]
    return rng.choice([*position.board.seats, *laid, *laid, any_plank(rng, position)])


def any_card(rng, position):
    return rng.choice([*BASIC_CARDS, *BASIC_CARDS, *map(dragon, position.board.seats)])


def spoil(rng, position):
    """The position with a few pieces or cards added, moved or dropped at random."""
    for _ in range(rng.randint(1, 4)):
        player, plank = rng.choice(position.players), any_plank(rng, position)
        card = any_card(rng, position)
        position = rng.choice(
            [
                position.with_stones((*position.stones, any_support(rng, position))),
                position.with_stones(position.stones[1:]),
                position.with_planks((*position.planks, Laid(plank, any_span(rng, position)))),
                position.with_planks((*position.planks, Laid(plank, any_span(rng, position)))),
                position.with_planks(position.planks + position.planks[:1]),
                position.with_planks(position.planks[1:]),
                position.with_pawn(player.colour, any_place(rng, position)),
                position.with_pawn(player.colour, position.board.goals[player.colour]),
                position.with_reserve(player.colour, (*player.reserve, plank)),
                replace(position, lost=tuple(sorted((*position.lost, plank)))),
                position.with_player(replace(player, played=(*player.played, card))),
                position.with_player(replace(player, program=(*player.program, Action(card)))),
            ]
        )
    return position


def any_action(rng, position, hero):
    card = any_card(rng, position)
    if rng.random() < 0.05:
        return rng.choice([WAIT, Action(card, outcome="cancelled")])
    if card in PAWN_CARDS:
        if rng.random() < 0.25:
            stays = card == "move2" and rng.random() < 0.4
            return Action(card, outcome="stays" if stays else "falls")
        count = rng.randint(1, 2) if card == "move2" else part_count(card)
        return Action(card, tuple(any_place(rng, position) for _ in range(count)))

    def part():
        if rng.random() < 0.15:
            return None
        if card in STONE_CARDS:
            return any_support(rng, position)
        if card == "remove":
            return rng.choice([any_support, any_place])(rng, position)
        plank = rng.choice([*position.player(hero).reserve, any_plank(rng, position)])
        return Lost(plank) if rng.random() < 0.2 else Laid(plank, any_span(rng, position))

    return Action(card, tuple(part() for _ in range(part_count(card))))
