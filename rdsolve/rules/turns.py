"""How a turn resolves: the order of play, dragons, the end of a slot and the end of the game."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from rdsolve.errors import GameOverError, IllegalActionError, InputError, OpenChoiceError, Violation
from rdsolve.model.actions import ANY, WAIT, Action
from rdsolve.model.cards import BASIC_CARDS, dragon, is_dragon
from rdsolve.model.copying import replace
from rdsolve.model.position import Player, Position
from rdsolve.rules import effects, messages, programs


@dataclass(frozen=True, slots=True)
class Step:
    """One player's card in one slot: the action as it turned out, and the positions around it.

    In a solution, `harmless` says that the card only spends the slot.
    """

    colour: str
    action: Action
    before: Position
    after: Position
    harmless: bool = field(default=False, compare=False)

    @property
    def fell(self) -> bool:
        """Whether the pawn fell from outside its own village."""
        falls = self.action.outcome == "falls"
        return falls and self.before.player(self.colour).pawn != self.colour

    @property
    def ends_turn(self) -> bool:
        return (self.after.slot, self.after.resolved) == (1, 0)


def dragons_on(position: Position, colour: str, ahead: int = 0) -> list[str]:
    """The players whose written dragon hits this colour in the present slot, or a later one."""
    card = dragon(colour)
    return [
        player.colour
        for player in position.players
        if player.entry(ahead).card == card
        and not (player.forfeited and ahead < position.slots_within(1))
    ]


def is_cancelled(position: Position, colour: str, card: str) -> bool:
    """Whether this card has no effect in the present slot. Only a forfeit cancels a dragon."""
    if position.player(colour).forfeited:
        return card not in (WAIT.card, ANY.card)
    return card in BASIC_CARDS and bool(dragons_on(position, colour))


def action_violations(position: Position, colour: str, action: Action) -> list[Violation]:
    """Every rule that an action breaks on the position as it stands. It must not be open.

    Its choices are judged even if a dragon is about to cancel them.
    """
    found = [messages.game_over(position)] if position.winner else []
    if action.card == WAIT.card:
        return [*found, messages.must_play(colour)]
    found += programs.card_violations(position, colour, action.card)
    if action.outcome != "cancelled":
        found += effects.effect_violations(position, colour, action)
    elif not is_cancelled(position, colour, action.card):
        found.append(messages.not_cancelled(colour, action.card))
    return list(dict.fromkeys(found))


def legal_actions(position: Position, colour: str, card: str) -> Iterator[Action]:
    """A player's legal actions with a card, one for each distinct position that results."""
    if position.winner or any(programs.card_violations(position, colour, card)):
        return
    if is_cancelled(position, colour, card):
        yield Action(card, outcome="cancelled")
    else:
        yield from (action for action, _ in effects.card_outcomes(position, colour, card))


def _settled(position: Position, colour: str, entry: Action) -> Action:
    """What the next player's entry comes to, once dragons have had their effect."""
    if entry.card == ANY.card:
        raise OpenChoiceError(f"{colour}'s card for slot {position.slot} is open (?)")
    action = entry
    if is_cancelled(position, colour, entry.card):
        action = Action(entry.card, outcome="cancelled")
    elif entry.is_open:
        action, *others = (
            a for a, _ in islice(effects.card_outcomes(position, colour, entry.card), 2)
        )
        if others:
            raise OpenChoiceError(
                f"{colour}'s {entry} in slot {position.slot} leaves its choices open; "
                f'write them out, as in "{action}"'
            )
    if violations := action_violations(position, colour, action):
        raise IllegalActionError(f'{colour}\'s "{entry}" in slot {position.slot}', violations)
    return action


def _after_slot(player: Player, last: bool) -> Player:
    entry = player.entry()
    played = () if last else (*player.played, entry.card) if entry.names_card else player.played
    forfeited = player.forfeited and not last
    if not player.program and (played, forfeited) == (player.played, player.forfeited):
        return player
    return replace(player, played=played, program=player.program[1:], forfeited=forfeited)


def _passed_on(position: Position) -> Position:
    """The position once the next player's card has had its effect."""
    if position.resolved + 1 < len(position.players):
        return replace(position, resolved=position.resolved + 1)
    last = position.slot == position.rules.slots
    return replace(
        position,
        players=tuple([_after_slot(player, last) for player in position.players]),
        first=position.order[1 % len(position.players)] if last else position.first,
        slot=1 if last else position.slot + 1,
        resolved=0,
    )


def resolve(position: Position, action: Action | None = None) -> Step:
    """Resolve the next player's card: their program's entry, or `action` in its place."""
    if position.winner:
        raise GameOverError(f"the game is over: {position.winner} has won")
    player = position.player(position.next)
    colour, entry = player.colour, player.entry()
    settled = action or entry
    if settled.card != WAIT.card:
        settled = _settled(position, colour, settled)
    result = position
    if settled is not entry and settled != entry:
        result = result.with_player(replace(player, program=(settled, *player.program[1:])))
        # A card played in place of the entry must leave the rest of the program legal.
        if violations := list(programs.program_violations(result, colour)):
            raise IllegalActionError(f'{colour}\'s "{settled}"', violations)
    if settled.parts or settled.outcome:
        result = effects.after(result, colour, settled)
    return Step(colour, settled, position, _passed_on(result))


def replay(position: Position) -> Iterator[Step]:
    """Resolve the players' programs until all have ended or a pawn wins."""
    while not position.winner and any(player.program for player in position.players):
        step = resolve(position)
        yield step
        position = step.after


def play_line(position: Position, hero: str, actions: Iterable[Action]) -> Iterator[Step]:
    """Play one player's actions, one per slot, while the others follow their programs.

    After the last action the slot is played out, as far as the others' entries are written.
    """
    for action in actions:
        if action == WAIT:
            raise IllegalActionError('"wait"', [messages.must_play(hero)])
        while position.next != hero:
            yield (step := resolve(position))
            position = step.after
        yield (step := resolve(position, action))
        position = step.after
    while position.resolved and position.next != hero and not position.winner:
        try:
            step = resolve(position)
        except OpenChoiceError:
            return
        yield step
        position = step.after


def _shown(position: Position, colour: str, action: Action) -> Position:
    """The position with an action as a player's next entry, if a dragon comes or goes with it.

    A dragon acts on its whole slot, so it must be there before the slot's first card resolves.
    """
    ahead = int(position.has_resolved(colour))
    entry = position.player(colour).entry(ahead)
    if entry.card == action.card or not (is_dragon(entry.card) or is_dragon(action.card)):
        return position
    shown = position.with_entry(colour, ahead, action)
    if violations := list(programs.program_violations(shown, colour)):
        raise IllegalActionError(f'{colour}\'s "{action}"', violations)
    for other in () if ahead else position.order[: position.resolved]:
        card = position.player(other).entry()
        hit = [bool(dragons_on(each, other)) for each in (position, shown)]
        if hit[0] != hit[1] and (card == ANY or card.card in BASIC_CARDS):
            fate = "taken effect" if hit[1] else "been cancelled"
            raise InputError(
                f"{colour}'s \"{action}\" comes too late: {other}'s card in this slot has "
                f"already {fate}, and a dragon acts on the whole slot. Go back to the position "
                f'before that card, write program = ["{action}"] under [players.{colour}], and '
                f"then apply {other}'s card"
            )
    return shown


def enter_line(position: Position, colour: str, actions: Iterable[Action]) -> Iterator[Step]:
    """Play one player's actions, which take the place of its written entries."""
    for action in actions:
        if not position.winner and action != WAIT:
            position = _shown(position, colour, action)
        for step in play_line(position, colour, [action]):
            yield step
            position = step.after


def route_of(steps: Iterable[Step], colour: str) -> tuple[str, ...]:
    """The places that a pawn enters, each plank named by its span.

    A pawn doesn't enter the plank that it jumps over, nor its own village if it falls while there.
    """
    route: list[str] = []
    for step in steps:
        if step.colour != colour:
            continue
        action = step.action
        if step.fell:
            route.append(colour)
        entered = {"move1": action.parts, "move2": action.parts, "jump": action.parts[1:]}
        spans: dict[object, object] = {laid.plank: laid.span for laid in step.before.planks}
        route += [str(spans.get(place, place)) for place in entered.get(action.card, ())]
    return tuple(route)
