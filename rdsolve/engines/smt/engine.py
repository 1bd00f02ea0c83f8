"""The SMT engine: bounded model checking of an unopposed question, length by length."""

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
from rdsolve.questions.duel import Moment
from rdsolve.questions.lines import replayed
from rdsolve.rules.turns import Step, route_of

MAX_LISTED = 100_000


class BoundedSearch:
    """The lengths in rising order, on one solver, which keeps what it has learned.

    No line is shorter than `lower_bound`.
    """

    def __init__(self, unrolling: Unrolling) -> None:
        self.unrolling = unrolling
        self.solver: Solver = unrolling.session.solver()
        self.lower_bound = 1

    def first_win(self, longest: int) -> Holds | None:
        """A model of a shortest line, or None if no line of at most this length wins."""
        unrolling = self.unrolling
        while self.lower_bound <= min(longest, unrolling.question.horizon):
            unrolling.session.budget.lower_bound = self.lower_bound
            self.solver.add(unrolling.extend())
            if model := self.solver.find(unrolling.won()):
                return model
            # No line this short does it, so one that does plays all of this slot.
            self.solver.add(no(unrolling.won()), unrolling.games.playing)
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
            answer = self._answer(_played(search.unrolling, model), search.lower_bound)
            if wanted.all_lines:
                search.solver.add(search.unrolling.won())
                answer = replace(answer, programs=_programs(search), routes=_routes(search))
        except LimitError as error:
            bound = max(self.budget.lower_bound, 1)
            answer = replace(answer, status="undecided", lower_bound=bound, reason=str(error))
        return answer

    def _answer(self, steps: tuple[Step, ...], length: int) -> Solution:
        question = self.question
        actions = tuple(step.action for step in steps if step.colour == question.hero)
        turns = question.position.turns_spanned(length)
        found = Solution("shortest", length, question.max_turns, length, turns, actions, steps)
        return replace(found, forced=question.is_duel)

    @using_z3()
    def lines(self, length: int, kind: Kind) -> Listing:
        if length == 0:
            return WrittenListing([()])
        search = self._search()
        search.first_win(length)
        search.solver.add(search.unrolling.won())
        return WrittenListing(_programs(search) if kind == "programs" else _routes(search))


def _played(unrolling: Unrolling, model: Holds) -> tuple[Step, ...]:
    """A model's line as the reference plays it, with the opponents' cards if they help."""
    question = unrolling.question
    if not question.is_duel:
        return replayed(question, unrolling.actions(model))
    written = unrolling.games.written(model)
    moment, steps = Moment.opening(question.position, question.hero, question.goal), []
    while not moment.is_over:
        ahead, colour = moment.clock - 1, moment.chooser or moment.position.next
        entry = written.player(colour).entry(ahead)
        if moment.stage == "commit":
            entries = (written.player(question.hero).entry(ahead + n) for n in moment.ahead)
            moment = moment.commit([each.card for each in entries if each.names_card])
        elif moment.stage == "reveal":
            moment = dict(moment.reveals())[entry.card]
        else:
            is_free = (
                moment.has_choice and entry.card == moment.position.player(colour).entry().card
            )
            assert is_free or moment.attempt(entry), "z3's line keeps to the programs"
            step, moment = moment.play(entry)
            steps.append(step)
    assert (moment.met, moment.clock) == (True, unrolling.length), "z3's line meets the goal"
    return tuple(steps)


def _require_few(found: list[tuple[str, ...]]) -> None:
    if len(found) > MAX_LISTED:
        raise LimitError(f"there are more than {MAX_LISTED:,} shortest programs or routes")


def _programs(search: BoundedSearch) -> tuple[tuple[str, ...], ...]:
    slots = [step.cards for step in search.unrolling.steps if step.cards]
    listing = search.solver.session.variable("programs")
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
    for step in (each.transition for each in unrolling.steps):
        move, before = step.move, step.before
        entries += [spots(before, move[name]) for name in ("step1", "step2", "land")]
        entries.append({hero: step.fell})
    named = [{str(spot): term for spot, term in entry.items()} for entry in entries]
    found: list[tuple[str, ...]] = []
    while model := search.solver.find():
        found.append(route_of(_played(unrolling, model), hero))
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
