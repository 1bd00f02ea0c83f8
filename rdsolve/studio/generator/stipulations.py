"""What each kind of goal asks of a generated puzzle, beyond its length.

A length alone is met by many positions in which the hero has nothing to find. So each kind also
says when a position is too easy, and has a first layout of its own.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from rdsolve.model.actions import ANY, WAIT, Action
from rdsolve.model.cards import PAWN_CARDS, dragon
from rdsolve.model.position import Position
from rdsolve.questions.goals import WIN, Goal
from rdsolve.questions.question import Question
from rdsolve.rules import turns
from rdsolve.studio.generator.layouts import layout
from rdsolve.studio.generator.request import Request
from rdsolve.studio.removals import with_hand

CanMeet = Callable[[Question], bool]
LEAST_SLOTS = 3
"""A turn has one `remove` and one dragon, so few positions keep a hero busy for longer."""


class Stipulation:
    """The hero's win."""

    def __init__(self, request: Request, hero: str) -> None:
        self.request, self.hero = request, hero

    def goal(self, position: Position) -> Goal | None:
        """None if the position has nothing for it to be about."""
        return WIN

    def layout(self, random: Random) -> Position | None:
        return layout(self.request, self.hero, random)

    def ease(self, position: Position, can_meet: CanMeet) -> int:
        """By how many steps a position in which the hero meets the goal is too easy."""
        return 0

    def title(self, goal: Goal) -> str:
        return f"{self.hero.capitalize()} in {self.request.length}"

    def _around_rival(self, random: Random, length: int) -> tuple[Position | None, str]:
        """An opponent on a route to its own goal, with the hero at home and first to play."""
        request = self.request
        others = [
            seat for seat in replace(request, hero=None, needs=()).heroes() if seat != self.hero
        ]
        rival = random.choice(request.targets or others or request.board.seats)
        present = [self.hero, *(colour for colour in request.targets if colour != rival)]
        position = layout(replace(request, length=length, full_hand=True), rival, random, present)
        if position is None or rival == self.hero:
            return None, rival
        position = replace(position, first=self.hero).with_changed(self.hero, then=WAIT)
        if request.withholds:
            allowed = [c for c in position.player(self.hero).hand if c not in request.forbids]
            likely = [*request.cards, "remove", dragon(rival)]
            position = _with_few(position, self.hero, likely, allowed, random)
        return position.with_changed(rival, then=ANY), rival


class Help(Stipulation):
    """The hero wins with the opponents' help, and could not win as soon without it."""

    def goal(self, position: Position) -> Goal:
        return Goal(help=True)

    def layout(self, random: Random) -> Position | None:
        """Two build faster than one, so the route is longer. An opponent has the planks."""
        request, hero = self.request, self.hero
        position = layout(replace(request, length=2 * request.length), hero, random)
        if position is None:
            return None
        planks = position.player(hero).reserve
        return position.with_reserve(hero, ()).with_reserve(position.order[1], planks)

    def ease(self, position: Position, can_meet: CanMeet) -> int:
        alone = position.with_others_waiting(self.hero)
        return 2 * can_meet(Question(alone, self.hero, self.request.length))

    def title(self, goal: Goal) -> str:
        return f"{super().title(goal)}, with help"


class Survive(Stipulation):
    """An opponent would win in time, even if the hero resisted in the first of 3 slots or more."""

    def goal(self, position: Position) -> Goal:
        return Goal(survive=self.request.length)

    def layout(self, random: Random) -> Position | None:
        position, rival = self._around_rival(random, self.request.length)
        if position and self.request.withholds:
            hand = position.player(rival).hand
            return _with_few(position, rival, ["move1", "move2", "plank1"], hand, random)
        return position

    def ease(self, position: Position, can_meet: CanMeet) -> int:
        length = self.request.length
        rivals = [colour for colour in position.colours if colour != self.hero]

        def is_in_danger(resisted: int) -> bool:
            games = (position.with_others_waiting(rival) for rival in rivals)
            return any(
                can_meet(Question(game.with_program(self.hero, [ANY] * resisted), rival, length))
                for rival, game in zip(rivals, games, strict=True)
            )

        # A danger that outlasts some resistance outlasts less, so the first miss ends the count.
        wanted = 1 + (length >= LEAST_SLOTS)
        return wanted - next((n for n in range(wanted) if not is_in_danger(n)), wanted)

    def title(self, goal: Goal) -> str:
        return f"{self.hero.capitalize()} holds out for {self.request.length}"


class Fell(Stipulation):
    """An opponent has programmed a pawn card or two for the last slots, and waits until then.

    It would not fall if left alone, and the hero needs its slots: with the cards brought forward
    to end a slot sooner, or before slot `LEAST_SLOTS` if that is earlier, it can't force the fall.
    """

    def _walker(self, position: Position) -> str | None:
        return next((p.colour for p in position.players if p.program), None)

    def goal(self, position: Position) -> Goal | None:
        return Goal(fell=(walker,)) if (walker := self._walker(position)) else None

    def layout(self, random: Random) -> Position | None:
        length = self.request.length
        position, rival = self._around_rival(random, 2 * length + 2)
        if position is None:
            return None
        free = [
            laid.plank for laid in position.planks if position.pawns_on(laid.plank) in ([], [rival])
        ]
        for colour, plank in zip((rival, self.hero), random.sample(free, len(free)), strict=False):
            position = position.with_pawn(colour, plank)
        cards = random.sample(PAWN_CARDS, min(random.choice((1, 1, 2)), length))
        for colour in position.colours:
            position = position.with_changed(colour, then=WAIT)
        program = [*[WAIT] * (length - len(cards)), *map(Action, cards)]
        position = position.with_reserve(self.hero, position.player(rival).reserve)
        return position.with_reserve(rival, ()).with_program(rival, program)

    def ease(self, position: Position, can_meet: CanMeet) -> int:
        walker = str(self._walker(position))
        program, goal = position.player(walker).program, Goal(fell=(walker,))
        if not _can_keep_its_feet(position, walker):
            return LEAST_SLOTS
        waits, cards = program.count(WAIT), tuple(entry for entry in program if entry != WAIT)
        least = min(waits + len(cards), LEAST_SLOTS)
        for slots in range(len(cards), least):
            hurried = position.with_program(walker, (*[WAIT] * (slots - len(cards)), *cards))
            if can_meet(Question(hurried, self.hero, slots, goal)):
                return least - slots
        return 0

    def title(self, goal: Goal) -> str:
        return f"{goal.fell[0].capitalize()} falls in {self.request.length}"


def _with_few(
    position: Position, colour: str, likely: Sequence[str], allowed: Sequence[str], random: Random
) -> Position:
    """A hand that just fills a turn: the likely cards that are allowed, and then any."""
    cards = dict.fromkeys(
        c for c in (*likely, *random.sample(allowed, len(allowed))) if c in allowed
    )
    return with_hand(position, colour, list(cards)[: position.rules.slots])


def _can_keep_its_feet(position: Position, walker: str) -> bool:
    """Whether it can play out its program without a fall, if nobody else acts."""
    if position.winner or not position.player(walker).program:
        return True
    entry = position.player(position.next).entry()
    actions = [WAIT] if entry == WAIT else turns.legal_actions(position, walker, entry.card)
    steps = (turns.resolve(position, action) for action in actions)
    return any(not step.fell and _can_keep_its_feet(step.after, walker) for step in steps)


_KINDS = {None: Stipulation, "survive": Survive, "fell": Fell, "help": Help}


def stipulation(request: Request, hero: str) -> Stipulation:
    return _KINDS[request.goal](request, hero)
