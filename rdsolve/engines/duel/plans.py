"""One line of a forced win, played on the reference: the hero keeps to a plan while it can.

The opponents pass wherever they have a choice, but for the few moves of one defence. Each of the
hero's moves keeps the forced win, whatever they do next.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import islice, takewhile
from types import MappingProxyType
from typing import NamedTuple

from rdsolve.engines.duel.likely_moves import Move, moves
from rdsolve.engines.duel.oracle import Oracle, follow
from rdsolve.engines.solo.least_work import LeastWork
from rdsolve.errors import IllegalActionError, InputError
from rdsolve.model.actions import WAIT, Action
from rdsolve.model.pieces import Plank
from rdsolve.model.position import Position
from rdsolve.questions.answers import Defence
from rdsolve.questions.duel import Moment, clocks
from rdsolve.questions.question import Question
from rdsolve.rules import turns
from rdsolve.rules.turns import Step

STEP_WORK, ENDING_NODES, ENDING_NODE_WORK = 100, 1_000, 10

Script = Mapping[tuple[int, str], Action]
"""By clock and colour, an opponent's action."""


def unplayed(steps: Sequence[Step], hero: str) -> tuple[str, ...]:
    """The cards that the hero has committed in a line's last turn, and that don't resolve."""
    last = steps[-1].before
    first = last.has_resolved(hero) or steps[-1].colour == hero
    entries = map(last.player(hero).entry, range(first, last.slots_within(1)))
    return tuple(entry.card for entry in takewhile(lambda entry: entry.names_card, entries))


class Plan(NamedTuple):
    """By clock, the cards that the hero commits and the steps that it takes."""

    cards: Mapping[int, str]
    steps: Mapping[int, Step]

    @classmethod
    def of(cls, steps: Sequence[Step], hero: str) -> "Plan":
        timed = list(zip(clocks(steps), steps, strict=True))
        own = {clock: step for clock, step in timed if step.colour == hero}
        after = timed[-1][0] + (timed[-1][0] in own or steps[-1].before.has_resolved(hero))
        cards = {clock: step.action.card for clock, step in own.items()}
        return cls(cards | dict(enumerate(unplayed(steps, hero), after)), own)

    def move(self, moment: Moment) -> Move | None:
        """The hero's move that is due, if the plan has a legal one."""
        with suppress(IllegalActionError, InputError):
            if moment.stage == "commit":
                slots = (self.cards.get(moment.clock + ahead, "") for ahead in moment.ahead)
                cards = list(takewhile(bool, slots))
                return (None, moment.commit(cards)) if cards else None
            step, entry = self.steps.get(moment.clock), moment.position.player(moment.hero).entry()
            if not (step and step.action.card == entry.card):
                return None
            if not moment.has_choice:
                return next(moves(moment), None)
            if action := _on_same_spans(step, moment.position):
                return moment.play(action)
        return None


def _on_same_spans(step: Step, position: Position) -> Action | None:
    """A step's action, with whichever planks now lie where its own did."""
    if position.rules.parallel_planks:
        return step.action
    lying = {span: plank for plank, span in position.planks}
    parts = []
    for part in step.action.parts:
        span = step.before.span_of(part) if isinstance(part, Plank) else None
        if span and span not in lying:
            return None
        parts.append(lying[span] if span else part)
    return Action(step.action.card, tuple(parts), step.action.outcome)


class Play(NamedTuple):
    """A line so far. `defence` holds the moves that the opponents chose, rather than passed."""

    moment: Moment
    steps: tuple[Step, ...] = ()
    defence: tuple[Defence, ...] = ()

    @property
    def chooser(self) -> str | None:
        """The opponent who has a decision to make now, if any."""
        moment = self.moment
        stage, colour = moment.stage, moment.position.next
        if stage == "reveal":
            return moment.chooser
        return colour if stage == "choose" and colour != moment.hero and moment.has_choice else None

    @property
    def has_shown(self) -> bool:
        """Whether that opponent has shown a card of the defence, and is now to play it."""
        when = self._when(str(self.chooser))
        return any(each[:3] == when for each in self.defence)

    def _when(self, colour: str) -> tuple[str, int, int]:
        turn = 1 + sum(step.ends_turn for step in self.steps)
        return colour, turn, self.moment.position.slot

    def after(self, move: Move) -> "Play":
        step, later = move
        return Play(later, (*self.steps, step) if step else self.steps, self.defence)

    def passed(self) -> "Play":
        return self._replace(moment=self.moment.with_entry(str(self.chooser), 0, WAIT))

    def defended(self, move: Move) -> "Play":
        """A card's choices take the place, in the defence, of the card that was shown."""
        (step, later), when = move, self._when(str(self.chooser))
        action = step.action if step else later.position.player(when[0]).entry()
        earlier = (each for each in self.defence if each[:3] != when)
        return self.after(move)._replace(defence=(*earlier, Defence(*when, action)))


class Planner:
    """Plays lines in which the hero must meet its goal by slot `length`."""

    def __init__(self, oracle: Oracle, length: int) -> None:
        self.oracle, self.length, self.budget = oracle, length, oracle.budget

    def unhindered(self, play: Play, plan: Plan, passing: bool = True) -> Play | None:
        """The end of a line in which the plan wins as it stands, if there is one."""
        while not (moment := play.moment).is_over:
            self.budget.spend(STEP_WORK)
            if play.chooser and passing:
                play = play.passed()
                continue
            move = plan.move(moment) if moment.for_hero else next(moves(moment))
            if play.chooser or moment.clock > self.length or not move:
                return None
            play = play.after(move)
        return play if moment.met else None

    def end(self, play: Play, plan: Plan, script: Script = MappingProxyType({})) -> Play:
        """Play on to the goal. The hero keeps to the plan while that keeps its forced win."""
        ending: tuple[Action, ...] = ()
        while not (moment := play.moment).is_over:
            self.budget.spend(STEP_WORK)
            if not ending and moment.stage == "commit" and moment.clock > 1:
                if rest := self.unhindered(play, plan, passing=False):
                    return rest
                ending = self.ending(moment)
            if colour := play.chooser:
                play = self.defend(play, script.get((moment.clock, colour)))
            elif ending:
                move, ending = follow(moment, ending)
                play = play.after(move)
            else:
                play = play.after(
                    self.answer(moment, plan) if moment.for_hero else next(moves(moment))
                )
        if not moment.met:
            raise AssertionError("the reference finds a defence to the kernel's forced win")
        return play

    def ending(self, moment: Moment) -> tuple[Action, ...]:
        if not (actions := self.oracle.ending(moment, self.length)):
            return ()
        question = Question(moment.position, moment.hero, len(actions), moment.goal)
        search = LeastWork(question, actions, share := self.budget.child(nodes=ENDING_NODES))
        search.settle()
        self.budget.spend(ENDING_NODE_WORK * share.nodes)
        return search.best

    def keeps_win(self, moment: Moment, plan: Plan) -> Move | None:
        """The plan's move, if the win is still forced after it."""
        move = plan.move(moment)
        return move if move and self.oracle.wins(move[1], self.length) else None

    def answer(self, moment: Moment, plan: Plan) -> Move:
        if moment.stage == "choose" and not moment.has_choice:
            return next(moves(moment))
        oracle = self.oracle
        return self.keeps_win(moment, plan) or oracle.winning_move(
            moment, oracle.quickest(moment, self.length) or 0
        )

    def defend(self, play: Play, action: Action | None) -> Play:
        """The action, or else a pass. If the hero's win needs the opponent to move, it does."""
        moment = play.moment
        if moment.stage == "reveal":
            options: list[Move] = [(None, m) for _, m in moment.reveals()]
            if action and (shown := dict(moment.reveals()).get(action.card)):
                return play.defended((None, shown))
        else:
            if action and not turns.action_violations(
                moment.position, moment.position.next, action
            ):
                return play.defended(moment.play(action))
            options = list(islice(moves(moment), 2))
            if play.has_shown:
                return play.defended(next(self.oracle.likely_moves(moment, self.length - 1)))
        passed = play.passed()
        if len(options) > 1 and not action and self.oracle.wins(passed.moment, self.length):
            return passed
        return play.after(options[0])
