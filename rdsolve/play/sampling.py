"""Programs tried in sampled games, with the duel kernel's verdict wherever a turn is decisive."""

import random
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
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
THREAT_NODES, VERDICT_NODES = 50_000, 3_000

Program = tuple[int, ...]
"""The numbers of the cards in a player's secret slots."""
Table = tuple[Program, ...]
"""Every seat's program. An empty one is left to the rollout policy."""
Option = TypeVar("Option", bound=Hashable)


def seated(table: Table, seat: int, program: Program) -> Table:
    return (*table[:seat], program, *table[seat + 1 :])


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
    """The rest of one turn, from a moment in which every secret card is `?`."""

    def __init__(self, moment: Moment, seed: int, budget: Budget) -> None:
        position = moment.position
        self.moment, self.budget, self.random = moment, budget, random.Random(seed)
        self.hero = position.colours.index(moment.hero)
        self.hands = [SecretCards(position, colour) for colour in position.colours]
        self.games = Rollouts(position, moment.hero, GAME_TURNS)
        self._names = card_names(position.colours)
        self._players: dict[tuple[int, Program], Player] = {}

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
        return tuple(self._names.index(cards[ahead - hand.ahead.start]) for ahead in hand.slots)

    def _draft(self, program: Program) -> Draft:
        return Draft(tuple(self._names[card] for card in program))

    def drawn(self, seat: int, noise: int, lays: bool = True) -> Program:
        self.budget.poll()
        return self.games.suggest(seat, self.seed(), noise, lays)

    def usual_tables(self, count: int) -> list[Table]:
        """Programs by habit for every seat."""
        players = len(self.hands)

        def drawn(seat: int, k: int) -> Program:
            is_idle = (k + seat) % (NO_PLANKS * max(players - 1, 1)) == 0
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

    def insertions(self, seat: int, program: Program) -> Iterator[Program]:
        """The programs that drop this one's last card, and put a spare one in earlier."""
        kept = program[:-1]
        for card in self.hands[seat].spare(self._draft(kept).cards):
            yield from ((*kept[:k], self._names.index(card), *kept[k:]) for k in range(len(kept)))

    def with_dragon(self, seat: int, program: Program, ahead: int, dragon: str) -> Program:
        """This program with a dragon in one secret slot. It swaps with a dragon that is there."""
        place, number = self.hands[seat].slots.index(ahead), self._names.index(dragon)
        dragons = [k for k, card in enumerate(program) if is_dragon(self._names[card])]
        old = program.index(number) if number in program else next(iter(dragons), place)
        cards = list(program)
        cards[old], cards[place] = cards[place], number
        return tuple(cards)

    def estimate(self, seat: int, table: Table, seed: int) -> float:
        """A seat's chance to win the game, by how one sampled turn ends."""
        self.games.run(table, seed, 1)
        return self.games.chance(seat)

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

    @property
    def may_win_now(self) -> bool:
        return self.hero in self._contenders

    def sure_winner(self, table: Table, action: Action | None = None) -> int | None:
        """The seat that wins in this turn if the cards are turned up and all choose perfectly.

        `action` is the hero's in this slot. None also if the kernel does not soon find out.
        """
        for seat, (opening, oracle) in self._contenders.items():
            position = self._written(table, action)
            moment = opening._replace(position=position)
            if oracle.wins_within(moment, position.slots_within(1), VERDICT_NODES):
                return seat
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
