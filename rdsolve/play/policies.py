"""Ways to play a whole game. Each sees the table, and no card that has not been shown."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Protocol

from rdsolve import engines
from rdsolve.engines.duel import Rollouts, rollout_action
from rdsolve.errors import InputError
from rdsolve.model.actions import Action, Part
from rdsolve.model.cards import PAWN_CARDS, STONE_CARDS, card_names, part_count
from rdsolve.model.position import Position
from rdsolve.play.choice_search import ChoiceSearch
from rdsolve.play.forced_wins import ForcedWin, completed, find_forced_win
from rdsolve.play.program_search import Effort, ProgramSearch
from rdsolve.play.sampling import ADVICE, Sampler
from rdsolve.play.secret_cards import Draft, SecretCards, in_secret
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment
from rdsolve.questions.question import Question
from rdsolve.rules import effects, turns
from rdsolve.rules.region import Region

SELF_PLAY = replace(ADVICE, name="self-play")
FORCED_WIN_NODES = 300_000
RACER_MEMORY_MB = 8


class Policy(Protocol):
    """One seat's player, for one game."""

    def program(self, position: Position, colour: str) -> Sequence[str]:
        """A card for each of its slots left in the turn."""

    def act(self, position: Position, colour: str) -> Action | str:
        """The choices for its card, which is next and not cancelled.

        Its own program is in the position, with each other player's card for this slot.
        """


class RandomPolicy:
    """Any legal program, and any legal choice for each part of a card."""

    def __init__(self, seed: int = 0) -> None:
        self._random = random.Random(seed)

    def program(self, position: Position, colour: str) -> Sequence[str]:
        moment, cards = Moment.opening(position, colour), []
        for ahead in moment.ahead:
            if options := moment.cards_for(ahead):
                cards.append(self._random.choice(options))
                moment = moment.with_card(ahead, cards[-1])
        return cards

    def act(self, position: Position, colour: str) -> Action:
        card = position.player(colour).entry().card
        if card in PAWN_CARDS:
            return self._random.choice(list(effects.card_actions(position, colour, card)))
        parts = []
        for _ in range(part_count(card)):
            parts.append(self._part(position, colour, card))
            position = effects.after_part(position, colour, card, parts[-1])
        return Action(card, tuple(parts))

    def _part(self, position: Position, colour: str, card: str) -> Part:
        if card in STONE_CARDS and position.rules.free_stones:  # Too many points to list.
            x, y = map(self._random.randrange, position.board.size)
            point = Region(position).nearest((x, y))
            return point and position.stone_at(point)
        return self._random.choice(effects.part_choices(position, colour, card))


class HabitPolicy:
    """The sampled opponents of `advise`: it races and interferes by rules of thumb.

    The searches of the policies built on it end when `budget` does.
    """

    def __init__(self, seed: int = 0) -> None:
        self._random = random.Random(seed)
        self.budget = Budget()

    def _seed(self) -> int:
        return self._random.getrandbits(31)

    def program(self, position: Position, colour: str) -> Sequence[str]:
        SELF_PLAY.require(position.rules)
        position = in_secret(position, colour).position
        cards = Rollouts(position, colour, 1).suggest(position.colours.index(colour), self._seed())
        names = card_names(position.colours)
        return SecretCards(position, colour).program(Draft(tuple(names[card] for card in cards)))

    def act(self, position: Position, colour: str) -> Action:
        SELF_PLAY.require(position.rules)
        return rollout_action(position, colour, self._seed())


def program_effort(position: Position) -> Effort:
    """Several opponents make the sampled games vary more, so it takes more of them."""
    if len(position.players) > 2:
        return Effort(rounds=2, games=140, tables=32)
    return Effort(rounds=3, games=120, tables=24)


class AdvicePolicy(HabitPolicy):
    """It draws its program from a mix like that of `advise`, and searches each card's choices.

    It takes a forced win in the turn at hand. It keeps nothing from one decision to the next.
    """

    def program(self, position: Position, colour: str) -> Sequence[str]:
        SELF_PLAY.require(position.rules)
        moment = in_secret(position, colour)
        if isinstance(win := self._forced_win(moment), ForcedWin):
            return win.program()
        sampler = self._sampler(moment)
        search = ProgramSearch(sampler, program_effort(position))
        search.run()
        shares, _ = search.mixes(search.programs, 150)
        return sampler.names(sampler.hero, self._random.choices(search.programs, shares)[0])

    def act(self, position: Position, colour: str) -> Action:
        SELF_PLAY.require(position.rules)
        moment = in_secret(position, colour)
        if isinstance(win := self._forced_win(moment), ForcedWin) and moment.stage == "choose":
            return win.action()
        search = ChoiceSearch(self._sampler(moment), 2 * program_effort(position).games)
        return search.ranked([super().act(position, colour), *search.candidates(4)])[0]

    def _sampler(self, moment: Moment) -> Sampler:
        return Sampler(moment, self._seed(), self.budget.child())

    def _forced_win(self, moment: Moment) -> ForcedWin | str:
        return find_forced_win(moment, self.budget.child(), FORCED_WIN_NODES)


class RacerPolicy(HabitPolicy):
    """The solver's shortest line, as if the opponents only waited.

    It solves afresh at each turn, and whenever its next action has become illegal. Where the
    solver finds no line within a small memory limit, it plays by habit.
    """

    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed)
        self._line: dict[int, Action] = {}

    def _solve(self, position: Position, colour: str) -> None:
        SELF_PLAY.require(position.rules)
        alone = Moment.opening(position, colour).position.with_others_waiting(colour)
        budget = self.budget.child(memory_mb=RACER_MEMORY_MB)
        found = engines.solve(Question.ask(alone, colour), budget, explain=False)
        slots = range(position.slot + position.has_resolved(colour), position.rules.slots + 1)
        self._line = dict(zip(slots, found.actions, strict=False))

    def program(self, position: Position, colour: str) -> Sequence[str]:
        self._solve(position, colour)
        if not self._line:
            return super().program(position, colour)
        cards = [action.card for action in self._line.values()]
        return completed(Moment.opening(position, colour), cards)

    def act(self, position: Position, colour: str) -> Action:
        planned = self._line.get(position.slot)
        if planned is None or turns.action_violations(position, colour, planned):
            self._solve(position, colour)
        return self._line.get(position.slot) or super().act(position, colour)


POLICIES: dict[str, Callable[[int], Policy]] = {
    "advice": AdvicePolicy,
    "habit": HabitPolicy,
    "racer": RacerPolicy,
    "random": RandomPolicy,
}


def policy_named(name: str, seed: int, budget: Budget | None = None) -> Policy:
    if name not in POLICIES:
        raise InputError(f"there is no policy {name!r}; the policies are {', '.join(POLICIES)}")
    policy = POLICIES[name](seed)
    if budget and isinstance(policy, HabitPolicy):
        policy.budget = budget
    return policy
