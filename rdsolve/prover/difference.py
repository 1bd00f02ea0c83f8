"""The smallest position and action on which two sets of rules differ, or a proof that none does.

Two sets agree if they allow the same programs, the same positions and the same actions in those
positions, and if the same actions forfeit a turn. No key changes anything else that an action does.
"""

from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from rdsolve.files.writing import position_to_dict
from rdsolve.logic.all_positions import any_position, premises
from rdsolve.logic.formulas.registry import faults, unbroken
from rdsolve.logic.ground import Ground
from rdsolve.logic.moves import Move
from rdsolve.logic.session import Session, chosen
from rdsolve.logic.state import SymbolicState
from rdsolve.logic.terms import Term, all_of, any_of, at_most, no
from rdsolve.logic.transition import Transition
from rdsolve.model.actions import ANY, Action
from rdsolve.model.board import Board
from rdsolve.model.cards import BASIC_CARDS
from rdsolve.model.position import Position, Rules
from rdsolve.prover import witness
from rdsolve.prover.induction import conjuncts, first_failure, unproved
from rdsolve.rules import effects, legality, turns

# The second part of stone2 or plank2 is stone1 or plank1 in the position after the first, and
# that position is legal. So if the rules differ on the longer card, they differ on the shorter.
_CARDS = tuple(card for card in BASIC_CARDS if card not in ("stone2", "plank2"))


class Difference(NamedTuple):
    """The action, or else the position itself, is legal under just one of the two sets.

    Or, with `forfeits`, both allow the action, and one makes it cost the rest of the turn.
    """

    position: Position
    hero: str
    action: Action | None = None
    is_smallest: bool = True
    forfeits: bool = False

    def broken(self, rules: Rules) -> list[str]:
        """The rules that it breaks under one set, by the reference."""
        position = replace(self.position, rules=rules)
        found = legality.position_violations(position)
        if self.action and not found:
            found = turns.action_violations(position, self.hero, self.action)
        return sorted({violation.rule for violation in found})

    def loose_and_strict(self, one: Rules, other: Rules) -> tuple[Rules, Rules]:
        is_strict = one.remove_loses_turn if self.forfeits else self.broken(one)
        return (other, one) if is_strict else (one, other)

    def _forfeit_scenario(self, loose: Rules, strict: Rules) -> dict[str, Any]:
        """The action, and then a card that only one set cancels."""
        position, hero = replace(self.position, rules=loose), self.hero
        assert self.action
        program = [self.action, next(effects.card_actions(position, hero, "stone1"))]
        position = position.with_program(hero, program)
        changed = replace(position, rules=strict)
        cancels = [
            any(step.action.outcome == "cancelled" for step in turns.replay(each))
            for each in (position, changed)
        ]
        assert cancels == [False, True], "the reference sees z3's difference"
        twin = {"title": "under the other rules", "rules": strict.changed}
        twins = [twin | {"expect": {"after": {"cancelled": [hero]}}}]
        return position_to_dict(position, hero, expect={"after": {"cancelled": []}}, twin=twins)

    def scenario(self, one: Rules, other: Rules) -> dict[str, Any]:
        """A scenario under the set that allows it, with a twin under the one that doesn't."""
        loose, strict = self.loose_and_strict(one, other)
        if self.forfeits:
            return self._forfeit_scenario(loose, strict)
        broken, position = self.broken(strict), replace(self.position, rules=loose)
        assert bool(broken) > bool(self.broken(loose)), "the reference sees z3's difference"
        changed = position_to_dict(replace(position, rules=strict), self.hero)
        twin = {"title": "under the other rules", "rules": changed.get("rules", {})}
        if not self.action:
            twins = [twin | {"expect": {"violations": broken}}]
            return position_to_dict(position, self.hero, expect={"violations": []}, twin=twins)
        illegal = {"illegal": {str(self.action): broken}}
        return position_to_dict(
            position.with_program(self.hero, [self.action]),
            self.hero,
            expect={"legal": [str(self.action)]},
            twin=[twin | {"players": changed["players"], "expect": illegal}],
        )


def find_difference(session: Session, board: Board, one: Rules, other: Rules) -> Difference | None:
    """None is a proof that the two sets make the same game on this board."""
    if asdict(one) == asdict(other):
        return None
    if found := _in_programs(session, board, one, other):
        return found
    state = any_position(session, board, one)
    pairs = [(state, state.but(rules=other))]
    pairs.append((pairs[0][1], state))
    actions = [found for pair in pairs for found in _in_actions(*pair)]
    if one.slots > 1:  # With one slot, there is no later card to forfeit.
        actions = actions or [found for pair in pairs for found in _in_forfeits(*pair)]
    positions = actions or [found for pair in pairs for found in _in_positions(*pair)]
    return min(positions, key=lambda found: found[0])[1] if positions else None


def _in_programs(session: Session, board: Board, one: Rules, other: Rules) -> Difference | None:
    hero = board.seats[0]
    start = Position.start(board, board.seats, one)
    hand = start.player(hero).hand
    if one.slots != other.slots:
        # The same card again is legal in a new turn, and not before.
        again = [Action(hand[0]), *[ANY] * (min(one.slots, other.slots) - 1), Action(hand[0])]
        alone = Position.start(board, [hero], one)
        return Difference(alone.with_program(hero, again), hero)
    state = SymbolicState.of(session, Ground(board, (), ()), start, hero)
    slots: list[dict[str, Term]] = []
    solver = session.solver()
    for slot in range(1, min(one.slots, len(hand)) + 1):
        earlier = [
            unbroken(faults("turn", state.but(rules=rules), hand, slots, 0))
            for rules in (one, other)
        ]
        slots.append(session.variables("card", hand))
        solver.add(*earlier, any_of(slots[-1].values()), at_most(slots[-1].values(), 1))
        now = [unbroken(faults("turn", state.but(rules=r), hand, slots, 0)) for r in (one, other)]
        if model := solver.find(any_of(now), no(all_of(now))):
            *played, card = (chosen(model, cards) or "" for cards in slots)
            rivals = [seat for seat in board.seats if f"dragon-{seat}" in (*played, card)]
            position = Position.start(board, [hero, *rivals], one)
            position = position.with_changed(hero, played=tuple(played))
            return Difference(replace(position, slot=slot), hero, Action(card))
    return None


def _smallest(
    state: SymbolicState, assumed: list[Term], goal: Term, move: Move | None = None
) -> Iterator[tuple[tuple[int, ...], Difference]]:
    open_parts = unproved(goal, assumed)
    if not open_parts:  # The two sets give the very same formulas.
        return
    solver, goal = state.session.solver(*assumed), all_of(open_parts)
    if model := first_failure(solver, open_parts):
        shrunk = witness.Shrinker(solver, state, model, no(goal))
        position, hero = shrunk.position()
        size = witness.size(state, shrunk.model)
        action = move.action(shrunk.model, next(iter(move.cards))) if move else None
        yield size, Difference(position, hero, action, shrunk.is_smallest)


def _in_actions(
    allowing: SymbolicState, other: SymbolicState
) -> Iterator[tuple[tuple[int, ...], Difference]]:
    legal = [*premises(allowing), *premises(other), no(allowing.is_over)]
    for card in _CARDS:
        move = Move.free(allowing, {card: True})
        assumed = [*legal, *conjuncts(Transition(allowing, move).legal())]
        yield from _smallest(allowing, assumed, Transition(other, move).legal(), move)


def _in_forfeits(
    strict: SymbolicState, other: SymbolicState
) -> Iterator[tuple[tuple[int, ...], Difference]]:
    """It is known by now that both sets allow the same removals."""
    if strict.rules.remove_loses_turn and not other.rules.remove_loses_turn:
        step = Transition(strict, Move({"remove": True}))
        assumed = [*premises(strict), *premises(other), no(strict.is_over), step.legal()]
        forfeits = any_of(step.after.forfeited.values())
        for size, found in _smallest(strict, assumed, no(forfeits), step.move):
            yield size, found._replace(forfeits=True)


def _in_positions(
    allowing: SymbolicState, other: SymbolicState
) -> Iterator[tuple[tuple[int, ...], Difference]]:
    yield from _smallest(allowing, premises(allowing), all_of(premises(other)))
