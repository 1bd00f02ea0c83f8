"""Advice for a real game, in which the opponents' cards are secret.

A forced win is looked for first. Then many plausible programs are drawn, thinned out on short
sampled games, and the best few are measured on whole games. Those last games are fresh ones, so
that having been picked does not flatter a program's figures.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rdsolve import engines
from rdsolve.engines.duel import Oracle, Rollouts
from rdsolve.errors import GameOverError, InputError, LimitError
from rdsolve.model.actions import ANY
from rdsolve.model.cards import card_names
from rdsolve.model.position import Position
from rdsolve.play.estimates import Estimate, mean, proportion
from rdsolve.play.secret_cards import in_secret as in_secret
from rdsolve.questions.budget import Budget
from rdsolve.questions.declarations import COMMON_RULES, Declaration, names
from rdsolve.questions.duel import Moment
from rdsolve.questions.question import Question

ADVICE = Declaration(
    "advice",
    rules=COMMON_RULES
    | names(
        "village_holds_one u_turn move2_may_stay jump_from_village optional_remove "
        "remove_loses_turn lose_plank"
    ),
    duels=True,
)
DEFAULT_SAMPLES = 400
MAX_SAMPLES = 1_000_000
SHOWN = 5
GAME_TURNS = 15
"""A sampled game that lasts longer counts as not won."""
THIS_TURN_NODES = 30_000_000
NEXT_TURN_NODES = 200_000

Cards = tuple[int, ...]


class DragonRisk(NamedTuple):
    """The chance to win if a dragon is sure to hit the hero in this slot."""

    slot: int
    win_chance: Estimate


@dataclass(frozen=True)
class Recommendation:
    """One program. With `forced_length` it is proven to win by that slot, and has no estimates.

    `slots_to_win` is the mean over the sampled games that the hero won. `fall_risk` is the chance
    of falling from outside its village in this turn.
    """

    program: tuple[str, ...]
    forced_length: int | None = None
    win_chance: Estimate | None = None
    slots_to_win: Estimate | None = None
    fall_risk: Estimate | None = None
    worst_dragon: DragonRisk | None = None


@dataclass(frozen=True)
class Advice:
    """`programs` are ranked, best first. `forced_win` says whether this turn has one."""

    programs: tuple[Recommendation, ...]
    forced_win: Literal["found", "none", "undecided"]
    considered: int
    samples: int
    seed: int


class ForcedWin(NamedTuple):
    oracle: Oracle
    length: int
    program: tuple[str, ...]


def find_forced_win(
    moment: Moment, budget: Budget, this_turn: int, next_turn: int
) -> ForcedWin | Literal["none", "undecided"]:
    """Look in this turn and then the next, each for so many positions."""
    position = moment.position
    oracle = Oracle(moment, position.slots_within(2), budget)
    verdict: Literal["none", "undecided"] = "undecided"
    first, second = position.slots_within(1), position.slots_within(2)
    try:
        for start, stop, nodes in ((0, first, this_turn), (first, second, next_turn)):
            with budget.capped("", nodes=nodes):
                lengths = range(start + 1, stop + 1)
                length = next((n for n in lengths if oracle.wins(moment, n)), None)
            if length:
                return ForcedWin(oracle, length, next(oracle.programs(moment, length)))
            verdict = "none"
    except LimitError:
        budget.poll()  # If it was the time that ran out, that is not for us to hide.
    return verdict


class Sampler:
    """The hero's programs for this turn, as card numbers, tried in sampled games."""

    def __init__(self, moment: Moment, seed: int, poll: Callable[[], None] = lambda: None) -> None:
        self._moment, self._poll = moment, poll
        self._hero = moment.position.colours.index(moment.hero)
        self._games = Rollouts(moment.position, moment.hero, GAME_TURNS)
        self._random = random.Random(seed)
        self._names = card_names(moment.position.colours)
        self.considered = 0

    def names(self, cards: Cards) -> tuple[str, ...]:
        return tuple(self._names[card] for card in cards[self._moment.ahead.start :] if card >= 0)

    def _seeds(self, count: int) -> list[int]:
        return [self._random.getrandbits(31) for _ in range(count)]

    def candidates(self, count: int) -> list[Cards]:
        """Programs by habit, ever more loosely kept to."""
        noises = (3, 6, 10, 16, 30)
        drawn = (
            tuple(self._games.suggest(seed, noises[number % len(noises)]))
            for number, seed in enumerate(self._seeds(count))
        )
        return list(dict.fromkeys(drawn))

    def _variants(self, cards: Cards) -> list[Cards]:
        """The programs that differ from this one by one swap or one card."""
        moment = self._moment
        player = moment.position.player(moment.hero)
        free = [ahead for ahead in moment.ahead if player.entry(ahead) == ANY and cards[ahead] >= 0]
        found = []
        for ahead in free:
            rest = moment
            for other in free:
                if other != ahead:
                    rest = rest.with_card(other, self._names[cards[other]])
                if other > ahead:
                    swapped = list(cards)
                    swapped[ahead], swapped[other] = cards[other], cards[ahead]
                    found.append(tuple(swapped))
            numbers = map(self._names.index, rest.cards_for(ahead))
            found += [(*cards[:ahead], card, *cards[ahead + 1 :]) for card in numbers]
        return found

    def _lead(self, cards: Cards, seeds: Sequence[int], turns: int) -> int:
        total = 0
        for seed in seeds:
            self._poll()
            self._games.run(cards, seed, turns)
            total += self._games.lead
        return total

    def _thin(self, programs: list[Cards], keep: int, games: int, turns: int) -> list[Cards]:
        """Halve the field until `keep` are left. In each round all meet the same opponents."""
        totals = dict.fromkeys(programs, 0)
        while True:
            seeds = self._seeds(max(games // len(programs), 2))
            for cards in programs:
                totals[cards] += self._lead(cards, seeds, turns)
            programs = sorted(programs, key=lambda cards: -totals[cards])
            programs = programs[: max(len(programs) // 2, keep)]
            if len(programs) <= keep:
                return programs

    def shortlist(self, keep: int, games: int) -> list[Cards]:
        """`games` are played in each round."""
        drawn = self.candidates(games // 2 + 1)
        best = self._thin(drawn, max(keep, 2), games, 1)
        near = list(
            dict.fromkeys([*best, *(v for cards in best[:2] for v in self._variants(cards))])
        )
        self.considered = len({*drawn, *near})
        return self._thin(self._thin(near, 2 * keep + 2, games, 1), keep, games // 2, 2)

    def _wins(self, cards: Cards, seeds: Sequence[int], strike: int = -1) -> tuple[list[int], int]:
        """The lengths of the games won, and the number of falls."""
        games, lengths, falls = self._games, [], 0
        for seed in seeds:
            self._poll()
            games.run(cards, seed, GAME_TURNS, strike)
            lengths += [games.slots] * (games.winner == self._hero)
            falls += games.fell
        return lengths, falls

    def measure(self, programs: Sequence[Cards], samples: int) -> list[Recommendation]:
        seeds, fewer = self._seeds(samples), self._seeds(-(-samples // 4))
        exposed = [ahead for ahead in self._moment.ahead if self._games.can_strike(ahead) >= 0]
        found = []
        for cards in programs:
            lengths, falls = self._wins(cards, seeds)
            hits = []
            for ahead in exposed:
                won = self._wins(cards, fewer, ahead)[0]
                hits.append((len(won), -sum(won), self._moment.position.slot + ahead))
            worst = DragonRisk(min(hits)[2], proportion(min(hits)[0], len(fewer))) if hits else None
            chance, risk = proportion(len(lengths), samples), proportion(falls, samples)
            ranking = -len(lengths), sum(lengths)
            slots = mean(lengths)
            slots = slots and slots._replace(low=max(slots.low, 1.0))
            advice = Recommendation(self.names(cards), None, chance, slots, risk, worst)
            found.append((ranking, advice))
        return [advice for _, advice in sorted(found, key=lambda pair: pair[0])]


def completed(moment: Moment, program: Sequence[str]) -> tuple[str, ...]:
    """A program with any legal cards in the slots after its win."""
    cards = list(program)
    for index, ahead in enumerate(moment.ahead):
        if index == len(cards):
            cards += moment.cards_for(ahead)[:1]
        if index < len(cards):
            moment = moment.with_card(ahead, cards[index])
    return tuple(cards)


def advise(
    position: Position, hero: str, seed: int, samples: int, budget: Budget | None = None
) -> Advice:
    """Raises `LimitError` if the budget's time runs out."""
    if not 1 <= samples <= MAX_SAMPLES:
        raise InputError(f"samples must be from 1 to {MAX_SAMPLES:,}, not {samples}")
    ADVICE.require(Question.ask(position, hero, 1))
    if position.winner:
        raise GameOverError(f"the game is over: {position.winner} has won")
    moment = in_secret(position, hero)
    if not moment.ahead:
        raise InputError(f"{hero} has no card left to play in this turn; ask at the next one")
    budget = budget or Budget()
    engines.tables_of(position.board, budget)
    forced = find_forced_win(moment, budget, THIS_TURN_NODES, NEXT_TURN_NODES)
    sampler = Sampler(moment, seed, budget.poll)
    ranked = sampler.measure(sampler.shortlist(SHOWN, max(samples, 100)), samples)
    if isinstance(forced, str):
        return Advice(tuple(ranked), forced, sampler.considered, samples, seed)
    first = Recommendation(completed(moment, forced.program), forced.length)
    size = len(forced.program)
    others = [each for each in ranked if each.program[:size] != forced.program]
    return Advice((first, *others[: SHOWN - 1]), "found", sampler.considered, samples, seed)
