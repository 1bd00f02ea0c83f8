"""Three opponents, one for each of a player's pawn cards."""

from dataclasses import replace
from itertools import islice

from rdsolve.files.writing import position_to_dict
from rdsolve.logic.formulas import cards
from rdsolve.model.actions import ANY, Action
from rdsolve.model.cards import BASIC_CARDS, PAWN_CARDS, dragon
from rdsolve.model.pieces import Laid
from rdsolve.model.position import Position
from rdsolve.prover.claims import Claim, Finding, Setting, vacuous
from rdsolve.rules import building, effects, programs


def _can_strike(position: Position, guard: str, hero: str, slot: int) -> bool:
    """Whether the guard has a legal program with its dragon on the hero in this slot."""
    others = (card for card in position.player(guard).hand if card != dragon(hero))
    program = [*islice(others, slot - 1), dragon(hero)]
    return len(program) == slot and not any(programs.turn_violations(position, guard, program))


def _escape(position: Position, hero: str, scope: str) -> Finding:
    """With no dragon to stop it, a first player on its last plank wins."""
    goal = position.board.goals[hero]
    plank = position.board.planks_of(hero)[-1]
    for island in building.open_islands(position):
        built = position.with_stones([island])
        if spans := [span for span in building.open_spans(built, plank) if goal in span]:
            built = effects.after_part(built, hero, "plank1", Laid(plank, spans[0]))
            players = tuple(
                replace(p, pawn=plank, program=(Action("move1", (goal,)),))
                if p.colour == hero
                else replace(p, then=ANY)
                for p in built.players
            )
            built = replace(built, players=players, first=hero)
            scenario = position_to_dict(built, hero, expect={"length": 1})
            return Finding("refuted", scope, f"no dragon can stop {hero}'s first card", scenario)
    return Finding("undecided", scope, "the guards can't cancel every pawn card")


def blockade(claim: Claim, setting: Setting) -> Finding:
    """Each guard watches one pawn card, and puts its dragon in whichever slot holds it.

    Cards return at the end of a turn, so what can be done in one can be done in each.
    """
    session, board, rules = setting
    seats = board.seats
    scope = f"every slot that a pawn card can take in a turn, with 4 to {len(seats)} players"
    if len(seats) <= len(PAWN_CARDS):
        return vacuous("this board has fewer than four villages")
    for count in range(len(PAWN_CARDS) + 1, len(seats) + 1):
        for turn in range(len(seats)):
            session.tick()
            hero, *guards = (seats[turn:] + seats[:turn])[:count]
            position = Position.start(board, [hero, *guards], rules)
            longest = len(BASIC_CARDS) + min(rules.dragons_per_turn, len(guards))
            for guard, card in zip(guards, PAWN_CARDS, strict=False):
                shown = [{card: True}, {dragon(hero): True}]
                slots = range(1, min(rules.slots, longest) + 1)
                if cards.cancelled(
                    hero, shown[0], {hero: shown[0], guard: shown[1]}, {}
                ) is not True or not all(
                    _can_strike(position, guard, hero, slot) for slot in slots
                ):
                    return _escape(position, hero, scope)
    return Finding("proved", scope)
