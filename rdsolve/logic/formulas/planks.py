"""The rules on where a plank may lie."""

from collections.abc import Callable
from functools import partial
from itertools import combinations

from rdsolve.errors import Violation
from rdsolve.logic.formulas.registry import Faults, FaultSite, formula, told, told_at
from rdsolve.logic.state import SymbolicState
from rdsolve.logic.terms import all_of, at_least, both, no
from rdsolve.model.pieces import Laid, Plank, Span
from rdsolve.rules import messages


def _lying(at: FaultSite, span: Span) -> list[Laid]:
    return [laid for laid in at.position.planks if laid.span == span]


def _tell_each(
    at: FaultSite, span: Span, tell: Callable[[FaultSite], Violation]
) -> list[Violation]:
    return [tell(at._replace(part=laid)) for laid in _lying(at, span)]


def _wherever_laid(state: SymbolicState, clause: Callable[[SymbolicState, Span], Faults]) -> Faults:
    """A clause about one new plank, applied to every plank on the board."""
    for span, there in state.used.items():
        for when, tell in clause(state, span):
            yield both(there, when), told(_tell_each, span, tell)


@formula("plank-support", "lay")
def unsupported(state: SymbolicState, span: Span) -> Faults:
    distinct = span.a != span.b and not all(map(state.ground.board.is_village, span))
    supported = distinct and all_of(map(state.is_support, span))
    yield no(supported), lambda at: messages.plank_support(at.position, at.part)


formula("plank-support", "position")(partial(_wherever_laid, clause=unsupported))


@formula("plank-reach", "reach")
def too_short(state: SymbolicState, size: int, span: Span) -> Faults:
    if span.a != span.b:
        needed = state.ground.size_needed(span)
        short = needed is None or size < needed
        yield short, lambda at: messages.plank_reach(at.position.board, at.part)


@formula("plank-reach", "position")
def any_too_short(state: SymbolicState) -> Faults:
    for laid, there in state.laid.items():
        for when, _ in too_short(state, laid.plank.size, laid.span):
            yield both(there, when), told(_tell_reach, laid)


def _tell_reach(at: FaultSite, laid: Laid) -> Violation:
    return messages.plank_reach(at.position.board, laid)


def _limit(state: SymbolicState, villages: bool) -> int:
    return state.rules.village_limit if villages else state.rules.stone_limit


def _tell_full(at: FaultSite, end: str) -> Violation:
    return messages.support_limit(at.position, end, adding=at.part.plank)


def support_full(state: SymbolicState, span: Span, villages: bool) -> Faults:
    for end in dict.fromkeys(span):
        if state.ground.board.is_village(end) == villages:
            yield state.carries(end, _limit(state, villages)), told(_tell_full, end)


def supports_overloaded(state: SymbolicState, villages: bool) -> Faults:
    for end in dict.fromkeys(end for span in state.used for end in span):
        if state.ground.board.is_village(end) == villages:
            overloaded = state.carries(end, _limit(state, villages) + 1)
            yield overloaded, told_at(messages.support_limit, end)


formula("stone-limit", "lay")(partial(support_full, villages=False))
formula("stone-limit", "position")(partial(supports_overloaded, villages=False))
formula("village-limit", "lay")(partial(support_full, villages=True))
formula("village-limit", "position")(partial(supports_overloaded, villages=True))


def _tell_against(at: FaultSite, word: Callable[..., Violation], span: Span) -> list[Violation]:
    return [word(at.part, other) for other in _lying(at, span)]


def _tell_pairs(at: FaultSite, word: Callable[..., Violation], *spans: Span) -> list[Violation]:
    pairs = combinations([laid for laid in at.position.planks if laid.span in spans], 2)
    return [word(one, other) for one, other in pairs if {one.span, other.span} == set(spans)]


def _crossing(state: SymbolicState) -> Callable[..., Violation]:
    return partial(messages.plank_crossing, board=state.ground.board)


@formula("plank-crossing", "lay")
def would_cross(state: SymbolicState, span: Span) -> Faults:
    for other in state.ground.crossing(span):
        yield state.used.get(other, False), told(_tell_against, _crossing(state), other)


@formula("plank-crossing", "position")
def any_cross(state: SymbolicState) -> Faults:
    for span, there in state.used.items():
        state.session.tick()
        for other in state.ground.crossing(span):
            if span < other:
                crossed = both(there, state.used.get(other, False))
                yield crossed, told(_tell_pairs, _crossing(state), span, other)


@formula("plank-parallel", "lay")
def span_taken(state: SymbolicState, span: Span) -> Faults:
    if not state.rules.parallel_planks:
        yield state.used.get(span, False), told(_tell_against, messages.plank_parallel, span)


@formula("plank-parallel", "position")
def spans_shared(state: SymbolicState) -> Faults:
    if not state.rules.parallel_planks:
        for span in state.used:
            shared = at_least(state.planks_across(span), 2)
            yield shared, told(_tell_pairs, messages.plank_parallel, span)


def _tell_clearance(at: FaultSite, support: str) -> Violation:
    return messages.plank_clearance(at.position.board, at.part, support)


@formula("plank-clearance", "lay")
def support_under(state: SymbolicState, span: Span) -> Faults:
    if span.a != span.b:
        for support in state.ground.under(span):
            yield state.is_support(support), told(_tell_clearance, support)


formula("plank-clearance", "position")(partial(_wherever_laid, clause=support_under))


@formula("plank-clearance", "put")
def plank_over(state: SymbolicState, site: str) -> Faults:
    if state.ground.is_site(site):
        for span in state.ground.over(site):
            yield state.used.get(span, False), told(_tell_each, span, told(_tell_clearance, site))


@formula("plank-reserve", "pick")
def not_held(state: SymbolicState, plank: Plank) -> Faults:
    missing = no(state.reserve.get(plank, False))
    yield missing, lambda at: messages.plank_reserve(at.position, at.colour, plank)


@formula("plank-unique", "position")
def planks_doubled(state: SymbolicState) -> Faults:
    held = (plank for reserve in state.reserves.values() for plank in reserve)
    for plank in dict.fromkeys([*state.on_board, *state.lost, *held]):
        yield at_least(state.whereabouts(plank), 2), told_at(messages.plank_unique, plank)
