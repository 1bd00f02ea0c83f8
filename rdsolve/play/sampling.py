"""Programs tried in sampled games, with the duel kernel's verdict wherever a turn is decisive."""

import random
from collections import Counter
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from math import inf
from typing import TypeVar

from rdsolve.engines.duel import Oracle, Rollouts
from rdsolve.model.actions import WAIT, Action
from rdsolve.model.cards import card_names, is_dragon
from rdsolve.model.position import Player, Position
from rdsolve.play.secret_cards import Draft, SecretCards
from rdsolve.questions.budget import Budget
from rdsolve.questions.declarations import COMMON_RULES, OTHER_READINGS, Declaration
from rdsolve.questions.duel import Moment, unopposed

ADVICE = Declaration(
    "advice",
    rules=COMMON_RULES | OTHER_READINGS,
    duels=True,
)
GAME_TURNS = 15
"""A sampled game that lasts longer counts as not won."""
NOISES = (4, 7, 10, 16, 30)
"""How loosely a drawn program keeps to the rollout policy."""
NO_PLANKS = 4
"""At one table in so many, an opponent lays no plank. Else the hero waits for others to build."""
IDLENESS = (1, 4, 16)
"""What multiplies those odds, by the number of turns in which it has laid none."""
ENDING_TABLES = 40
"""How many sampled turns are watched for a win that needs the others' pieces."""
TRIAL_GAMES = 16
"""How many whole games show the work of one."""
NEW_CARD = 0.6
"""How often a program is varied by another card, and not by the order of its own."""
THREAT_NODES, VERDICT_NODES = 50_000, 3_000
"""A verdict has fewer against several opponents, where a long search all but never finds a win."""
CROWD, PATIENCE = 4, 200
"""Among so many players, verdicts for an opponent, or for one of the hero's programs, end after
so many in a row without a win."""
VERDICT_WORK, NODE_WORK = 80, 2
"""The work of putting a question to the kernel, and of each node in so short a search."""

Program = tuple[int, ...]
"""The numbers of the cards in a player's secret slots."""
Table = tuple[Program, ...]
"""Every seat's program. An empty one is left to the rollout policy."""
Option = TypeVar("Option", bound=Hashable)


def seated(table: Table, seat: int, program: Program) -> Table:
    return (*table[:seat], program, *table[seat + 1 :])


def _idleness(position: Position, player: Player) -> int:
    """The factor by which its play so far raises the odds that it lays no plank in this turn.

    The stones tell about how many turns have passed.
    """
    turns = len(position.stones) // (2 * len(position.players))
    is_full = len(player.reserve) == len(position.board.plank_lengths)
    return IDLENESS[min(turns, len(IDLENESS) - 1) if is_full else 0]


def best_few(
    options: Sequence[Option], keep: int, games: int, score: Callable[[Option, range], float]
) -> list[Option]:
    """Successive halving, with about `games` in each round. The best comes first.

    `score` totals an option's results in the trials of those numbers, so that all meet the same.
    """
    totals, trials = dict.fromkeys(options, 0.0), range(0)
    options = list(totals)
    while len(options) > 1:
        trials = range(trials.stop, trials.stop + max(games // len(options), 2))
        for option in options:
            totals[option] += score(option, trials)
        options = sorted(options, key=lambda option: -totals[option])
        options = options[: max(len(options) // 2, keep)]
        if len(options) <= keep:
            break
    return options


class Sampler:
    """The rest of one turn, from a moment in which every secret card is `?`.

    In its estimates, a game that is unfinished counts `later` times. `safe` takes the hero's
    programs that are proven to let nobody else win in this turn.
    """

    def __init__(self, moment: Moment, seed: int, budget: Budget, later: float = 1) -> None:
        position, self._later = moment.position, later
        self.moment, self.budget, self.random = moment, budget, random.Random(seed)
        self.hero = position.colours.index(moment.hero)
        self.hands = [SecretCards(position, colour) for colour in position.colours]
        self.games = Rollouts(position, moment.hero, GAME_TURNS)
        self._names = card_names(position.colours)
        self._players: dict[tuple[int, Program], Player] = {}
        self._verdicts, self.safe = 0, set[Program]()
        self._in_vain = Counter[tuple[int, Program]]()

    @property
    def work(self) -> int:
        """All so far, in units of about a microsecond. Unlike time, it is the same in every run."""
        return self.games.work + VERDICT_WORK * self._verdicts + NODE_WORK * self.budget.nodes

    def within(self, work: int, rounds: int) -> Iterator[int]:
        """Count up to so many rounds, but start no more once they have taken this much work."""
        end = self.work + work
        return takewhile(lambda number: not number or self.work < end, range(rounds))

    def work_of_a_game(self) -> int:
        """Of a whole one by the rollout policy, on average."""
        before = self.work
        for _ in range(TRIAL_GAMES):
            self.budget.poll()
            self.games.run((), self.seed(), GAME_TURNS)
        return (self.work - before) // TRIAL_GAMES

    def seed(self) -> int:
        return self.random.getrandbits(30)

    def names(self, seat: int, program: Program) -> tuple[str, ...]:
        """The seat's cards for the rest of the turn, those that are written among them.

        The hero's end at any slot for which it has none.
        """
        cards = self.hands[seat].program(self._draft(program))
        return (
            cards[: cards.index(WAIT.card)] if seat == self.hero and WAIT.card in cards else cards
        )

    def numbers(self, seat: int, cards: Sequence[str]) -> Program:
        """The reverse of `names`."""
        hand = self.hands[seat]
        return self.numbered(cards[ahead - hand.ahead.start] for ahead in hand.slots)

    def numbered(self, cards: Iterable[str]) -> Program:
        return tuple(map(self._names.index, cards))

    def _draft(self, program: Program) -> Draft:
        return Draft(tuple(self._names[card] for card in program))

    def drawn(self, seat: int, noise: int, lays: bool = True) -> Program:
        self.budget.poll()
        return self.games.suggest(seat, self.seed(), noise, lays)

    def usual_tables(self, count: int) -> list[Table]:
        """Programs by habit for every seat."""
        players = len(self.hands)
        against = NO_PLANKS * max(players - 1, 1) - 1
        odds = [_idleness(self.moment.position, player) for player in self.moment.position.players]

        def drawn(seat: int, k: int) -> Program:
            is_idle = (k + seat) * odds[seat] % (odds[seat] + against) < odds[seat]
            return self.drawn(seat, NOISES[1 + k % 3], seat == self.hero or not is_idle)

        return [tuple(drawn(seat, k) for seat in range(players)) for k in range(count)]

    def variants(self, seat: int, program: Program) -> Iterator[Program]:
        """The programs that differ from this one by one card, one swap, or one card moved."""
        hand, cards = self.hands[seat], self._draft(program).cards
        for k, card in enumerate(program):
            before, after = program[:k], program[k + 1 :]
            for other in hand.spare(cards[:k] + cards[k + 1 :]):
                yield (*before, self._names.index(other), *after)
            rest = before + after
            yield from ((*rest[:j], card, *rest[j:]) for j in range(len(program)))
            for j in range(k):
                yield (*before[:j], card, *before[j + 1 :], before[j], *after)

    def varied(self, seat: int, program: Program) -> Program:
        """This program less one card, with that or a spare one put in anywhere."""
        draws, cards = self.random, list(program)
        card = cards.pop(draws.randrange(len(cards)))
        if draws.random() < NEW_CARD:
            spare = self.hands[seat].spare([self._names[each] for each in cards])
            card = self._names.index(draws.choice(spare))
        cards.insert(draws.randrange(len(program)), card)
        return tuple(cards)

    def with_dragon(self, seat: int, program: Program, ahead: int, dragon: str) -> Program:
        """This program with a dragon in one secret slot. It swaps with a dragon that is there."""
        place, number = self.hands[seat].slots.index(ahead), self._names.index(dragon)
        dragons = [k for k, card in enumerate(program) if is_dragon(self._names[card])]
        old = program.index(number) if number in program else next(iter(dragons), place)
        cards = list(program)
        cards[old], cards[place] = cards[place], number
        return tuple(cards)

    def estimate(self, seat: int, table: Sequence[Program], seed: int) -> float:
        """A seat's chance to win the game, by how one sampled turn ends."""
        self.games.run(table, seed, 1)
        return self.games.chance(seat) * (self._later if self.games.winner < 0 else 1)

    def scorer(self, seat: int, tables: Sequence[Table]) -> Callable[[Program, range], float]:
        """A `score` of one seat's programs for `best_few`, by `estimate`."""
        seed, seats = self.seed(), [list(table) for table in tables]

        def score(program: Program, numbers: range) -> float:
            self.budget.poll()
            total = 0.0
            for number in numbers:
                table = seats[number % len(seats)]
                table[seat] = program
                total += self.estimate(seat, table, seed + number)
            return total

        return score

    @cached_property
    def _contenders(self) -> dict[int, tuple[Moment, Oracle]]:
        """The seats that could win in this turn if left alone."""
        position, found = self.moment.position, {}
        limit = position.slots_within(1)
        for seat, colour in enumerate(position.colours):
            opening = Moment.opening(position, colour)
            oracle = Oracle(opening, limit, self.budget)
            if oracle.wins_within(unopposed(opening), limit, THREAT_NODES) is not False:
                found[seat] = opening, oracle
        return found

    @cached_property
    def may_end_now(self) -> bool:
        """Whether a player can win in this turn alone, or does with the others' pieces."""

        def ends(table: Table) -> bool:
            self.games.run(table, self.seed(), 1)
            return self.games.winner >= 0

        return bool(self._contenders) or any(map(ends, self.usual_tables(ENDING_TABLES)))

    def sure_winner(
        self, table: Table, action: Action | None = None, seats: Container[int] | None = None
    ) -> int | None:
        """The seat that wins in this turn if the cards are turned up and all choose perfectly.

        `action` is the hero's in this slot. Only `seats` are asked about, if they are given.
        None also if the kernel does not soon find out.
        """
        keys = {s: (s, table[s] if s == self.hero else ()) for s in self._contenders}
        patience = PATIENCE if len(table) >= CROWD else inf
        asked = [seat for seat in keys if seats is None or seat in seats]
        asked = [seat for seat in asked if self._in_vain[keys[seat]] < patience]
        if not asked:
            return None
        position = self._written(table, action)
        nodes = VERDICT_NODES // max(len(table) - 1, 1) ** 2
        # At most one can, and the winner of the last sampled game is the likeliest.
        for seat in sorted(asked, key=lambda seat: seat != self.games.winner):
            opening, oracle = self._contenders[seat]
            moment = opening._replace(position=position)
            self._verdicts += 1
            if oracle.wins_within(moment, position.slots_within(1), nodes):
                self._in_vain[keys[seat]] = 0
                return seat
            self._in_vain[keys[seat]] += 1
        return None

    def _written(self, table: Table, action: Action | None) -> Position:
        for seat, program in enumerate(table):
            if (seat, program) not in self._players:
                self._players[seat, program] = self.hands[seat].player(self._draft(program))
        players = tuple(self._players[key] for key in enumerate(table))
        position = replace(self.moment.position, players=players)
        return position.with_entry(self.moment.hero, 0, action) if action else position

    def worth(self, table: Table, seeds: Sequence[int], action: Action | None = None) -> float:
        """The hero's chance to win the game. The action must have been written in `games`."""
        self.budget.poll()
        estimate = sum(self.estimate(self.hero, table, seed) for seed in seeds) / len(seeds)
        winner = self.sure_winner(table, action)
        # Of two sure results, the better is the one that needs less foresight to get or to avoid.
        return estimate if winner is None else 0.8 * (winner == self.hero) + 0.2 * estimate
