"""Claims that compare shortest lines: with and without a plank, a dragon or a fall.

A counterexample is a position where one variant wins within n slots and the other can't. That is
"there is a line" together with "there is none", so two solvers take turns: one proposes the
smallest position with a win in the first variant; the other looks for a win in the second; and
each line that it finds rules out every position in which that line works.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import networkx as nx

from rdsolve.engines.smt import BoundedSearch
from rdsolve.files.writing import position_to_dict
from rdsolve.logic.all_positions import exactly_one, legality
from rdsolve.logic.ground import Ground
from rdsolve.logic.session import Holds, Model, Solver
from rdsolve.logic.state import SymbolicState
from rdsolve.logic.terms import Term, all_of, any_of, both, no, tally
from rdsolve.logic.unrolling import Unrolling
from rdsolve.model.actions import WAIT, Action
from rdsolve.model.cards import BASIC_CARDS, PAWN_CARDS, dragon
from rdsolve.model.graphs import span_graph
from rdsolve.model.pieces import Laid, Place, Plank
from rdsolve.model.position import Position
from rdsolve.prover.claims import Claim, Finding, Setting, vacuous
from rdsolve.prover.witness import measures
from rdsolve.questions.lines import replayed
from rdsolve.questions.question import Question


class _Variant(NamedTuple):
    """`frame` gives the slot, cards and programs; `state` gives the pieces."""

    frame: Position
    state: SymbolicState
    may_fall: bool = True

    def wins(self, unrolling: Unrolling, solver: Solver, length: int) -> Term:
        """Give the solver the slots that it lacks, and the term for a win within them."""
        while unrolling.length < length:
            solver.add(unrolling.extend())
            solver.add(self.may_fall or no(unrolling.steps[-1].transition.fell))
        return unrolling.won()

    def unrolling(self, longest: int) -> Unrolling:
        turns, hero = self.frame.turns_spanned(longest), self.frame.first
        return Unrolling(
            self.state.session, Question.ask(self.frame, hero, turns), start=self.state
        )

    def works(self, unrolling: Unrolling, line: Sequence[Action]) -> Term:
        so_far: Term = True
        wins = []
        for legal, step in unrolling.follow(line):
            so_far = both(so_far, legal, self.may_fall or no(step.fell))
            wins.append(both(so_far, step.after.has_won(unrolling.hero)))
        return any_of(wins)


class _Found(NamedTuple):
    model: Holds
    line: tuple[Action, ...]


def _smallest(
    solver: Solver, wins: Term, state: SymbolicState, floor: int
) -> tuple[Model, int] | None:
    """A model with the fewest pieces, given that none has fewer than `floor`."""
    planks, stones, _ = measures(state)
    if not solver.find(wins):
        return None
    pieces = [*planks, *stones]
    while not (model := solver.find(wins, state.remember(floor, partial(_few, pieces, floor)))):
        floor += 1
    return model, floor


def _few(pieces: list[Term], most: int) -> Term:
    return no(tally(pieces, most + 1)[-1])


def _wins_only_in(
    better: _Variant,
    worse: _Variant,
    premises: Term,
    variables: list[Term],
    longest: int,
    lead: int = 0,
) -> _Found | bool:
    """The counterexample of least length, then fewest pieces; or whether any position won.

    `worse` is given `lead` slots fewer than `better`.
    """
    session, met = better.state.session, False
    unrolling, rival = better.unrolling(longest), worse.unrolling(longest)
    proposer, refuter = session.solver(premises), session.solver(premises)
    for length in range(1, longest + 1):
        wins, floor = better.wins(unrolling, proposer, length), 0
        while proposal := _smallest(proposer, wins, worse.state, floor):
            (model, floor), met = proposal, True
            there = (v if model(v) else no(v) for v in variables)
            if not (reply := refuter.find(worse.wins(rival, refuter, length - lead), *there)):
                return _Found(model, unrolling.actions(model))
            works = worse.works(rival, rival.actions(reply))
            assert model(works), "a line works where it was found"
            proposer.add(no(works))
    return met


def _family(
    setting: Setting, frame: Position, laid: Iterable[Laid], villages: Iterable[str]
) -> tuple[SymbolicState, list[Term], list[Term]]:
    """Any stones, any of these planks and the hero's pawn; with its premises and its variables."""
    session, hero = setting.session, frame.first
    state = SymbolicState.of(session, Ground.whole(setting.board), frame, hero)
    planks = session.variables("laid", laid)
    places: list[Place] = [*villages, *dict.fromkeys(each.plank for each in planks)]
    stones, pawn = session.variables("stone", state.ground.sites), session.variables("pawn", places)
    state = state.but(stones=stones, laid=planks, pawns=state.pawns | {hero: pawn}, trusted=True)
    premises = [*(term for _, term in legality(state)), no(state.is_over)]
    return state, premises, [*stones.values(), *planks.values(), *pawn.values()]


def _spare_planks(setting: Setting) -> list[Plank]:
    """The other colours' planks, longest first."""
    board = setting.board
    return [Plank(colour, size) for size in reversed(board.sizes) for colour in board.seats[1:]]


def _anywhere(setting: Setting, planks: Iterable[Plank]) -> list[Laid]:
    spans = Ground.whole(setting.board).spans
    return [Laid(plank, span) for plank in planks for span in spans]


def _frame(setting: Setting, left: int, played: Sequence[str], *others: str) -> Position:
    """The first seat to play, with that many slots left in the turn."""
    hero, slot = setting.board.seats[0], max(setting.rules.slots - left + 1, 1)
    start = Position.start(setting.board, [hero, *others], setting.rules)
    return replace(start.with_changed(hero, played=tuple(played[: slot - 1])), slot=slot)


def _conclude(
    found: _Found | bool, scope: str, tell: Callable[[_Found], tuple[str, dict[str, Any]]]
) -> Finding:
    if isinstance(found, _Found):
        return Finding("refuted", scope, *tell(found))
    if not found:
        return vacuous(scope)
    return Finding("undecided", scope, "there is no counterexample there, but may be one elsewhere")


def _scenario(variant: _Variant, found: _Found, twin: dict[str, Any]) -> dict[str, Any]:
    """The winning line is the hero's program, for `replay`; a twin shows that it is shortest."""
    position, hero = variant.state.position(found.model, variant.frame), variant.frame.first
    replayed(Question.ask(position, hero, 1), found.line)
    free = position_to_dict(position, hero)
    shortest = {"title": "as it stands", "expect": {"solution": list(map(str, found.line))}}
    twins = [shortest, twin] if twin else [shortest]
    return position_to_dict(
        position.with_program(hero, found.line),
        hero,
        expect={"after": {"winner": hero}},
        twin=[{"players": free["players"]} | each for each in twins],
    )


def _length_of(variant: _Variant, found: _Found) -> tuple[Position, dict[str, Any], str]:
    """The other variant's position, what to expect of it, and that in words."""
    position, hero = variant.state.position(found.model, variant.frame), variant.frame.first
    turns = position.turns_spanned(len(found.line) + 1)
    search = BoundedSearch(Unrolling(variant.state.session, Question.ask(position, hero, turns)))
    if search.first_win(position.slots_within(turns)):
        return position, {"length": search.lower_bound}, f"takes {search.lower_bound}"
    return position, {"solvable": False, "max_turns": turns}, "takes more"


def extra_plank(claim: Claim, setting: Setting) -> Finding:
    longest, frame = claim.needed_length(), _frame(setting, setting.rules.slots, ())
    *planks, extra = _spare_planks(setting)[: longest + 2]
    scope = (
        f"{frame.first} alone at a turn's start, with any stones and up to {len(planks)} planks "
        f"of other colours down, and lines up to length {longest}"
    )
    state, premises, variables = _family(
        setting, frame, _anywhere(setting, planks), frame.board.seats
    )
    added = setting.session.variables("extra", _anywhere(setting, [extra]))
    without, crowded = _Variant(frame, state), _Variant(frame, state.but(laid=state.laid | added))
    premises += [*exactly_one(added), *(term for _, term in legality(crowded.state))]

    def tell(found: _Found) -> tuple[str, dict[str, Any]]:
        position, expect, takes = _length_of(crowded, found)
        plank = f"{extra} on {position.span_of(extra)}"
        twin = {"title": f"with {plank}", "planks": list(map(str, position.planks))}
        detail = f"a win in {len(found.line)} slots {takes} once {plank} is added"
        return detail, _scenario(without, found, twin | {"expect": expect})

    variables += added.values()
    return _conclude(
        _wins_only_in(without, crowded, all_of(premises), variables, longest), scope, tell
    )


def falling(claim: Claim, setting: Setting) -> Finding:
    """The family is a shortest route from home, which is what a fall can lead back to."""
    longest, board = claim.needed_length(), setting.board
    frame = _frame(setting, 3, [card for card in BASIC_CARDS if card not in PAWN_CARDS])
    hero, graph = frame.first, span_graph(board)
    scope = (
        f"{hero} alone in slot {frame.slot} with no reserve, with any stones and any planks of one "
        f"shortest route down, and lines up to length {longest}"
    )
    route = nx.single_source_shortest_path(graph, hero).get(board.goals[hero], [])
    spans = [graph.edges[edge]["span"] for edge in nx.utils.pairwise(route)]
    laid = list(map(Laid, _spare_planks(setting), spans))
    # With planks in reserve, a stranded pawn would sooner build a way of its own.
    frame = frame.with_reserve(hero, ())
    state, premises, variables = _family(setting, frame, laid, board.seats)
    free, upright = _Variant(frame, state), _Variant(frame, state, may_fall=False)

    def tell(found: _Found) -> tuple[str, dict[str, Any]]:
        detail = f"a line that falls wins in {len(found.line)} slots, and every other takes more"
        return detail, _scenario(free, found, {})

    found = _wins_only_in(free, upright, all_of(premises), variables, longest)
    return _conclude(found, scope, tell)


def dragon_delays(claim: Claim, setting: Setting) -> Finding:
    """A counterexample has a shortest line of n slots that a dragon in its first slot leaves n."""
    _, board, rules = setting
    longest, rival = claim.needed_length(), board.seats[1]
    calm = _frame(
        setting, 1, [*PAWN_CARDS, *(c for c in BASIC_CARDS if c not in PAWN_CARDS)], rival
    )
    calm, hero = calm.with_reserve(rival, ()).with_program(rival, [WAIT]), calm.first
    scope = (
        f"{hero} in a turn's last slot with a dragon on it, with any stones and up to {longest} "
        f"planks of other colours down, and lines up to length {longest}"
    )
    if not rules.dragons_per_turn:
        return vacuous(scope)
    laid = _anywhere(setting, _spare_planks(setting)[:longest])
    state, premises, variables = _family(setting, calm, laid, board.seats)
    hit = _Variant(calm.with_program(rival, [Action(dragon(hero))]), state)

    def tell(found: _Found) -> tuple[str, dict[str, Any]]:
        position, expect, takes = _length_of(_Variant(calm, state), found)
        players = position_to_dict(position, hero)["players"]
        twin = {"title": "without the dragon", "players": players, "expect": expect}
        detail = f"a win takes {len(found.line)} slots with the dragon, and {takes} without"
        return detail, _scenario(hit, found, twin)

    found = _wins_only_in(hit, _Variant(calm, state), all_of(premises), variables, longest, lead=1)
    return _conclude(found, scope, tell)
