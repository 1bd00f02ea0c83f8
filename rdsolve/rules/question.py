"""What a solo puzzle asks, slot by slot, and the reference's verdict on an engine's answer.

In a solo puzzle every opponent waits or plays a written dragon, so only the hero moves a piece.
"""

from collections.abc import Sequence
from typing import NamedTuple

from rdsolve.errors import InputError, RdsolveError, UnsupportedError
from rdsolve.model.actions import ANY, WAIT, Action
from rdsolve.model.cards import is_dragon
from rdsolve.model.position import Position
from rdsolve.rules import legality, programs, turns
from rdsolve.rules.answer import MAX_SLOTS


class Slot(NamedTuple):
    """One slot in which the hero acts.

    `entry` is the hero's written entry, or `?`. `cards` are those that may go here: the entry's
    card, or else the hand less the cards played or written elsewhere in this turn. `dragons` is
    how many more dragons the open slots of this turn may hold between them.
    """

    turn: int
    cancelled: bool
    entry: Action
    cards: tuple[str, ...]
    dragons: int


def require_centred(position: Position, what: str) -> None:
    """Refuse free stones on behalf of work that knows only the islands' centres."""
    if position.rules.free_stones:
        raise UnsupportedError(
            f'{what} does not apply to stone_placement = "{position.rules.stone_placement}": '
            "it needs every stone at an island's centre"
        )


def validate(position: Position, hero: str, max_turns: int, *, free_stones: bool = False) -> None:
    """Refuse a question that has no meaning, whoever the opponents are.

    An engine that handles free stones says so. Any other would answer as if they were centred.
    """
    if not free_stones:
        require_centred(position, "this question")
    if hero not in position.colours:
        raise InputError(
            f"{hero} is not in the game; the players are {', '.join(position.colours)}"
        )
    if not 1 <= max_turns <= MAX_SLOTS // position.rules.slots:
        raise InputError(
            f"the horizon must be from 1 to {MAX_SLOTS // position.rules.slots} turns "
            f"({MAX_SLOTS} slots), not {max_turns}"
        )
    legality.require_legal(position)
    if WAIT in position.player(hero).program[position.has_resolved(hero) :]:
        raise InputError(
            f'players.{hero}.program: the hero can\'t wait; write "?" to leave a slot to the solver'
        )


def active_entry(position: Position, hero: str, max_turns: int) -> tuple[str, Action] | None:
    """The first opponent's entry within the horizon that is neither `wait` nor a dragon."""
    # Past the present slot and every program, one slot is like the next.
    distinct = max(1, *(len(player.program) for player in position.players)) + 1
    for ahead in range(min(position.slots_within(max_turns), distinct)):
        for player in position.players:
            entry = player.entry(ahead)
            spent = ahead == 0 and position.has_resolved(player.colour)
            if not (player.colour == hero or spent or entry == WAIT or is_dragon(entry.card)):
                return player.colour, entry
    return None


def hero_slots(position: Position, hero: str, max_turns: int) -> list[Slot]:
    """The slots within the horizon in which the hero has yet to act.

    If the hero has already resolved, the present slot is left out, but counts towards a length.
    """
    player = position.player(hero)
    written = programs.cards_by_turn(position, hero)
    programmed = max(len(other.program) for other in position.players)
    slots: list[Slot] = []
    for ahead in range(position.has_resolved(hero), position.slots_within(max_turns)):
        turn = position.turns_spanned(ahead + 1) - 1
        if not slots or slots[-1].turn != turn:
            taken = written[turn] if turn < len(written) else []
            dragons = position.rules.dragons_per_turn - sum(map(is_dragon, taken))
            unused = (card for card in player.hand if card not in taken)
            free = tuple(card for card in unused if dragons > 0 or not is_dragon(card))
        entry = player.entry(ahead)
        entry, cards = (entry, (entry.card,)) if entry.names_card else (ANY, free)
        cancelled = ahead < programmed and bool(turns.dragons_on(position, hero, ahead))
        slots.append(Slot(turn, cancelled, entry, cards, dragons))
    return slots


def solo_slots(position: Position, hero: str, max_turns: int) -> list[Slot]:
    """Check that the question is a solo puzzle, and give the hero's slots."""
    validate(position, hero, max_turns)
    if active := active_entry(position, hero, max_turns):
        raise UnsupportedError(
            f'players.{active[0]}: the entry "{active[1]}" is not supported here: '
            "an opponent may only wait or play a dragon"
        )
    return hero_slots(position, hero, max_turns)


def keeps_to(entry: Action, action: Action) -> bool:
    """Whether an action is one that a written entry allows."""
    if not entry.names_card:
        return True
    return entry.card == action.card and (
        entry.is_open or entry == action or action.outcome == "cancelled"
    )


def replay_win(position: Position, hero: str, actions: Sequence[Action]) -> tuple[turns.Step, ...]:
    """Replay an engine's winning line. If the reference disagrees, the fault is ours."""
    line = "; ".join(map(str, actions))
    try:
        steps = tuple(turns.play_line(position, hero, actions))
    except RdsolveError as error:
        raise AssertionError(f"the reference rejects the line {line}: {error}") from error
    if not (steps[-1].after if steps else position).at_goal(hero):
        raise AssertionError(f"the reference finds no win in the line {line}")
    for step in steps:
        if step.colour == hero and not keeps_to(step.before.player(hero).entry(), step.action):
            raise AssertionError(f"the line {line} leaves the hero's program")
    return steps
