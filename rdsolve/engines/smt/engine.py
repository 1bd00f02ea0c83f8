"""The SMT engine: bounded model checking of a solo puzzle, one length after another."""

from dataclasses import replace

from rdsolve.engines.common.engine import ALL_LINES, Engine, Kind, Wanted
from rdsolve.engines.common.listing import Listing, WrittenListing
from rdsolve.errors import LimitError
from rdsolve.logic.formulas import DECLARATION
from rdsolve.logic.host import using_z3
from rdsolve.logic.lemmas import Spot, spots
from rdsolve.logic.session import DEFAULT_MEMORY_MB, Holds, Session, Solver, chosen
from rdsolve.logic.terms import Choice, Term, all_of, any_of, both, either, no
from rdsolve.logic.unrolling import Unrolling
from rdsolve.questions.answers import Solution
from rdsolve.questions.lines import replayed
from rdsolve.rules.turns import route_of

MAX_LISTED = 100_000


class BoundedSearch:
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
            unrolling.session.budget.lower_bound = self.lower_bound
            # No shorter line wins, so one that does plays this slot too.
            self.solver.add(unrolling.extend(), unrolling.playing())
            if model := self.solver.find(unrolling.won()):
                return model
            self.solver.add(no(unrolling.won()))
            self.lower_bound += 1
        return None


class SmtEngine(Engine):
    declaration = replace(DECLARATION, extras=frozenset({ALL_LINES}))
    lemmas = True

    def _search(self) -> BoundedSearch:
        budget = self.budget
        session = Session(budget, budget.memory_mb if budget.memory_given else DEFAULT_MEMORY_MB)
        return BoundedSearch(Unrolling(session, self.question, lemmas=self.lemmas))

    @using_z3()
    def solve(self, wanted: Wanted) -> Solution:
        if answer := self._settled():
            lines = ((),) if wanted.all_lines and answer.length == 0 else None
            return replace(answer, programs=lines, routes=lines)
        answer = Solution("undecided", 1, self.question.max_turns)
        try:
            search = self._search()
            if not (model := search.first_win(self.question.horizon)):
                return self._none()
            answer = self._won(search.unrolling.actions(model))
            if wanted.all_lines:
                search.solver.add(search.unrolling.won())
                answer = replace(answer, programs=_programs(search), routes=_routes(search))
        except LimitError as error:
            bound = max(self.budget.lower_bound, 1)
            answer = replace(answer, status="undecided", lower_bound=bound, reason=str(error))
        return answer

    @using_z3()
    def lines(self, length: int, kind: Kind) -> Listing:
        if length == 0:
            return WrittenListing([()])
        search = self._search()
        search.first_win(length)
        search.solver.add(search.unrolling.won())
        return WrittenListing(_programs(search) if kind == "programs" else _routes(search))


def _require_few(found: list[tuple[str, ...]]) -> None:
    if len(found) > MAX_LISTED:
        raise LimitError(f"there are more than {MAX_LISTED:,} shortest programs or routes")


def _programs(search: BoundedSearch) -> tuple[tuple[str, ...], ...]:
    slots, listing = search.unrolling.cards, search.solver.session.variable("programs")
    found: list[tuple[str, ...]] = []
    while model := search.solver.find(listing):
        found.append(tuple(chosen(model, cards) or "" for cards in slots))
        again = all_of(cards[card] for cards, card in zip(slots, found[-1], strict=True))
        search.solver.add(no(both(listing, again)))
        _require_few(found)
    return tuple(sorted(found))


def _routes(search: BoundedSearch) -> tuple[tuple[str, ...], ...]:
    unrolling, hero = search.unrolling, search.unrolling.hero
    entries: list[Choice[Spot]] = []
    for step in unrolling.transitions:
        move, before = step.move, step.before
        entries += [spots(before, move[name]) for name in ("step1", "step2", "land")]
        entries.append({hero: both(move.falls(), no(before.pawn.get(hero, False)))})
    named = [{str(spot): term for spot, term in entry.items()} for entry in entries]
    found: list[tuple[str, ...]] = []
    while model := search.solver.find():
        found.append(route_of(replayed(unrolling.question, unrolling.actions(model)), hero))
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
