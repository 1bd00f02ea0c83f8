"""A planner's plan for an exported puzzle, read back as the hero's actions."""

from dataclasses import replace

from rdsolve.errors import InputError
from rdsolve.exports.pddl import PDDL
from rdsolve.exports.pddl_task import Lane, PddlTask
from rdsolve.files.fields import quoted
from rdsolve.files.notation import parse_full_action
from rdsolve.model.actions import Action, Lost, Part
from rdsolve.model.cards import is_dragon
from rdsolve.model.pieces import Laid, Plank
from rdsolve.model.position import Position
from rdsolve.questions import lines
from rdsolve.questions.goals import WIN, Goal, terms
from rdsolve.questions.question import Question

_BOOKKEEPING = ("finish-slot", "new-turn", "pick", "rest", "lift", "unload", "audit-ways")
_NOTHING = ("none-put", "none-take", "no-supply", "no-reserve", "decline-stone", "decline-plank")


class _Reader:
    """Follows which plank lies on each lane, since a plan's pawn moves by lane."""

    def __init__(self, task: PddlTask) -> None:
        self.actions: list[Action] = []
        self.goal = task.board.goals[task.hero]
        self.lying = dict(task.lying)
        self.cards = {task.card_name(card): card for card in task.player.hand}
        self.planks = {task.name(plank): plank for plank in task.planks}
        self.lanes = {task.name(lane): lane for lane in (*task.lanes, *task.fixed)}
        self.supports = {task.name(name): name for name in task.board.points}

    def _place(self, name: str) -> Plank | str:
        lane: Lane | None = self.lanes.get(name)
        return self.lying[lane] if lane else self.supports[name]

    def _choose(self, *parts: Part) -> None:
        self.actions[-1] = replace(self.actions[-1], parts=(*self.actions[-1].parts, *parts))

    def step(self, name: str, *words: str) -> None:
        """Raises `LookupError` at a step that the model doesn't have."""
        kind, _, target = name.partition("-")
        if kind == "play":
            card = self.cards[words[0]]
            cancelled = name != "play" and not is_dragon(card)
            self.actions.append(Action(card, outcome="cancelled" if cancelled else None))
        elif kind == "put":
            self._choose(self.supports[target])
        elif kind == "lay":
            lane, plank = self.lanes[target], self.planks[words[0]]
            self.lying[lane] = plank
            self._choose(Laid(plank, lane.span))
        elif kind == "fall":
            self.actions[-1] = Action(self.actions[-1].card, outcome="falls")
        elif kind == "lose":
            self._choose(Lost(self.planks[words[0]]))
        elif name == "take-plank":
            self._choose(self.planks[words[0]])
        elif name in ("take-stone", "step"):
            self._choose(self._place(words[0]))
        elif name == "stay":
            self.actions[-1] = Action("move2", outcome="stays")
        elif name == "arrive":
            self._choose(self.goal)
        elif name in ("leap", "walk", "walk-back"):
            self._choose(self._place(words[0]), self._place(words[1]))
        elif name in _NOTHING:
            self._choose(None)
        elif kind not in ("excuse", "audited", "stop", "test") and name not in _BOOKKEEPING:
            raise KeyError(name)


def read_plan(position: Position, hero: str, text: str, goal: Goal = WIN) -> tuple[Action, ...]:
    """The line that a plan stands for, once the reference has played it to its goal.

    A plan has one step to a line, as in `(play move1 t0 t1 one-step)`; `;` starts a comment.
    """
    PDDL.require(Question(position, hero, 0, goal))
    question = Question.ask(position, hero, position.turns_spanned(goal.survive or 1), goal)
    reader = _Reader(PddlTask(position, hero))
    for number, line in enumerate(text.removeprefix("\ufeff").splitlines(), 1):
        if words := line.partition(";")[0].strip().strip("()").lower().split():
            try:
                reader.step(*words)
            except LookupError:
                raise InputError(
                    f"line {number} of the plan, {quoted(line.strip())}, is no step of this "
                    "puzzle's model; export the puzzle and run the planner again"
                ) from None
    for action in reader.actions:
        parse_full_action(str(action), position.board)  # Refuses choices that don't suit the card.
    try:
        steps = lines.played(question, reader.actions)
    except lines.LineError as fault:
        told = f"the plan ends before the hero {terms(goal).wins} ({fault}); is the file complete?"
        raise InputError(told) from None
    return tuple(step.action for step in steps if step.colour == hero)
