"""The SMT engine: bounded model checking of a solo puzzle, one length after another."""

from dataclasses import replace

from rdsolve.errors import LimitError
from rdsolve.logic.lemmas import Spot, spots
from rdsolve.logic.session import DEFAULT_MEMORY_MB, Holds, Session, Solver, chosen
from rdsolve.logic.terms import Choice, Term, all_of, any_of, both, either, no
from rdsolve.logic.unrolling import Unrolling
from rdsolve.model.position import Position
from rdsolve.rules.answer import DEFAULT_TURNS, Progress, ProgressCallback, Solution
from rdsolve.rules.question import replay_win, solo_slots
from rdsolve.rules.turns import route_of

__all__ = ["DEFAULT_MEMORY_MB", "Search", "solve"]

MAX_LISTED = 100_000


class Search:
    """The lengths in rising order, on one solver, which keeps what it has learned.

    No line is shorter than `lower_bound`.
    """

    def __init__(self, unrolling: Unrolling) -> None:
        self.unrolling = unrolling
        self.solver: Solver = unrolling.session.solver()
        self.lower_bound = unrolling.skipped + 1

    def first_win(self, longest: int) -> Holds | None:
        """A model of a shortest line, or None if no line of at most this length wins."""
        unrolling = self.unrolling
        while self.lower_bound <= min(longest, unrolling.skipped + len(unrolling.slots)):
            # No shorter line wins, so one that does plays this slot too.
            self.solver.add(unrolling.extend(), unrolling.playing())
            if model := self.solver.find(unrolling.won()):
                return model
            self.solver.add(no(unrolling.won()))
            self.lower_bound += 1
        return None


def solve(
    position: Position,
    hero: str,
    *,
    max_turns: int = DEFAULT_TURNS,
    time_limit: float | None = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
    all_lines: bool = False,
    progress: ProgressCallback | None = None,
    lemmas: bool = True,
) -> Solution:
    """The hero's shortest win within `max_turns`, or a proof that there is none."""
    solo_slots(position, hero, max_turns)
    if position.at_goal(hero):
        lines = ((),) if all_lines else None
        return Solution("shortest", 0, max_turns, 0, 0, programs=lines, routes=lines)
    horizon = position.slots_within(max_turns)
    if position.winner:
        reason = f"{position.winner} has already won"
        return Solution("none", horizon + 1, max_turns, reason=reason, every_horizon=True)
    search = None
    answer = Solution("undecided", 1, max_turns)

    def report() -> None:
        if progress:
            progress(Progress(search.lower_bound if search else 1, 0, session.seconds))

    session = Session(time_limit, memory_mb=memory_mb, on_tick=report)
    try:
        search = Search(Unrolling(session, position, hero, max_turns, lemmas=lemmas))
        if model := search.first_win(horizon):
            actions, length = search.unrolling.actions(model), search.lower_bound
            steps = replay_win(position, hero, actions)
            turns = position.turns_spanned(length)
            answer = Solution("shortest", length, max_turns, length, turns, actions, steps)
            if all_lines:
                search.solver.add(search.unrolling.won())
                answer = replace(answer, programs=_programs(search), routes=_routes(search))
        else:
            answer = Solution("none", horizon + 1, max_turns)
    except LimitError as error:
        bound = search.lower_bound if search else 1
        answer = replace(answer, status="undecided", lower_bound=bound, reason=str(error))
    return replace(answer, seconds=session.seconds)


def _require_few(found: list[tuple[str, ...]]) -> None:
    if len(found) > MAX_LISTED:
        raise LimitError(f"there are more than {MAX_LISTED:,} shortest programs or routes")


def _programs(search: Search) -> tuple[tuple[str, ...], ...]:
    slots, listing = search.unrolling.cards, search.solver.session.variable("programs")
    found: list[tuple[str, ...]] = []
    while model := search.solver.find(listing):
        found.append(tuple(chosen(model, cards) or "" for cards in slots))
        again = all_of(cards[card] for cards, card in zip(slots, found[-1], strict=True))
        search.solver.add(no(both(listing, again)))
        _require_few(found)
    return tuple(sorted(found))


def _routes(search: Search) -> tuple[tuple[str, ...], ...]:
    unrolling, hero = search.unrolling, search.unrolling.hero
    entries: list[Choice[Spot]] = []
    for step in unrolling.transitions:
        move, before = step.move, step.before
        entries += [spots(before, move[name]) for name in ("step1", "step2", "land")]
        entries.append({hero: both(move.falls(), no(before.pawn.get(hero, False)))})
    named = [{str(spot): term for spot, term in entry.items()} for entry in entries]
    found: list[tuple[str, ...]] = []
    while model := search.solver.find():
        found.append(route_of(replay_win(unrolling.position, hero, unrolling.actions(model)), hero))
        takes = _takes(named, found[-1])
        assert model(takes), "the formula has the reference's route"
        search.solver.add(no(takes))
        _require_few(found)
    return tuple(sorted(found))


def _takes(entries: list[dict[str, Term]], route: tuple[str, ...]) -> Term:
    """Whether the places entered, in order and in whichever slots, are this route."""
    matched: list[Term] = [True, *[False] * len(route)]
    for entry in entries:
        idle = no(any_of(entry.values()))
        onward = [
            False,
            *(both(m, entry.get(p, False)) for m, p in zip(matched, route, strict=False)),
        ]
        matched = [either(both(m, idle), step) for m, step in zip(matched, onward, strict=True)]
    return matched[-1]
