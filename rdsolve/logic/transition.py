"""Every card's effect on a state, and the occasions on which the rules judge it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rdsolve.logic.formulas.cards import removable
from rdsolve.logic.formulas.pawns import Leap
from rdsolve.logic.formulas.registry import Fault, allows, faults, unbroken
from rdsolve.logic.moves import Move
from rdsolve.logic.state import SymbolicState
from rdsolve.logic.terms import Term, all_of, any_of, both, either, implies, no, possible
from rdsolve.model.pieces import Laid, Place, Plank

_SHARED = frozenset(["put", "pick", "lay", "take", "step"])


class Occasion(NamedTuple):
    """If `gate` holds, the rules judge `subject` in `state`. `part` counts from 0."""

    gate: Term
    part: int
    name: str
    state: SymbolicState
    subject: tuple[Any, ...] = ()

    def faults(self) -> list[Fault]:
        return faults(self.name, self.state, *self.subject)

    def allowed(self) -> Term:
        if self.name in _SHARED:  # `compulsory` asks the same of every option.
            return implies(self.gate, allows(self.name, self.state, *self.subject))
        return implies(self.gate, unbroken(self.faults()))


class Transition:
    """One move from `before`. The cards' effects come one after another, and those of a card
    that is not played change nothing.

    `after` is right if the move is legal. With `lenient`, an illegal first part takes effect only
    as far as it can, so that the second part can still be judged.
    """

    def __init__(self, before: SymbolicState, move: Move, *, lenient: bool = False) -> None:
        self.before = self.after = before
        self.move = move
        self.occasions: list[Occasion] = []
        self._lenient = lenient
        self._move_pawn()
        self._remove()
        for part in (0, 1):
            self._put_stone(part)
        for part in (0, 1):
            self._lay_plank(part)

    def conditions(self) -> Iterator[Term]:
        """Terms that all hold exactly when the move is a legal action."""
        yield from self.move.well_formed()
        yield from (occasion.allowed() for occasion in self.occasions)

    def legal(self) -> Term:
        return all_of(self.conditions())

    @property
    def fell(self) -> Term:
        """Whether the pawn falls from outside its own village."""
        state = self.before
        home = any_of(both(acts, state.pawns[c].get(c, False)) for c, acts in state.actor.items())
        return both(self.move.falls(), no(home))

    def _judge(self, gate: Term, part: int, name: str, *subject: Any) -> None:
        if gate is not False:
            self.occasions.append(Occasion(gate, part, name, self.after, subject))

    def _judge_choice(self, field: str, part: int, name: str, withheld: str | None) -> None:
        for option, gate in self.move[field].items():
            self._judge(gate, part, name, option)
        if withheld:
            self._judge(self.move.withheld(field), part, withheld)

    def _move_pawn(self) -> None:
        move, start = self.move, self.after
        self._judge_choice("step1", 0, "step", None)
        self._judge(move.withheld("step1"), 0, "no-step", move.due("step2"))
        self._judge(move.stays, 0, "stay")
        self._judge(move.made("over"), 0, "over", move["over"])
        if move["land"]:
            leap = Leap.over(start, move["over"])
            for place, gate in move["land"].items():
                self._judge(gate, 0, "land", leap, place)
        self._judge(self.move.withheld("over"), 0, "no-jump")
        if move.due("step2") is not False:
            # Only a move2 that has made its first step looks at this state.
            self.after = start.with_pawn_at(move["step1"], True)
            self._judge_choice("step2", 1, "step", None)
            stepped = both(move.due("step2"), move.made("step1"))
            self._judge(stepped, 1, "second-step", move["step1"], move.made("step2"))
            self.after = start
            self._judge(move.made("step2"), 0, "return", move["step2"])
        falls, once = move.falls(), no(move.made("step2"))
        ends: list[tuple[Place, Term]] = [(c, both(acts, falls)) for c, acts in start.actor.items()]
        ends += [(place, both(term, once)) for place, term in move["step1"].items()]
        target = possible([*ends, *move["step2"].items(), *move["land"].items()])
        if (moves := either(move.due("step1"), move.due("over"))) is not False:
            self.after = start.with_pawn_at(target, moves)

    def _remove(self) -> None:
        pawns, self.after = self.after.pawns, self.before  # No pawn has moved if this card removes.
        self._judge_choice("take", 0, "take", "no-removal")
        state, take = self.before, self.move["take"]
        changes: dict[str, Any] = {} if pawns is state.pawns else {"pawns": pawns}
        if state.rules.remove_loses_turn and (idle := self.move.withheld("take")) is not False:
            if state.rules.optional_remove:  # Otherwise `none` is legal only with nothing to take.
                idle = both(idle, no(any_of(removable(state).values())))
            forfeits = ((colour, both(acts, idle)) for colour, acts in state.actor.items())
            changes["forfeited"] = possible([*state.forfeited.items(), *forfeits])
        if take:
            stays = {piece: no(term) for piece, term in take.items()}
            planks = [(p, term) for p, term in take.items() if isinstance(p, Plank)]
            reserves = dict(state.reserves)
            for colour, acts in state.actor.items():
                gained = ((plank, both(acts, term)) for plank, term in planks)
                reserves[colour] = possible([*reserves[colour].items(), *gained])
            changes["reserves"] = reserves
            changes["stones"] = possible(
                (site, both(there, stays.get(site, True))) for site, there in state.stones.items()
            )
            changes["laid"] = possible(
                (laid, both(there, stays.get(laid.plank, True)))
                for laid, there in state.laid.items()
            )
        self.after = state.but(**changes) if changes else state

    def _put_stone(self, part: int) -> None:
        field, state = f"stone{part + 1}", self.after
        self._judge_choice(field, part, "put", "no-stone")
        put = [(s, term) for s, term in self.move[field].items() if state.ground.is_site(s)]
        if put:
            self.after = state.but(stones=possible([*state.stones.items(), *put]))

    def _lay_plank(self, part: int) -> None:
        state = self.after
        planks, spans = self.move[f"plank{part + 1}"], self.move[f"span{part + 1}"]
        self._judge_choice(f"plank{part + 1}", part, "pick", "no-plank")
        self._judge_choice(f"span{part + 1}", part, "lay", None)
        sizes = possible((plank.size, term) for plank, term in planks.items())
        for span, gate in spans.items():
            for size, term in sizes.items():
                if allows("reach", state, size, span) is not True:
                    self._judge(both(gate, term), part, "reach", size, span)
        nowhere = no(any_of(spans.values()))
        for plank, term in planks.items():
            self._judge(both(term, nowhere), part, "lost", plank)
        if self._lenient:
            planks = possible((p, both(t, state.reserve.get(p, False))) for p, t in planks.items())
        if not planks:
            return
        reserves = dict(state.reserves)
        for colour, acts in state.actor.items():
            reserves[colour] = possible(
                (plank, both(held, no(both(acts, planks.get(plank, False)))))
                for plank, held in reserves[colour].items()
            )
        laid = list(state.laid.items())
        for plank, term in planks.items():
            state.session.tick()
            laid += [(Laid(plank, span), both(term, there)) for span, there in spans.items()]
        lost = [(plank, both(term, nowhere)) for plank, term in planks.items()]
        self.after = state.but(
            reserves=reserves, laid=possible(laid), lost=possible([*state.lost.items(), *lost])
        )
