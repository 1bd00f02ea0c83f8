"""Whether a decision threw away much of the chance to win, in the sampled games of advice.

The other plays are thinned out on short games. The best is then compared with the one played on
fresh, whole games, so that having been picked does not flatter it.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import islice

from rdsolve.engines.duel import Rollouts, rollout_action
from rdsolve.model.actions import Action
from rdsolve.play.decisions import Decision, Play
from rdsolve.play.estimates import mean, proportion
from rdsolve.play.mistakes import Mistake, mistake_at
from rdsolve.play.program_search import Effort, ProgramSearch
from rdsolve.play.sampling import GAME_TURNS, Sampler
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment
from rdsolve.rules import effects

LARGE_LOSS = 0.25
"""A smaller fall in the chance to win is not reported."""
SURE_LOSS = 0.15
"""Nor is one that a first few games, or the end of its 95% interval, put below this."""
SHORT_GAMES, SHORT_TURNS = 12, 2
FIRST_GAMES, FINAL_GAMES = (20, 40), 200
PROGRAM_EFFORT = Effort(rounds=0, games=60, tables=12)
FEW_CHOICES = 6
"""A card with no more outcomes than this has each of them tried."""


class _Trials:
    def __init__(self, decision: Decision, seed: int, budget: Budget) -> None:
        self._decision, self._budget = decision, budget
        self._moment = Moment.opening(decision.position, decision.colour)
        self._random = random.Random(f"{seed} {decision.turn} {decision.position.slot}")
        self.played = decision.played
        """With the best cards found for any slots of a program that the game never showed."""
        if decision.kind == "program":
            shown = decision.after(self._moment, decision.played)
            if shown.stage == "commit":
                self.played = next(self._best_programs(shown))

    def _seeds(self, count: int) -> list[int]:
        return [self._random.getrandbits(31) for _ in range(count)]

    def _games(self, play: Play, seeds: Sequence[int], turns: int) -> Iterator[tuple[bool, float]]:
        """For each game that goes on from this play, whether the player wins, and its chance."""
        position, colour = self._decision.after(self._moment, play).position, self._decision.colour
        if position.winner:
            yield from [(True, 1.0)] * len(seeds)
            return
        games, seat = Rollouts(position, colour, turns), position.colours.index(colour)
        for seed in seeds:
            self._budget.poll()
            games.run((), seed, turns)
            yield games.winner == seat, games.chance(seat)

    def best_play(self) -> Play:
        """The one played, unless another comes out further ahead."""
        plays = list(dict.fromkeys([self.played, *self._other_plays()]))
        if len(plays) == 1:
            return plays[0]
        seeds = self._seeds(SHORT_GAMES)
        return max(plays, key=lambda p: sum(each for _, each in self._games(p, seeds, SHORT_TURNS)))

    def compare(self, other: Play, count: int) -> tuple[list[bool], ...]:
        """The games won with the play that was made, and with another, from the same seeds."""
        seeds, plays = self._seeds(count), (self.played, other)
        return tuple([won for won, _ in self._games(play, seeds, GAME_TURNS)] for play in plays)

    def _best_programs(self, moment: Moment) -> Iterator[Play]:
        sampler = Sampler(moment, self._random.getrandbits(31), self._budget.child())
        search = ProgramSearch(sampler, PROGRAM_EFFORT)
        for cards in search.replies(sampler.hero, search.tables, 2):
            yield tuple(map(Action, sampler.names(sampler.hero, cards)))

    def _other_plays(self) -> Iterator[Play]:
        position, colour = self._decision.position, self._decision.colour
        if self._decision.kind == "program":
            yield from self._best_programs(self._moment)
            return
        (played,) = self._decision.played
        actions = list(islice(self._moment.actions(), FEW_CHOICES + 1))
        if len(actions) > FEW_CHOICES:
            actions = [rollout_action(position, colour, seed) for seed in self._seeds(3)]
        outcomes = {effects.after(position, colour, action): action for action in actions}
        outcomes.pop(effects.after(position, colour, played), None)
        yield from ((action,) for action in outcomes.values())


def lost_chances(decision: Decision, seed: int, budget: Budget) -> Mistake | None:
    trials = _Trials(decision, seed, budget)
    if (best := trials.best_play()) == trials.played:
        return None
    for count in FIRST_GAMES:
        actual, better = trials.compare(best, count)
        if sum(better) - sum(actual) < SURE_LOSS * count:
            return None
    actual, better = trials.compare(best, FINAL_GAMES)
    loss = mean([b - a for a, b in zip(actual, better, strict=True)])
    if not loss or loss.value < LARGE_LOSS or loss.low < SURE_LOSS:
        return None
    low, high = (proportion(sum(games), FINAL_GAMES) for games in (actual, better))
    cost = f"wins about {high.value:.0%} of sampled games, against {low.value:.0%}"
    return mistake_at(decision, "lost-chances", best, cost, chances=(low, high))
