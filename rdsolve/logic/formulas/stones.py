"""The rules on putting stones down, on taking pieces away, and on reserves."""

from rdsolve.errors import Violation
from rdsolve.logic.formulas.registry import Faults, FaultSite, formula, told, told_as, told_at
from rdsolve.logic.state import SymbolicState, grouped
from rdsolve.logic.terms import Term, any_of, at_least, both, no, possible
from rdsolve.model.pieces import Plank, support_order
from rdsolve.rules import messages


@formula("stone-island", "put")
def stone_off_island(state: SymbolicState, site: str) -> Faults:
    yield not state.ground.bears(site), told_at(messages.stone_misplaced, site)


@formula("stone-island", "position")
def stones_off_islands(state: SymbolicState) -> Faults:
    for site, there in state.stones.items():
        yield from ((both(there, when), tell) for when, tell in stone_off_island(state, site))


@formula("stone-spacing", "put")
def site_taken(state: SymbolicState, site: str) -> Faults:
    for other in state.ground.rivals(site):
        yield state.is_support(other), told_at(messages.stone_crowded, site, other)


@formula("stone-spacing", "position")
def sites_shared(state: SymbolicState) -> Faults:
    for site, there in state.stones.items():
        for other in state.ground.rivals(site):
            tell = told_at(messages.stone_crowded, site, other)
            if other == site:
                yield at_least(state.stones_at(site), 2), tell
            elif not state.ground.is_site(other) or support_order(site) < support_order(other):
                yield both(there, state.is_support(other)), tell


def _stones_down(state: SymbolicState, count: int) -> Term:
    def build() -> Term:
        return at_least((term for site in state.stones for term in state.stones_at(site)), count)

    return state.remember(("stones", count), build)


@formula("stone-supply", "put")
def supply_empty(state: SymbolicState, site: str) -> Faults:
    yield _stones_down(state, state.rules.stone_supply), told_at(messages.stone_supply)


@formula("stone-supply", "position")
def supply_overdrawn(state: SymbolicState) -> Faults:
    yield _stones_down(state, state.rules.stone_supply + 1), told_at(messages.stone_supply)


@formula("remove-target", "take")
def nothing_there(state: SymbolicState, piece: Plank | str) -> Faults:
    there = state.on_board.get(piece) if isinstance(piece, Plank) else state.stones.get(piece)
    yield there is None or no(there), told_as(messages.remove_target, piece)


@formula("remove-occupied", "take")
def plank_stood_on(state: SymbolicState, piece: Plank | str) -> Faults:
    if isinstance(piece, Plank):
        yield any_of(state.pawns_on(piece)), told_at(messages.remove_occupied, piece)


@formula("remove-in-use", "take")
def stone_in_use(state: SymbolicState, piece: Plank | str) -> Faults:
    if not isinstance(piece, Plank):
        in_use = both(state.stones.get(piece, False), state.carries(piece, 1))
        yield in_use, told_at(messages.remove_in_use, piece)


def _held(at: FaultSite, colour: str | None, extra: tuple[Plank, ...]) -> tuple[str, list[Plank]]:
    colour = colour or at.colour
    return colour, sorted({*at.position.player(colour).reserve, *extra})


def _tell_size(at: FaultSite, size: int, colour: str | None, *extra: Plank) -> Violation:
    colour, held = _held(at, colour, extra)
    return messages.reserve_size(colour, [plank for plank in held if plank.size == size])


def _tell_colours(at: FaultSite, colour: str | None, *extra: Plank) -> Violation:
    return messages.reserve_colours(at.position, *_held(at, colour, extra))


def _colours(reserve: dict[Plank, Term]) -> dict[str, Term]:
    return possible((plank.colour, held) for plank, held in reserve.items())


@formula("reserve-size", "take")
def size_held(state: SymbolicState, piece: Plank | str) -> Faults:
    if isinstance(piece, Plank) and piece in state.on_board:
        alike = (held for p, held in state.reserve.items() if p.size == piece.size and p != piece)
        yield both(state.on_board[piece], any_of(alike)), told(_tell_size, piece.size, None, piece)


@formula("reserve-size", "position")
def sizes_doubled(state: SymbolicState) -> Faults:
    for colour, reserve in state.reserves.items():
        for size, alike in grouped((p.size, held) for p, held in reserve.items()).items():
            yield at_least(alike, 2), told(_tell_size, size, colour)


@formula("reserve-colours", "take")
def colour_too_many(state: SymbolicState, piece: Plank | str) -> Faults:
    if isinstance(piece, Plank) and piece in state.on_board:
        colours = state.remember("colours", lambda: _colours(state.reserve)) | {piece.colour: True}
        mixed = at_least(colours.values(), state.rules.reserve_colours + 1)
        yield both(state.on_board[piece], mixed), told(_tell_colours, None, piece)


@formula("reserve-colours", "position")
def colours_mixed(state: SymbolicState) -> Faults:
    for colour, reserve in state.reserves.items():
        mixed = at_least(_colours(reserve).values(), state.rules.reserve_colours + 1)
        yield mixed, told(_tell_colours, colour)
