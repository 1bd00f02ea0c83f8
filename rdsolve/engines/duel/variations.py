"""A forced win as a problemist gives it: the key, the plan, and the defences that change the plan.

The plan is what the hero does if the opponents pass wherever they have a choice. The `Follower` is
asked for a defence to the lines found so far. That is played, with a pass for every move that it
doesn't need, up to the first move of the hero's that fails. What is different on the table there
becomes the condition of a variation: a new one, or one whose reply serves here too.

Once no defence is left, the variations are complete, and whatever the proof can do without is taken
out. If they outgrow a page, or the effort runs out first, the simplest are shown as examples,
without their conditions.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile

from rdsolve.engines.duel.follower import Follower
from rdsolve.engines.duel.likely_moves import Move, likely_moves, moves
from rdsolve.engines.duel.oracle import Oracle, first_of
from rdsolve.engines.duel.plans import STEP_WORK, Plan, Planner, Play, unplayed
from rdsolve.errors import LimitError
from rdsolve.model.actions import WAIT, Action
from rdsolve.model.cards import PAWN_CARDS, PLANK_CARDS, STONE_CARDS, dragon
from rdsolve.model.pieces import Laid, Span
from rdsolve.model.position import Position
from rdsolve.questions.answers import Defence, Variation
from rdsolve.questions.conditions import Condition, differences
from rdsolve.questions.duel import Moment, clocks, opponents_choices
from rdsolve.questions.harmless import essentials, tidied
from rdsolve.questions.question import Question
from rdsolve.rules.turns import Step

MOST_SHOWN, MOST_CONDITIONS, MOST_EXAMPLES = 12, 18, 6
"""What fits on a page."""
MOST_SOUGHT = 24
MOST_NODES, MOST_WORK, QUESTION_WORK = 300_000, 400_000, 200
PARING_NODES, TRIAL_NODES = 50_000, 10_000
"""The win stands without its variations, so they get little effort."""


@dataclass
class _Line:
    """`steps` are against the first of the `defences`, which the hero sees in the position `seen`.

    A variation with no conditions has been taken out.
    """

    steps: tuple[Step, ...]
    plan: Plan
    parent: int = 0
    seen: Position | None = None
    defences: list[tuple[Defence, ...]] = field(default_factory=list)
    conditions: list[Condition] = field(default_factory=list)

    @property
    def length(self) -> int:
        return clocks(self.steps)[-1]

    def expected(self, moment: Moment) -> Position:
        """The position in which this line makes the decision that is due, or else its last."""
        due = (
            step.before
            for clock, step in zip(clocks(self.steps), self.steps, strict=True)
            if clock == moment.clock and (moment.stage == "commit" or step.colour == moment.hero)
        )
        return next(due, self.steps[-1].after)


class _Search(Planner):
    """`lines` starts with the plan. `aside` has the pieces that a defence places for no reason."""

    def __init__(self, oracle: Oracle, length: int, program: Sequence[str]) -> None:
        super().__init__(oracle, length)
        opening = oracle.opening
        self.hero, self.start = opening.hero, Play(opening.commit(program))
        self.question = Question(opening.position, opening.hero, length, opening.goal)
        self.follower = Follower(opening, length, oracle.budget)
        self.lines: list[_Line] = []
        self.aside: set[str | Span] = set()

    def line(self, play: Play, kept: int = 0) -> _Line:
        self.budget.spend(STEP_WORK * len(play.steps))
        steps = tidied(self.question, play.steps, kept)
        return _Line(steps, Plan.of(steps, self.hero), defences=[play.defence] * bool(play.defence))

    def add(self, line: _Line) -> None:
        self.lines.append(line)
        self.follower.add_line(line.parent, *line.plan)

    def complete(self) -> bool:
        """Add variations until no defence is left, and say whether that was reached."""
        follower = self.follower
        while sum(len(line.conditions) for line in self.lines) <= MOST_SOUGHT:
            follower.line = 0
            if not follower.wins(self.start.moment, self.length):
                if not self.branch(*self.failure()):
                    break
            elif follower.trusted < max(follower.depths):
                follower.trust(follower.trusted + 1)
            else:
                return True
        return False

    def pare(self) -> None:
        """Take out the facts, conditions and variations without which no defence is left either."""
        numbered = list(enumerate(self.lines))[:0:-1]
        for number, line in numbered:
            for k in reversed(range(len(line.conditions))):
                if k and self.suffices(number, line.conditions[:k] + line.conditions[k + 1 :]):
                    continue
                for fact in reversed(line.conditions[k].facts):
                    fewer = line.conditions.copy()
                    facts = tuple(each for each in fewer[k].facts if each != fact)
                    fewer[k] = fewer[k]._replace(facts=facts)
                    if facts and not self.takes_over(number, fewer[k]):
                        self.suffices(number, fewer)
        for number, line in numbered:
            for k in reversed(range(1, len(line.conditions))):
                self.suffices(number, line.conditions[:k] + line.conditions[k + 1 :])
            self.suffices(number, [])

    def takes_over(self, number: int, condition: Condition) -> bool:
        """Whether it would turn the hero from an earlier variation, even in that one's own line."""
        return any(
            line.seen and condition.holds(line.seen, self.hero)
            for line in self.lines[1:number]
            if line.parent == self.lines[number].parent and line.conditions[0][:2] == condition[:2]
        )

    def suffices(self, number: int, conditions: list[Condition]) -> bool:
        """Give a variation these conditions instead, if that is proven to leave no defence."""
        follower, line = self.follower, self.lines[number]
        follower.set_conditions(number, conditions)
        follower.line = 0
        if holds := self.fails(self.start.moment, TRIAL_NODES) is False:
            line.conditions = conditions
        follower.set_conditions(number, line.conditions)
        return holds

    def chosen(self, line: int, moment: Moment) -> int:
        """The line to follow, from this one, in the decision that is due."""
        fitting = (
            number
            for number in self.siblings(line, moment)
            if any(c.holds(moment.position, self.hero) for c in self.lines[number].conditions)
        )
        return max(fitting, default=line)

    def siblings(self, parent: int, moment: Moment) -> Iterator[int]:
        when = moment.clock, moment.stage == "commit"
        for number, line in enumerate(self.lines[1:], 1):
            if line.parent == parent and line.conditions[0][:2] == when:
                yield number

    def failure(self) -> tuple[Play, int]:
        """A defence, up to the decision that the lines get wrong; and the line until then."""
        play, line, self.aside = self.start, 0, set()
        while not (moment := play.moment).is_over:
            self.budget.spend(STEP_WORK)
            if play.chooser:
                self.follower.line = line
                play = self.refuting(play)
            elif not moment.for_hero:
                play = play.after(next(moves(moment)))
            elif move := self.serves(play, self.lines[later := self.chosen(line, moment)].plan):
                play, line = play.after(move), later
            else:
                return play, line
        raise AssertionError("the reference finds no defence to the lines, where the kernel does")

    def serves(self, play: Play, plan: Plan) -> Move | None:
        """The plan's move, if it goes as planned and keeps the win.

        Where no opponent has a choice left, it must do so to the end.
        """
        moment = play.moment
        move, planned = self.keeps_win(moment, plan), plan.steps.get(moment.clock)
        if move and move[0]:
            return move if planned and move[0].action.outcome == planned.action.outcome else None
        if move and not self.unhindered(play, plan, passing=False):
            return None if self.oracle.ending(moment, self.length) else move
        return move

    def fails(self, moment: Moment, nodes: int) -> bool | None:
        """Whether the hero, on the follower's line, can be stopped."""
        if moment.is_over:
            return not moment.met
        self.budget.spend(QUESTION_WORK)
        verdict = self.follower.wins(moment, self.length, nodes)
        return None if verdict is None else not verdict

    def refuting(self, play: Play) -> Play:
        """An opponent's move after which the lines fail: a pass, if the win is forced even so."""
        moment = play.moment
        passed = None if play.has_shown else play.passed()

        def options(nodes: int) -> Iterator[Play]:
            yield from [passed] if passed else ()
            if moment.stage == "reveal":
                shown = dict(moment.reveals())
                likeliest = (dragon(self.hero), "remove", *PAWN_CARDS, *PLANK_CARDS, *STONE_CARDS)
                cards = dict.fromkeys((*likeliest, *shown))
                yield from (play.defended((None, shown[card])) for card in cards if card in shown)
            else:
                hint = partial(self.follower.hint, moment, self.length, nodes, False)
                yield from map(play.defended, likely_moves(moment, self.follower.script, hint))

        def refutes(later: Play, nodes: int) -> bool | None:
            verdict = self.fails(later.moment, nodes)
            if verdict and later is passed:
                return bool(self.oracle.wins_within(later.moment, self.length, nodes))
            return verdict

        later = first_of(options, refutes)
        if later is not passed and moment.stage == "choose":
            self.note_aside(later)
        return later

    def note_aside(self, play: Play) -> None:
        """Find which of the pieces that were just placed the defence could do without."""
        action, position = play.steps[-1].action, play.moment.position
        for part in action.parts if action.card in (*PLANK_CARDS, *STONE_CARDS) else ():
            fewer = position.with_planks(laid for laid in position.planks if laid != part)
            fewer = fewer.with_stones(stone for stone in position.stones if stone != part)
            if self.fails(play.moment._replace(position=fewer), MOST_NODES // 100):
                position = fewer
                self.aside.add(part.span if isinstance(part, Laid) else str(part))

    def condition(self, moment: Moment, parent: int) -> Condition | None:
        """The broadest that is more than what has just sent the hero down a wrong line."""
        found = differences(moment.position, self.lines[parent].expected(moment), self.hero)
        found = [fact for fact in found if fact.kind != "plays" or moment.stage != "commit"]
        named = {fact.what for fact in found if fact.kind == "lies"}
        broad = [fact for fact in found if fact.kind != "lies"]
        exact = [fact for fact in found if fact.kind != "plank" or fact.what not in named]
        chosen = self.chosen(parent, moment)
        tried = [c.facts for c in self.lines[chosen].conditions] if chosen != parent else []
        needed = [fact for fact in broad if fact.what not in self.aside]
        placed = [f for f in needed if f.kind != "plays" or f.what == dragon(self.hero)]
        for facts in (placed, needed, broad, exact):
            if facts and tuple(facts) not in tried:
                return Condition(moment.clock, moment.stage == "commit", tuple(facts))
        return None

    def branch(self, play: Play, parent: int) -> bool:
        """Answer this defence from here on. False if no condition tells it from the others."""
        moment, lines = play.moment, self.lines
        if not (condition := self.condition(moment, parent)):
            return False
        wrong = self.chosen(parent, moment)
        for number in (n for n in self.siblings(parent, moment) if n > wrong):
            if self.serves(play, lines[number].plan) and self.unhindered(play, lines[number].plan):
                lines[number].defences.append(play.defence)
                break
        else:
            line = self.line(self.end(play, lines[wrong].plan), len(play.steps))
            line.parent, line.seen, number = parent, moment.position, len(lines)
            self.add(line)
        lines[number].conditions.append(condition)
        self.follower.set_conditions(number, lines[number].conditions)
        return True

    def examples(self) -> list[_Line]:
        """The variations in which more than a harmless card changes, or with none such, all."""
        goal = self.question.goal
        replies = [essentials(line.steps, self.hero, goal) for line in self.lines]
        by_reply: dict[tuple[Action, ...], _Line] = {}
        for line, reply in zip(self.lines, replies, strict=True):
            if line.defences and reply not in (replies[0], replies[line.parent]):
                known = by_reply.setdefault(reply, line)
                if len(line.defences[0]) < len(known.defences[0]):
                    by_reply[reply] = line
        return list(by_reply.values()) or [line for line in self.lines if line.defences]

    def hardest(self, longest: Sequence[Step]) -> Iterator[_Line]:
        """The longest defence, with ever fewer of the moves that don't make it longer."""
        played = zip(clocks(longest), longest, strict=True)
        script = {(n, s.colour): s.action for n, s in played if s.colour != self.hero}
        script = {key: action for key, action in script.items() if action != WAIT}
        yield self.line(self.end(self.start, Plan.of(longest, self.hero), script))
        for key in reversed(list(script)):
            fewer = {other: action for other, action in script.items() if other != key}
            play = self.end(self.start, self.lines[0].plan, fewer)
            if play.moment.clock == self.length and play.defence:
                script = fewer
                yield self.line(play)


def _variation(line: _Line, left: Sequence[Step], hero: str) -> Variation:
    """`left` is the line that it leaves."""
    pairs = zip(line.steps, left, strict=False)
    shared = len(list(takewhile(bool, (a.action == b.action for a, b in pairs))))
    defences = tuple(dict.fromkeys(d for d in line.defences if len(d) <= len(line.defences[0])))
    return Variation(defences, line.length, line.steps, shared, unplayed(line.steps, hero))


def _as_tree(lines: Sequence[_Line], adapted: Collection[int], hero: str) -> Iterator[Variation]:
    """Each variation before its own, and last the plan.

    Those for one decision keep their order, and the decision that bites most comes first.
    """

    def below(parent: int) -> Iterator[int]:
        decisions: dict[tuple[int, bool], list[int]] = {}
        for number, line in enumerate(lines):
            if line.conditions and line.parent == parent:
                decisions.setdefault(line.conditions[0][:2], []).append(number)
        for _, group in sorted(decisions.items(), key=lambda each: (-longest(each[1]), each[0][0])):
            for number in group:
                yield from (number, *below(number))

    def longest(group: Sequence[int]) -> int:
        return max(lines[number].length for number in group)

    order = [0, *below(0)]
    for number in (*order[1:], 0):
        line = lines[number]
        yield _variation(line, lines[line.parent].steps if number else (), hero)._replace(
            parent=order.index(line.parent),
            complete=True,
            conditions=tuple(line.conditions),
            adapts=number in adapted,
        )


def _simplest(lines: Sequence[_Line]) -> list[_Line]:
    """The longest, and the simplest of the rest. Those that begin alike stand together."""
    ranked = sorted(lines, key=lambda line: (-line.length, len(line.defences[0])))
    chosen = (ranked[:1] + sorted(ranked[1:], key=lambda v: len(v.defences[0])))[:MOST_EXAMPLES]
    firsts = [line.defences[0][:1] for line in ranked if line in chosen]
    return sorted(chosen, key=lambda v: (firsts.index(v.defences[0][:1]), len(v.defences[0])))


def variations(
    oracle: Oracle, length: int, program: Sequence[str], longest: Sequence[Step]
) -> tuple[Variation, ...]:
    """Those that bite, and then the plan.

    `longest` is a longest defence's line, in which an opponent has a choice. There are no
    variations if even the plan is too hard.
    """
    opening, hero, search = oracle.opening, oracle.opening.hero, _Search(oracle, length, program)
    effort = partial(oracle.budget.capped, "", nodes=MOST_NODES, work=MOST_WORK)
    # From the first choice on, the rest of the turn goes for the quickest win instead.
    choice, hoped = opponents_choices(opening.position, hero, longest)[0], Plan.of(longest, hero)
    later = opening.position.slots_within(opening.position.turns_spanned(clocks(longest)[choice]))
    steps = {n: s for n, s in hoped.steps.items() if n > later or s in longest[:choice]}
    complete = False
    with suppress(LimitError), effort():
        search.add(search.line(search.end(search.start, hoped._replace(steps=steps))))
        complete = search.complete()
    if not search.lines:
        return ()
    if complete:
        with suppress(LimitError), effort(nodes=PARING_NODES):
            search.pare()
        tree = tuple(_as_tree(search.lines, search.follower.adapted, hero))
        conditions = sum(len(variation.conditions) for variation in tree)
        if len(tree) - 1 <= MOST_SHOWN and conditions <= MOST_CONDITIONS:
            return tree
    plan, biting = search.lines[0], search.examples()
    if all(line.length < clocks(longest)[-1] for line in (plan, *biting)):
        hardest = []
        with suppress(LimitError), effort():
            for shorter in search.hardest(longest):
                hardest = [shorter] * bool(shorter.defences)
        if not hardest:
            return ()
        biting += hardest
    shown = (_variation(line, plan.steps, hero) for line in _simplest(biting))
    return (*shown, _variation(plan, (), hero))
