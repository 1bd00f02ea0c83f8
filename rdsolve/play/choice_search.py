"""The choices for the hero's card in this slot, ranked in sampled games."""

from collections.abc import Sequence
from statistics import fmean

from rdsolve.model.actions import Action, Part
from rdsolve.model.cards import PAWN_CARDS, part_count
from rdsolve.play.sampling import Sampler, Table, best_few
from rdsolve.rules import effects


class ChoiceSearch:
    """A card's parts are chosen one after the other, with the rollout policy for those to come.

    The hero's later cards are the rollout policy's too, unless the position names them.
    """

    def __init__(self, sampler: Sampler, games: int) -> None:
        self._sampler, self._games = sampler, games
        self._position, self._hero = sampler.moment.position, sampler.moment.hero
        self._card = self._position.player(self._hero).entry().card
        self._seed = sampler.seed()
        self.tables: list[Table] = sampler.usual_tables(games // 8)

    def _score(self, action: Action, numbers: range) -> float:
        sampler, tables = self._sampler, self.tables
        sampler.budget.poll()
        sampler.games.write(action)
        trials = ((tables[k % len(tables)], self._seed + k) for k in numbers)
        return sum(sampler.estimate(sampler.hero, table, seed) for table, seed in trials)

    def _extended(self, parts: tuple[Part, ...]) -> list[Action]:
        position, card = self._position, self._card
        for part in parts:
            position = effects.after_part(position, self._hero, card, part)
        later = effects.part_choices(position, self._hero, card)
        return [Action(card, (*parts, part)) for part in later]

    def candidates(self, keep: int) -> list[Action]:
        """The best few whole actions, each with another outcome."""
        position, hero, card = self._position, self._hero, self._card
        if card in PAWN_CARDS:
            return [action for action, _ in effects.card_outcomes(position, hero, card)]
        options = self._extended(())
        if part_count(card) == 2:
            firsts = best_few(options, 2, self._games, self._score)
            options = [action for first in firsts for action in self._extended(first.parts)]
        best = best_few(options, keep, self._games, self._score)
        outcomes = {effects.after(position, hero, action): action for action in reversed(best)}
        return [action for action in best if action in outcomes.values()]

    def ranked(self, actions: Sequence[Action]) -> list[Action]:
        """Best first, on every table, with the kernel's verdicts where a turn is decisive."""
        sampler, seeds = self._sampler, [self._sampler.seed() for _ in self.tables]

        def worth(action: Action) -> float:
            sampler.games.write(action)
            trials = zip(self.tables, seeds, strict=True)
            return fmean(sampler.worth(table, (seed, seed + 1), action) for table, seed in trials)

        return (
            sorted(dict.fromkeys(actions), key=lambda a: -worth(a)) if actions[1:] else [*actions]
        )
