"""The rollout policy's choices for one card, as an action."""

from rdsolve.engines.common.tables import tables_of
from rdsolve.engines.duel.rollouts.games import Rollouts
from rdsolve.model.actions import Action, Lost, Part
from rdsolve.model.cards import CARDS, PAWN_CARDS, part_count
from rdsolve.model.pieces import Laid, Place
from rdsolve.model.position import Position


def rollout_action(position: Position, colour: str, seed: int) -> Action:
    card = position.player(colour).entry().card
    log = Rollouts(position, colour, 1).choose(CARDS[card].code, seed)
    tables = tables_of(position.board)
    held = [plank for player in position.players for plank in player.reserve]
    planks = sorted(held + [laid.plank for laid in position.planks])
    if card in PAWN_CARDS:
        if log[0] < 0:
            return Action(card, outcome="falls")
        places: list[Place] = [*tables.supports[: tables.villages], *planks]
        if places[log[0]] == position.player(colour).pawn:
            return Action(card, outcome="stays")
        return Action(card, tuple(places[number] for number in dict.fromkeys(log[:2])))
    parts: list[Part] = []
    for plank, target in [log[:2], log[2:]][: part_count(card)]:
        if plank < 0:
            parts.append(tables.supports[target] if target >= 0 else None)
        elif card == "remove":
            parts.append(planks[plank])
        elif target < 0:
            parts.append(Lost(planks[plank]))
        else:
            parts.append(Laid(planks[plank], tables.spans[target]))
    return Action(card, tuple(parts))
