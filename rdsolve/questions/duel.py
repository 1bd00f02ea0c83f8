"""What a puzzle with active opponents asks, as a game of one side against the other.

In each turn the hero commits its cards. Then, slot by slot, the opponents pick theirs, all are
shown, and each player makes its card's choices in the order of play.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Literal, NamedTuple

from rdsolve.errors import IllegalActionError, InputError, OpenChoiceError
from rdsolve.model.actions import ANY, WAIT, Action
from rdsolve.model.cards import BASIC_CARDS
from rdsolve.model.position import Position
from rdsolve.questions.goals import WIN, Goal
from rdsolve.rules import programs, turns

Stage = Literal["won", "lost", "commit", "reveal", "choose"]


class Moment(NamedTuple):
    """A position in a duel. `clock` numbers its slot from 1; once play is over, it stops.

    The hero's slots are `?` until committed. Those that a short program leaves over are `wait`:
    the hero has no card there, and loses on reaching one. `fallen` are those of the goal's `fell`
    that have done so, and `met` says that the goal has been met, which ends play. In the slots
    whose clocks are in `passes`, the hero's `wait` does no harm: that asks if a card is needed.
    """

    position: Position
    hero: str
    clock: int = 1
    goal: Goal = WIN
    fallen: frozenset[str] = frozenset()
    met: bool = False
    passes: frozenset[int] = frozenset()

    @classmethod
    def opening(cls, position: Position, hero: str, goal: Goal = WIN) -> "Moment":
        player = position.player(hero)
        program = player.program or ((WAIT,) if position.has_resolved(hero) else ())
        position = position.with_player(replace(player, program=program, then=ANY))
        met = goal.is_met(position, hero)
        return cls(position, hero, 0 if met or position.winner else 1, goal, met=met)

    @property
    def is_over(self) -> bool:
        return self.met or self.position.winner is not None

    @property
    def for_hero(self) -> bool:
        """Whether the decision that is due is made in the hero's interest."""
        stage = self.stage
        mine = stage == "commit" or (stage == "choose" and self.position.next == self.hero)
        return mine or self.goal.help

    @property
    def ahead(self) -> range:
        """The slots of this turn in which the hero has yet to act, counted from this one."""
        return range(self.position.has_resolved(self.hero), self.position.slots_within(1))

    @property
    def chooser(self) -> str | None:
        """The first opponent whose card for this slot is still `?`."""
        position = self.position
        if all(player.entry().card != ANY.card for player in position.players):
            return None
        waiting = position.order[position.resolved :]
        return next((c for c in waiting if position.player(c).entry() == ANY), None)

    @property
    def stage(self) -> Stage:
        if self.is_over:
            return "won" if self.met else "lost"
        player = self.position.player(self.hero)
        if any(player.entry(ahead) == ANY for ahead in self.ahead):
            return "commit"
        return "reveal" if self.chooser else "choose"

    def with_entry(self, colour: str, ahead: int, entry: Action) -> "Moment":
        return self._replace(position=self.position.with_entry(colour, ahead, entry))

    def passing(self, ahead: int) -> "Moment":
        """The same moment, if nothing at all happened in one of the hero's slots of this turn."""
        passes = self.passes | {self.clock + ahead}
        return self.with_entry(self.hero, ahead, WAIT)._replace(passes=passes)

    def cards_for(self, ahead: int) -> list[str]:
        """The cards that the hero may put in one of this turn's slots."""
        position, hero = self.position, self.hero
        entry = position.player(hero).entry(ahead)
        if entry != ANY:
            return [entry.card] if entry.names_card else []
        return programs.unused_cards(position, hero)

    def with_card(self, ahead: int, card: str) -> "Moment":
        """The hero's card for one slot. An entry that is already written keeps its choices."""
        if self.position.player(self.hero).entry(ahead) != ANY:
            return self
        return self.with_entry(self.hero, ahead, Action(card))

    def commit(self, cards: Sequence[str]) -> "Moment":
        """The hero commits these cards to this turn. Any after its win may be left off."""
        if len(cards) > len(self.ahead):
            raise InputError(f"the turn has room for {len(self.ahead)} cards, not {len(cards)}")
        moment = self
        for ahead, card in zip(self.ahead, cards, strict=False):
            if card not in moment.cards_for(ahead):
                taken = programs.cards_by_turn(moment.position, self.hero)[0]
                broken = programs.turn_violations(moment.position, self.hero, [*taken, card])
                raise IllegalActionError(f"{card} in slot {self.position.slot + ahead}", broken)
            moment = moment.with_card(ahead, card)
        for ahead in self.ahead[len(cards) :]:
            if moment.position.player(self.hero).entry(ahead) == ANY:
                moment = moment.with_entry(self.hero, ahead, WAIT)
        return moment

    def reveals(self) -> Iterator[tuple[str, "Moment"]]:
        """Each card that `chooser` may show. With none left in its hand, it waits."""
        colour = self.chooser
        assert colour is not None
        for card in programs.playable_cards(self.position, colour) or ["wait"]:
            yield card, self.with_entry(colour, 0, Action(card))

    @property
    def has_choice(self) -> bool:
        """Whether the next player's card takes effect, with choices that it makes now."""
        position, colour = self.position, self.position.next
        entry = position.player(colour).entry()
        if entry.card not in BASIC_CARDS or turns.is_cancelled(position, colour, entry.card):
            return False
        return entry.is_open or (
            colour != self.hero and bool(turns.action_violations(position, colour, entry))
        )

    def actions(self) -> Iterator[Action]:
        """What the next player may do. The hero has nothing if its written choices are illegal."""
        position = self.position
        colour = position.next
        entry = position.player(colour).entry()
        if entry == WAIT:
            yield from (entry,) if colour != self.hero or self.clock in self.passes else ()
        elif entry.is_open or turns.is_cancelled(position, colour, entry.card):
            yield from turns.legal_actions(position, colour, entry.card)
        elif not turns.action_violations(position, colour, entry):
            yield entry
        elif colour != self.hero:
            yield from turns.legal_actions(position, colour, entry.card)

    def attempt(self, action: Action) -> "Moment | None":
        """What follows if the next player takes this action, or None if it may not."""
        position = self.position
        entry = position.player(position.next).entry()
        cancelled = turns.is_cancelled(position, position.next, action.card)
        if action == WAIT and position.next == self.hero:
            return None  # The hero's `wait` marks a slot for which it has no card.
        if entry.card != action.card or not (entry.is_open or entry == action or cancelled):
            return None
        try:
            return self.play(action)[1]
        except (IllegalActionError, OpenChoiceError):
            return None

    def play(self, action: Action) -> tuple[turns.Step, "Moment"]:
        step = turns.resolve(self.position, action)
        after, goal, fallen = step.after, self.goal, self.fallen
        if step.colour in goal.fell and step.fell:
            fallen |= {step.colour}
        met = goal.is_met(after, self.hero, fallen, self.clock - (after.resolved > 0))
        new_slot = after.resolved == 0 and not (met or after.winner)
        return step, Moment(after, self.hero, self.clock + new_slot, goal, fallen, met, self.passes)


def unopposed(moment: Moment) -> Moment:
    """The same moment, if no opponent did anything more."""
    return moment._replace(position=moment.position.with_others_waiting(moment.hero))


def clocks(steps: Sequence[turns.Step]) -> list[int]:
    """The slot of each step of a line, from 1."""
    return list(accumulate(int(not k or not step.before.resolved) for k, step in enumerate(steps)))


def opponents_choices(position: Position, hero: str, steps: Sequence[turns.Step]) -> list[int]:
    """Where, in a line from this position, an opponent chose its card or that card's choices."""
    return [
        k
        for k, (clock, step) in enumerate(zip(clocks(steps), steps, strict=True))
        if step.colour != hero
        and (entry := position.player(step.colour).entry(clock - 1)) != WAIT
        and (entry == ANY or step.action == WAIT or Moment(step.before, hero).has_choice)
    ]


def with_program(position: Position, hero: str, program: Sequence[Action]) -> Position:
    """The position with this program, from the hero's next card on, in place of its own."""
    player = position.player(hero)
    spent = (player.entry(),) if position.has_resolved(hero) else ()
    return position.with_program(hero, (*spent, *program))


def overruled(step: turns.Step, goal: Goal = WIN) -> str | None:
    """A sentence for the user, if a step's written choices had become illegal."""
    entry = step.before.player(step.colour).entry()
    if entry.is_open or entry == step.action or step.action.outcome == "cancelled":
        return None
    why = "; ".join(map(str, turns.action_violations(step.before, step.colour, entry)))
    side = "for" if goal.help else "against"
    return (
        f'{step.colour}\'s "{entry}" in slot {step.before.slot} is illegal by then ({why}), '
        f'so its choices are made {side} the hero: "{step.action}"'
    )


def overruled_anyway(opening: Moment, horizon: int) -> Iterator[str]:
    """The same, for the opponents' written programs played with no other card in between."""
    position, hero = opening.position, opening.hero
    for player in position.players:
        entries = () if player.colour == hero else player.program[:horizon]
        program = tuple(WAIT if entry == ANY else entry for entry in entries)
        position = position.with_player(replace(player, program=program, then=WAIT))
    while not position.winner and any(player.program for player in position.players):
        waits = position.next == hero
        step = turns.resolve(position, WAIT if waits else next(Moment(position, hero).actions()))
        if told := overruled(step, opening.goal):
            yield f"unless other cards change the board first, {told}"
        position = step.after
