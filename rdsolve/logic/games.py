"""Every way in which play can go on from a position, as a formula that grows card by card."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rdsolve.logic.all_positions import exactly_one
from rdsolve.logic.formulas.registry import allows, faults, unbroken
from rdsolve.logic.ground import Ground
from rdsolve.logic.lemmas import Lemmas
from rdsolve.logic.moves import Move
from rdsolve.logic.session import Holds, Session, chosen
from rdsolve.logic.slots import SymbolicSlot
from rdsolve.logic.state import SymbolicState
from rdsolve.logic.terms import (
    Choice,
    Term,
    all_of,
    any_of,
    both,
    implies,
    no,
    possible,
    same,
)
from rdsolve.logic.transition import Transition
from rdsolve.model.actions import ANY, WAIT, Action
from rdsolve.model.cards import BASIC_CARDS, is_dragon
from rdsolve.model.position import Position
from rdsolve.rules.programs import cards_by_turn


class Step(NamedTuple):
    """One player's card, in the slot that many `ahead` of the position's.

    Unless it is `played`, play has stopped, and nothing changes. `conditions` ties it to the step
    before. `after` is the transition's, with a variable for each piece that may have changed.
    """

    colour: str
    ahead: int
    slot: SymbolicSlot
    played: Term
    transition: Transition
    after: SymbolicState
    conditions: Term

    @property
    def cards(self) -> Choice[str]:
        return self.slot.shown[self.colour]

    def action(self, holds: Holds) -> Action:
        """What a model makes of it."""
        card = chosen(holds, self.cards)
        assert card, "a step that is played has a card"
        if holds(self.slot.cancels(self.colour, card)):
            return Action(card, outcome="cancelled")
        return self.transition.move.action(holds, card)


class Games:
    """The players keep to their entries. Play may stop at any card, and must stop at a win.

    A player waits if it has no card left, and chooses afresh if its written choices have become
    illegal. The `hero` does neither: play can't go on. `start` replaces the position's pieces,
    and must stand for legal positions only.
    """

    def __init__(
        self,
        session: Session,
        position: Position,
        hero: str | None = None,
        *,
        lemmas: bool = True,
        start: SymbolicState | None = None,
    ) -> None:
        self.session, self.position, self.hero = session, position, hero
        start = start or SymbolicState.of(
            session, Ground.whole(position.board), position, hero or position.next
        )
        self.start = self.state = start.but(trusted=True)
        self.slots: list[SymbolicSlot] = []
        self.steps: list[Step] = []
        self._lemmas = Lemmas(self.start) if lemmas else None

    @property
    def playing(self) -> Term:
        """Whether every card so far has been played."""
        return self.steps[-1].played if self.steps else True

    def next_slot(self) -> Iterator[Step]:
        """Add a slot, one step at a time. Waiting is no step."""
        position, ahead = self.position, len(self.slots)
        turn = self._turn(ahead)
        if ahead and turn > self._turn(ahead - 1):
            self.state = self.state.but(forfeited={})
        first = turn % len(position.players)
        order = position.order[first:] + position.order[:first]
        acting = order[0 if ahead else position.resolved :]
        shown = {c: self._cards(c, ahead, c in acting) for c in position.colours}
        # A forfeit by a card that has resolved in this slot costs only later cards.
        done = [c for c in order if c not in acting and "remove" in shown[c]]
        done = [c for c in done if position.player(c).entry().outcome != "cancelled"]
        forfeited = {c: term for c, term in self.state.forfeited.items() if c not in done}
        self.slots.append(SymbolicSlot(shown, {order[0]: True}, forfeited))
        programs = [term for colour in acting for term in self._program(colour)]
        for colour in acting:
            if shown[colour] or colour == self.hero:
                self.steps.append(self._step(colour, programs))
                self.state, programs = self.steps[-1].after, []
                yield self.steps[-1]

    def _turn(self, ahead: int) -> int:
        return self.position.turns_spanned(ahead + 1) - 1

    def _name(self, colour: str, ahead: int) -> str:
        return f"slot{ahead + 1}" + f".{colour}" * (colour != self.hero)

    def _turn_so_far(self, colour: str, ahead: int) -> tuple[list[str], list[Choice[str]]]:
        """A player's written cards in the turn of this slot, and its open ones that are added."""
        turn, player = self._turn(ahead), self.position.player(colour)
        written = cards_by_turn(self.position, colour)
        return written[turn] if turn < len(written) else [], [
            slot.shown[colour]
            for each, slot in enumerate(self.slots)
            if self._turn(each) == turn and player.entry(each) == ANY and slot.shown[colour]
        ]

    def _cards(self, colour: str, ahead: int, acts: bool) -> Choice[str]:
        player = self.position.player(colour)
        if (entry := player.entry(ahead)).names_card:
            return {entry.card: True}
        if entry == WAIT or not acts:
            return {}
        written, earlier = self._turn_so_far(colour, ahead)
        dragons = self.position.rules.dragons_per_turn - sum(map(is_dragon, written))
        left = [c for c in player.hand if c not in written and (dragons > 0 or not is_dragon(c))]
        held = sum(map(is_dragon, left))
        if len(earlier) >= len(left) - held + min(held, dragons):
            return {}
        return self.session.variables(f"{self._name(colour, ahead)}.card", left)

    def _program(self, colour: str) -> Iterator[Term]:
        """That a player's open card in the latest slot keeps its program legal."""
        ahead, player = len(self.slots) - 1, self.position.player(colour)
        if player.entry(ahead) == ANY and (cards := self.slots[-1].shown[colour]):
            written, chosen_cards = self._turn_so_far(colour, ahead)
            turn = [*({card: True} for card in written), *chosen_cards]
            yield unbroken(faults("turn", self.state, player.hand, turn, self._turn(ahead)))
            yield from exactly_one(cards)

    def _step(self, colour: str, programs: list[Term]) -> Step:
        slot, ahead = self.slots[-1], len(self.slots) - 1
        name, cards = self._name(colour, ahead), slot.shown[colour]
        state = self.state if colour in self.state.actor else self.state.but(actor={colour: True})
        played = self.session.variable(f"{name}.played")
        effective = possible(
            (card, both(played, term, no(slot.cancels(colour, card))))
            for card, term in cards.items()
            if card in BASIC_CARDS
        )
        transition = Transition(state, Move.free(state, effective, name))
        may_play = both(self.playing, no(state.is_over), any_of(cards.values()))
        terms = [*programs, implies(played, may_play), *transition.conditions()]
        terms.append(self._keeps_to(self.position.player(colour).entry(ahead), transition))
        after = self._named(transition, name, terms)
        if self._lemmas:
            terms += self._lemmas.after(colour, transition, after)
        return Step(colour, ahead, slot, played, transition, after, all_of(terms))

    def _keeps_to(self, entry: Action, transition: Transition) -> Term:
        """That a card which takes effect has the choices that were written for it."""
        move, state = transition.move, transition.before
        if not (entry.parts or entry.outcome) or entry.card not in move.cards:
            return True
        is_action = entry.outcome != "cancelled"
        binds = self.hero in state.actor or (
            is_action and Transition(state, Move.of(entry)).legal()
        )
        return implies(both(move.cards[entry.card], binds), is_action and move.is_action(entry))

    def _named(self, transition: Transition, name: str, terms: list[Term]) -> SymbolicState:
        """The state after it, with a variable for each piece, so that terms stay shallow."""
        before, after = transition.before, transition.after

        def named(kind: str, was: Choice[Any], pieces: Choice[Any]) -> dict[Any, Term]:
            result = dict(pieces)
            for key, term in pieces.items():
                if not isinstance(term, bool) and term is not was.get(key):
                    result[key] = self.session.variable(f"{name}.{kind}.{key}")
                    terms.append(same(result[key], term))
            self.session.tick()
            return result

        if after is before:
            return after
        # No legal action lays a plank where it doesn't reach, so those pairs need no variable.
        laid = {
            laid: term
            for laid, term in after.laid.items()
            if allows("reach", self.start, laid.plank.size, laid.span) is True
        }
        return after.but(
            stones=named("stone", before.stones, after.stones),
            laid=named("laid", before.laid, laid),
            lost=named("lost", before.lost, after.lost),
            reserves={c: named("held", before.reserves[c], r) for c, r in after.reserves.items()},
            pawns={c: named("pawn", before.pawns[c], pawn) for c, pawn in after.pawns.items()},
        )

    def written(self, holds: Holds) -> Position:
        """The position with a model's play as its programs. A card not yet played stays open."""
        position = self.position
        entries = {c: [WAIT] * len(self.slots) for c in position.colours}
        for colour in position.order[: position.resolved]:
            entries[colour][0] = position.player(colour).entry()
        for colour, card in self.slots[-1].shown.items():
            if len(self.slots) > 1 or not position.has_resolved(colour):
                entries[colour][-1] = Action(chosen(holds, card) or WAIT.card)
        for step in self.steps:
            if holds(step.played):
                entries[step.colour][step.ahead] = step.action(holds)
        for colour, program in entries.items():
            position = position.with_changed(colour, program=tuple(program), then=WAIT)
        return position
