"""Advice for a real game, in which the opponents' cards are secret.

What can be proven comes first: the threats, a forced win, a sure defence and the exact odds of the
turn. Their programs seed the model opponents and the searches, whose best few are then measured on
whole games.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, cycle, islice
from operator import mul
from statistics import fmean
from typing import Literal, NamedTuple

from rdsolve.engines.duel import rollout_action
from rdsolve.errors import GameOverError, InputError
from rdsolve.model.actions import Action
from rdsolve.model.position import Position
from rdsolve.play import measuring
from rdsolve.play.all_programs import all_programs, can_estimate, screened
from rdsolve.play.choice_search import ChoiceSearch
from rdsolve.play.estimates import Estimate
from rdsolve.play.forced_wins import ForcedWin, find_forced_win
from rdsolve.play.local_search import LocalSearch
from rdsolve.play.measuring import DragonRisk, Trial
from rdsolve.play.model_opponents import ModelOpponents
from rdsolve.play.odds import Odds
from rdsolve.play.plans import PlannedCard, forced_plan, plan_of, reason
from rdsolve.play.program_search import TRIALS, Effort, ProgramSearch, restricted_nash
from rdsolve.play.proofs import NEXT_TURN_NODES, Proofs
from rdsolve.play.sampling import ADVICE, Program, Sampler, Table, seated
from rdsolve.play.secret_cards import in_secret
from rdsolve.play.threats import Threat
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment
from rdsolve.questions.question import Question
from rdsolve.rules import turns
from rdsolve.rules.turns import Step

DEFAULT_SAMPLES = 400
MAX_SAMPLES = 1_000_000
MOST_TABLES = 50_000
"""More samples than this meet the same first programs again, to bound the memory."""
SHOWN = 5
WEIGHT_PARTS = 10
READ_SHARE = 0.5
SURVIVAL = 0.25
"""What surviving the turn counts for in the weights, which else hang on a few lucky wins."""
MODEL_WORK, SEARCH_WORK, MEASURING_WORK = 2_400, 1_800, 4_000
"""For each sample: to model the opponents, at least; for the local search; and for whole games."""
SHARED_WORK, WHOLE_GAMES = 6_000, 11
"""For each sample: the work that the model shares with the whole games, and about their number."""
MOST_SCREENED, WINS_WORK, CHANCES_WORK = 125, 600, 1_200
"""For each sample: the programs that are screened, and the work to screen them each way."""
LEADER_BATCHES = 4
"""The leading program is played at this many times the trials of the others."""
CHOICE_NODES, RATING_NODES = 50_000, 500_000


@dataclass(frozen=True)
class Recommendation:
    """One program. With `forced_length` it is proven to win by that slot, and has no estimates.

    `slots_to_win` is the mean over the sampled games that the hero won. `fall_risk` is the chance
    of falling from outside its village in this turn. `weight` is how often to play it, and
    `if_read` its chance against an opponent who expects it. `safe` is proven: though there are
    threats, nobody else wins in this turn.
    """

    program: tuple[str, ...]
    forced_length: int | None = None
    win_chance: Estimate | None = None
    slots_to_win: Estimate | None = None
    fall_risk: Estimate | None = None
    worst_dragon: DragonRisk | None = None
    weight: float = 0.0
    if_read: Estimate | None = None
    safe: bool = False
    plan: tuple[PlannedCard, ...] = ()


class RankedChoice(NamedTuple):
    """One way to play the card that is about to resolve. `forced_length` is as in a program."""

    step: Step
    why: str
    forced_length: int | None
    win_chance: Estimate | None


@dataclass(frozen=True)
class Advice:
    """`programs` are ranked, best first. `forced_win` says whether this turn has one.

    Proven: the `threats`; a `defence` that stops them all; and against one secret opponent, the
    `odds` of a win in this turn and those of `survival`, where there is a threat either way.
    Estimated: the `win_chance` of the mix, and the figures of the `choices` for a card that is
    about to resolve and of the program that was `rated`.
    """

    programs: tuple[Recommendation, ...]
    forced_win: Literal["found", "none", "undecided"]
    considered: int
    samples: int
    seed: int
    threats: tuple[Threat, ...] = ()
    defence: tuple[str, ...] | None = None
    odds: Odds | None = None
    survival: Odds | None = None
    win_chance: Estimate | None = None
    choices: tuple[RankedChoice, ...] = ()
    rated: Recommendation | None = None


def _round_weights(shares: Sequence[float]) -> list[float]:
    """In whole parts, by the largest remainders."""
    parts = [int(share * WEIGHT_PARTS) for share in shares]
    order = sorted(range(len(shares)), key=lambda k: parts[k] - shares[k] * WEIGHT_PARTS)
    for k in order[: WEIGHT_PARTS - sum(parts)]:
        parts[k] += 1
    return [part / WEIGHT_PARTS for part in parts]


def _habit(moment: Moment) -> Action:
    return rollout_action(moment.position, moment.hero, 0)


class _Adviser:
    """All programs meet the same `trials`, so that two differ only by what is compared."""

    def __init__(self, moment: Moment, seed: int, samples: int, budget: Budget) -> None:
        self.moment, self._budget = moment, budget
        self.proofs = Proofs(moment, budget)
        self._sampler = sampler = Sampler(moment, seed, budget.child())
        games = min(max(2 * samples // max(len(sampler.hands), 4), 40), 400)
        rounds = max(games // 12 // max(2 * len(sampler.hands) - 1, 3), 2)
        self._effort = Effort(rounds, games, tables=games // 8)
        known: list[list[Program]] = [[] for _ in sampler.hands]
        for colour, cards in self.proofs.programs():
            seat = moment.position.colours.index(colour)
            known[seat].append(sampler.numbers(seat, cards))
        self._size = size = min(samples, 2 * DEFAULT_SAMPLES)
        self._start_count = 4 + size // (10 + 2 * len(sampler.hands))
        # The opponents' programs matter most where games are short, which leaves work over for
        # them, and least where the game can't end in this turn.
        work = max(MODEL_WORK, SHARED_WORK - WHOLE_GAMES * sampler.work_of_a_game())
        thrift = 1 if sampler.may_end_now else 4
        rounds = 1 + size // 2 // thrift
        self._opponents = ModelOpponents(sampler, known, rounds, work * size // thrift)
        tables = self._opponents.tables(self._effort.tables)
        self.search = search = ProgramSearch(sampler, self._effort, tables)
        for seat, programs in enumerate(known):
            search.add(seat, programs)
        search.run()
        self._shares, self._field = search.mixes(search.programs, games)
        self._trials = self._new_trials(samples)
        self._batches = [self._trials]
        self._fewer = self._trials[: -(-samples // 4)]
        self._expected = defaultdict[tuple[str, int], Counter[str]](Counter)
        for table, _ in self._trials[:DEFAULT_SAMPLES]:
            for seat, hand in enumerate(sampler.hands):
                first = moment.position.slot + hand.ahead.start
                for slot, card in enumerate(sampler.names(seat, table[seat]), first):
                    self._expected[hand.colour, slot][card] += 1

    def _new_trials(self, count: int) -> list[Trial]:
        tables = islice(cycle(self._opponents.tables(min(count, MOST_TABLES))), count)
        return [(each, self._sampler.seed()) for each in tables]

    def _sampler_for(self, moment: Moment) -> Sampler:
        return Sampler(moment, self._sampler.seed(), self._budget.child(), measuring.LATER_WIN)

    def _find_safe(self, sampler: Sampler, programs: Iterable[Program]) -> None:
        for program in dict.fromkeys(programs):
            if self.proofs.is_safe(sampler.moment.commit(sampler.names(sampler.hero, program))):
                sampler.safe.add(program)

    def _shortlist(self) -> list[Program]:
        """The programs that the search's mix plays most, after the best few in whole games."""

        def merit(pair: tuple[Program, float]) -> float:
            return pair[1] + sum(map(mul, self.search.row(pair[0]), self._field))

        pairs = zip(self.search.programs, self._shares, strict=True)
        ranked = [program for program, _ in sorted(pairs, key=merit, reverse=True)]
        sampler, size = self._sampler, self._size
        trials = self._new_trials(max(size, TRIALS))
        tables = [table for table, _ in trials]
        promising = self._screened(tables)
        starts = [
            *ranked,
            *promising,
            *(table[sampler.hero] for table in tables[: self._start_count]),
        ]
        # Among several opponents, playing on after a decisive turn adds mostly noise.
        length = 1 if sampler.may_end_now and len(sampler.hands) != 2 else 2
        search = LocalSearch(sampler, tables, length)
        found = search.ranked(starts, SEARCH_WORK * size)[:6]
        self.search.considered.update(search.records)
        finalists = [*found, *promising[:1], *ranked[:SHOWN]]
        games = 9 * self._effort.games // max(len(sampler.hands), 3)
        self._find_safe(sampler, finalists)
        winning = measuring.most_winning(sampler, finalists, trials, 2, games)
        return list(dict.fromkeys([*winning, found[0], *ranked, *found]))[:SHOWN]

    def _screened(self, tables: Sequence[Table]) -> list[Program]:
        """Of all programs, those that most often win at once, and those with the best chances."""
        sampler, size, keep = self._sampler, self._size, self._start_count
        programs, found = all_programs(sampler, MOST_SCREENED * size), list[Program]()
        if sampler.may_end_now:
            found += screened(sampler, programs, tables, WINS_WORK * size, keep, True)
        if can_estimate(sampler, programs, work := CHANCES_WORK * size):
            found += screened(sampler, programs, tables, work, 3 * keep // 2, False)
        if found:
            self.search.considered.update(programs)
        return found

    def _measured(self, programs: Sequence[Program]) -> list[measuring.Results]:
        """Whichever leads gets more games, so that no program comes first by luck."""
        sampler, samples = self._sampler, len(self._trials)
        rounds = sampler.within(MEASURING_WORK * samples, LEADER_BATCHES * len(programs))
        found = [measuring.results(sampler, program, self._trials) for program in programs]
        for _ in rounds:
            leader = max(range(len(found)), key=lambda k: found[k].win_chance.value)
            batch = len(found[leader].outcomes) // samples
            if batch == LEADER_BATCHES:
                break
            if batch == len(self._batches):
                self._batches.append(self._new_trials(samples))
            more = measuring.results(sampler, programs[leader], self._batches[batch])
            found[leader] = found[leader].joined(more)
        return found

    def mix(self) -> tuple[list[Recommendation], Estimate]:
        """The best few programs, ranked and weighted, and the chance of their mix."""
        sampler, best = self._sampler, self._shortlist()
        found = self._measured(best)
        readers = [self._read(sampler, program) for program in best]
        # The weights are for opponents who now and then expect whichever program suits them best.
        wary = READ_SHARE / max(len(self.search.rivals), 1)
        matrix = []
        for program, own in zip(best, found, strict=True):
            # One turn's worth is on a scale of its own, so only its ratios are used.
            usual = measuring.worth(sampler, program, self._trials) + 1e-9
            ratios = (measuring.worth(sampler, program, read) / usual for read in readers)
            alive = fmean(each.is_won or not each.is_now for each in own.outcomes)
            chance = (1 - SURVIVAL) * own.win_chance.value + SURVIVAL * alive
            matrix.append([(1 - wary) * chance + wary * min(chance * r, 1) for r in ratios])
        weights = _round_weights(restricted_nash(matrix, 1, 200)[0])
        order = sorted(range(len(best)), key=lambda k: (-found[k].win_chance.value, -weights[k]))
        ranked: list[Recommendation] = []
        for k in order:
            choose = self._best_choice if weights[k] or not ranked else _habit
            described = self._described(sampler, best[k], found[k], readers[k], choose)
            ranked.append(replace(described, weight=weights[k]))
        return ranked, measuring.mix_chance(found, weights)

    def _read(self, sampler: Sampler, program: Program) -> list[Trial]:
        """Trials in which the opponent who is nearest to a win expects this program."""
        effort = self._effort._replace(games=self._effort.games // 2, tables=1)
        search = ProgramSearch(sampler, effort)
        if not search.rivals:
            return self._fewer
        reader = search.rivals[0]
        tables = [seated(table, sampler.hero, program) for table, _ in self._fewer[:TRIALS]]
        replies = search.replies(reader, tables, 2)
        read = ([(seated(t, reader, reply), seed) for t, seed in self._fewer] for reply in replies)
        # The search goes by sampled games alone, and the kernel may refute what it finds.
        return min(*read, self._fewer, key=lambda trials: measuring.worth(sampler, program, trials))

    def _described(
        self,
        sampler: Sampler,
        program: Program,
        found: measuring.Results,
        read: list[Trial],
        choose: Callable[[Moment], Action],
    ) -> Recommendation:
        cards = sampler.names(sampler.hero, program)
        committed, rivals = sampler.moment.commit(cards), self.search.rivals
        return Recommendation(
            cards,
            win_chance=found.win_chance,
            slots_to_win=found.slots_to_win,
            fall_risk=found.fall_risk,
            worst_dragon=measuring.worst_dragon(sampler, program, self._fewer),
            if_read=measuring.results(sampler, program, read).win_chance if rivals else None,
            safe=program in sampler.safe,
            plan=plan_of(committed, choose, self._expected),
        )

    def _best_choice(self, moment: Moment) -> Action:
        search = ChoiceSearch(self._sampler_for(moment), self._effort.games // 2)
        return search.ranked([_habit(moment), *search.candidates(3)])[0]

    def choices(self, best: Recommendation) -> tuple[RankedChoice, ...]:
        """For the card that is about to resolve, with the best program for the slots after it."""
        moment = self.moment.commit(best.program)
        sampler = self._sampler_for(moment)
        search = ChoiceSearch(sampler, 2 * self._effort.games)
        # A forced win's plan holds for this card only if every card of the slot is known.
        is_sure = best.forced_length and moment.stage == "choose"
        sure = [card.step.action for card in best.plan[:1] if card.step and is_sure]
        found = []
        for action in search.ranked([*sure, *search.candidates(SHOWN)]):
            step = turns.resolve(moment.position, action)
            written = moment.with_entry(moment.hero, 0, action)
            win = find_forced_win(written, self._budget.child(), CHOICE_NODES)
            length = best.forced_length if action in sure else None
            length = win.length if isinstance(win, ForcedWin) else length
            games = None if length else measuring.results(sampler, (), self._trials, action)
            chance = games.win_chance if games else None
            found.append(RankedChoice(step, reason(step, self._expected), length, chance))
        found.sort(key=lambda c: (1, -c.win_chance.value) if c.win_chance else (0, c.forced_length))
        return tuple(found[:SHOWN])

    def with_first_choice(self, best: Recommendation, first: Action) -> Recommendation:
        """The program's plan, going on from this choice for its first card."""
        moment = self.moment.commit(best.program).with_entry(self.moment.hero, 0, first)
        return replace(best, plan=plan_of(moment, self._best_choice, self._expected))

    def rate(self, moment: Moment) -> Recommendation:
        """The hero's entries in this moment, with the best cards found for any open slots."""
        win = find_forced_win(moment, self._budget.child(), RATING_NODES, NEXT_TURN_NODES)
        if isinstance(win, ForcedWin):
            return _forced(win)
        sampler = self._sampler_for(moment)
        search = ProgramSearch(sampler, self._effort)
        tables = [seated(t, sampler.hero, search.programs[0]) for t, _ in self._trials[:TRIALS]]
        (program,) = search.replies(sampler.hero, tables, 1)
        self._find_safe(sampler, [program])
        found = measuring.results(sampler, program, list(chain(*self._batches)))
        read = self._read(sampler, program)
        return self._described(sampler, program, found, read, self._best_choice)


def _forced(win: ForcedWin) -> Recommendation:
    cards = win.program()
    return Recommendation(cards, win.length, plan=forced_plan(win, cards))


def _with_own_program(question: Question, program: Sequence[Action]) -> Moment:
    room = len(Moment.opening(question.position, question.hero).ahead)
    if len(program) > room:
        raise InputError(f"the turn has room for {room} more cards, not {len(program)}")
    return in_secret(question.with_program(program).position, question.hero)


def advise(
    position: Position,
    hero: str,
    seed: int,
    samples: int,
    budget: Budget | None = None,
    program: Sequence[Action] | None = None,
) -> Advice:
    """`program` is one of the user's own, to rate. Raises `LimitError` if the time runs out."""
    if not 1 <= samples <= MAX_SAMPLES:
        raise InputError(f"samples must be from 1 to {MAX_SAMPLES:,}, not {samples}")
    ADVICE.require(question := Question.ask(position, hero, 1))
    if position.winner:
        raise GameOverError(f"the game is over: {position.winner} has won")
    moment = in_secret(position, hero)
    if not moment.ahead:
        raise InputError(f"{hero} has no card left to play in this turn; ask at the next one")
    own = None if program is None else _with_own_program(question, program)
    adviser = _Adviser(moment, seed, samples, budget or Budget())
    proofs, win = adviser.proofs, adviser.proofs.win
    ranked, chance = adviser.mix()
    if isinstance(win, ForcedWin):
        first = replace(_forced(win), weight=1.0)
        others = [e for e in ranked if e.program[: win.length] != first.program[: win.length]]
        ranked = [first, *(replace(each, weight=0.0) for each in others[: SHOWN - 1])]
    choices = adviser.choices(ranked[0]) if position.next == hero and moment.has_choice else ()
    if choices and not ranked[0].forced_length:
        ranked[0] = adviser.with_first_choice(ranked[0], choices[0].step.action)
    return Advice(
        tuple(ranked),
        "found" if isinstance(win, ForcedWin) else win,
        len(adviser.search.considered),
        samples,
        seed,
        threats=proofs.threats,
        defence=proofs.defence.program() if proofs.defence else None,
        odds=proofs.odds,
        survival=proofs.survival,
        win_chance=None if isinstance(win, ForcedWin) else chance,
        choices=choices,
        rated=own and adviser.rate(own),
    )
