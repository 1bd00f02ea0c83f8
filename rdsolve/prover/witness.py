"""From a model to the smallest position like it, and from a position to a scenario."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any

from rdsolve.logic.session import Model, Solver, chosen
from rdsolve.logic.state import SymbolicState
from rdsolve.logic.terms import Term, all_of, implies, no, same, tally
from rdsolve.model.position import Position
from rdsolve.rules import legality, turns

# Counted in conflicts, not seconds, so that the same input gives the same counterexample.
_EFFORT = 20_000


def measures(state: SymbolicState) -> list[list[Term]]:
    """What "smallest" means: the fewest planks, then stones, then pawns away from home."""
    return [
        [term for span in state.used for term in state.stacked(span)],
        list(state.stones.values()),
        [no(pawn.get(colour, False)) for colour, pawn in state.pawns.items()],
    ]


def size(state: SymbolicState, model: Model) -> tuple[int, ...]:
    return tuple(sum(map(model, terms)) for terms in measures(state))


class Shrinker:
    """Narrows a solver's models, step by step, to one that is small and plain.

    `is_smallest` turns false if z3 gives up on whether a smaller one exists.
    """

    def __init__(self, solver: Solver, state: SymbolicState, model: Model, required: Term) -> None:
        self.model = model
        self.is_smallest = True
        self._solver, self._state = solver, state
        self._kept = [required]
        self._settled = True
        planks, stones, self._away = measures(state)
        # Planks are counted by name too: some bounds are far easier to see in that form.
        self._fewest(planks, list(state.on_board.values()))
        self._fewest(stones)

    def _fewest(self, *views: list[Term]) -> None:
        """Each view counts the same things."""
        for most in count():
            if self.prefer(all_of(no(tally(view, most + 1)[-1]) for view in views)):
                return
            self.is_smallest &= self._settled

    def prefer(self, term: Term) -> bool:
        """Require this too, if it can be had."""
        found = self.model if self.model(term) else self._solver.attempt(_EFFORT, *self._kept, term)
        self._settled = found is not False
        if isinstance(found, Model):
            self.model = found
            self._kept.append(term)
        return isinstance(found, Model)

    def position(self, wishes: Iterable[Term] = ()) -> tuple[Position, str]:
        """The position and its actor, with as few players and as usual reserves as can be."""
        state, board = self._state, self._state.ground.board
        for wish in wishes:
            self.prefer(wish)
        self._fewest(self._away)
        any(self.prefer(acts) for acts in state.actor.values())
        hero = chosen(self.model, state.actor) or board.seats[0]
        self.prefer(all_of(map(no, state.lost.values())))
        self.prefer(all_of(no(state.pawns[c].get(board.goals[c], False)) for c in state.pawns))
        seated = [hero]
        for colour in board.seats:
            if colour == hero or not self.prefer(state.absent[colour]):
                seated.append(colour)
        for colour in dict.fromkeys(seated):
            reserve = state.reserves[colour]
            spare = {p: p.colour == colour and no(state.on_board.get(p, False)) for p in reserve}
            if not self.prefer(all_of(same(held, spare[p]) for p, held in reserve.items())):
                for plank, held in reserve.items():
                    self.prefer(implies(held, spare[plank]))
        found = state.position(
            self.model, Position.start(board, dict.fromkeys(seated), state.rules)
        )
        assert not legality.position_violations(found), "the reference accepts z3's position"
        return found, hero


def after_replay(position: Position) -> dict[str, Any]:
    """An `[expect] after` table: what the reference makes of the position's programs."""
    steps = list(turns.replay(position))
    end = steps[-1].after if steps else position
    return {
        "pawns": {player.colour: str(player.pawn) for player in end.players},
        "stones": list(map(int, end.stones)),
        "planks": list(map(str, end.planks)),
        "reserves": {player.colour: list(map(str, player.reserve)) for player in end.players},
        "winner": end.winner or "none",
        "fell": sorted({s.colour for s in steps if s.action.outcome == "falls"}),
        "cancelled": sorted({s.colour for s in steps if s.action.outcome == "cancelled"}),
    }


def written_out(position: Position) -> Position:
    """The position with the first legal choices for each card whose own are open, for `replay`."""
    now, ahead = position, 0
    while not now.winner and any(player.program for player in now.players):
        if (entry := now.player(now.next).entry()).is_open:
            entry = next(turns.legal_actions(now, now.next, entry.card))
            position = position.with_entry(now.next, ahead, entry)
        now = turns.resolve(now, entry).after
        ahead += not now.resolved
    return position


def for_values(names: Mapping[str, Any]) -> str:
    """The end of "it fails": the values of a loop's variables."""
    return " for " + ", ".join(f"{k} = {value}" for k, value in names.items()) if names else ""
