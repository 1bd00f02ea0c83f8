"""Is there a defence to a hero who only follows the lines that are shown?

That hero chooses nothing. As each of its cards falls due, and before it commits a turn, it turns to
the last variation of its present line whose condition holds. Then it does what its line says:

- A plank that it steps on, jumps over or removes is whichever one lies on that span.
- If that is illegal, or the line has ended, every way of playing the card must win. So must doing
  nothing: a card that is needed deserves a variation.

All that a condition looks at joins the verdict's zone, so the kernel's pruning holds as it is.
"""

from collections.abc import Mapping, Sequence

from rdsolve.engines.common.cards import DRAGON, MOVE1, REMOVE
from rdsolve.engines.duel.card_bound import CardBound
from rdsolve.engines.duel.codes import ILLEGAL, NEVER, NOTHING, OPEN, STUCK
from rdsolve.engines.duel.kernel import Kernel
from rdsolve.engines.duel.path_bound import PathBound
from rdsolve.model.pieces import Plank, Span
from rdsolve.questions.budget import Budget
from rdsolve.questions.conditions import KINDS, Condition, Fact
from rdsolve.questions.duel import Moment
from rdsolve.rules.turns import Step

PLAYS, STANDS, PLANK, NO_PLANK, LIES, STONE, NO_STONE = range(len(KINDS))
STAMP_SHIFT = 16


class Follower(Kernel):
    """Lines are numbered from 0, the plan. `line` is the one that the hero is following.
    `adapted` has those that may not be played just as they stand.

    A variation more than `trusted` branches from the plan is taken to win, so that the defences to
    the plan itself are found first. A stamp stands for all that a line says from one slot on, its
    variations included, so verdicts are kept for as long as that stays the same.
    """

    def __init__(self, opening: Moment, length: int, budget: Budget) -> None:
        Kernel.__init__(self, opening, length, budget)
        self.by_stages = False  # The line may change within a slot.
        self.colours = opening.position.colours
        self.line = self.trusted = self.stamp = 0
        self.adapted: set[int] = set()
        self.parents: list[int] = []
        self.depths: list[int] = []
        self.stamps: list[list[int]] = []
        self.programs: list[list[int]] = []
        self.actions: list[list[list[int]]] = []
        self.branches: list[list[list[tuple[int, list[tuple[int, int, int]]]]]] = []
        self.feared: list[PathBound] = []
        for player in range(self.pieces.players if self.goal.survive else 0):
            if player != self.hero:
                cards = CardBound(self.script, player, 0, budget)
                self.feared.append(PathBound(cards, self.zone, self.pieces.goal[player], NOTHING))

    def add_line(self, parent: int, cards: Mapping[int, str], steps: Mapping[int, Step]) -> None:
        """The hero's cards and steps are by clock. The plan is its own parent."""
        times = range(self.script.length)
        program = [STUCK for _ in times]
        actions = [[NEVER, NEVER, NEVER, NEVER, NOTHING, NOTHING] for _ in times]
        for clock, card in cards.items():
            program[clock - 1] = self.script.numbers[card]
        for clock, step in steps.items():
            if step.action.parts or step.action.outcome:
                actions[clock - 1] = self.encode(step)
        self.depths.append(self.depths[parent] + 1 if self.depths else 0)
        self.parents.append(parent)
        self.programs.append(program)
        self.actions.append(actions)
        self.branches.append([[] for _ in range(2 * self.script.length)])
        self.stamps.append([0 for _ in times])
        self.restamp(len(self.parents) - 1, self.script.length)

    def encode(self, step: Step) -> list[int]:
        """The script's four choices, and the spans of the planks that the first two name."""
        choices = [*self.script.encode(step.action), NOTHING, NOTHING][:4]
        spans = [NOTHING, NOTHING]
        parts = () if self.pieces.parallel else step.action.parts
        for k in range(2 if parts else 0):
            part = parts[k * (len(parts) - 1)]
            span = step.before.span_of(part) if isinstance(part, Plank) else None
            if span and not (k and step.action.card == "remove"):
                spans[k] = self.pieces.tables.span_index[span]
        return choices + spans

    def set_conditions(self, line: int, conditions: Sequence[Condition]) -> None:
        """The hero turns to this line from its parent when one of these holds."""
        parent = self.parents[line]
        for decision, branches in enumerate(self.branches[parent]):
            kept = [branch for branch in branches if branch[0] != line]
            for clock, commits, facts in conditions:
                if decision == 2 * clock - 1 - commits:
                    kept.append((line, [self.encode_fact(fact) for fact in facts]))
            kept.sort(reverse=True)
            if kept != branches:
                self.branches[parent][decision] = kept
                self.restamp(parent, decision // 2 + 1)

    def encode_fact(self, fact: Fact) -> tuple[int, int, int]:
        kind, tables = KINDS.index(fact.kind), self.pieces.tables
        if kind == PLAYS:
            return kind, self.colours.index(str(fact.who)), self.script.numbers[str(fact.what)]
        who = self.colours.index(str(fact.who)) if kind == STANDS else NOTHING
        who = self.pieces.plank_index[fact.who] if isinstance(fact.who, Plank) else who
        if isinstance(fact.what, Span):
            return kind, who, tables.span_index[fact.what]
        return kind, who, ~tables.support_index[fact.what]

    def trust(self, depth: int) -> None:
        self.trusted = depth
        for line in range(len(self.parents)):
            self.restamp(line, self.script.length)

    def restamp(self, line: int, stop: int) -> None:
        """What this line says before `stop` has changed, and with it what those above it say."""
        self.stamp += 1
        for time in range(stop):
            self.stamps[line][time] = self.stamp
        if line:
            self.restamp(self.parents[line], stop)

    def load(self, moment: Moment, limit: int, nodes: int, hasty: bool) -> bool:
        if not Kernel.load(self, moment, limit, nodes, hasty):
            return False
        self.plan_bounds(moment.clock - 1)
        return True

    def plan_bounds(self, now: int) -> None:
        for bound in self.feared:
            bound.plan(self.limit, now, False)

    def wanted(self, player: int) -> int:
        return 0

    def slot(self, time: int) -> int:
        stamp = self.stamps[self.line][time]
        self.mode = stamp << STAMP_SHIFT | self.mode & ((1 << STAMP_SHIFT) - 1)
        return Kernel.slot(self, time)

    def judge(self, time: int) -> int:
        """The kernel's own bounds count on the hero's choices, so they don't serve."""
        if not self.is_safe(time):
            return self.begin(time, 0)
        self.adapted.add(self.line)
        return 1

    def is_safe(self, now: int) -> bool:
        """Whether the hero survives however its cards are played. If so, frame 0 has the zone."""
        script = self.script
        if not self.bounds.surviving:
            return False
        for time in range(now, self.limit):
            cell = time * script.players + self.hero
            if script.card[cell] < 0 or script.written[cell]:
                return False
        return self.bounds.none_arrives(self.feared, now)

    def begin(self, time: int, rank: int) -> int:
        stop = self.script.turn_end(time)
        if self.script.next_open(self.hero, time, stop) == stop:
            return self.reveal(time, rank, rank)
        return self.decide(time, rank, True)

    def resolve(self, time: int, rank: int) -> int:
        """The kernel skips the cards that do nothing, but the hero looks about at each of its."""
        script = self.script
        if rank < script.players:
            player = script.mover(time, rank)
            card = script.card[time * script.players + player]
            if player == self.hero:
                return self.decide(time, rank, False)
            if not 0 <= card < DRAGON or script.cancelled(time, player):
                return self.resolve(time, rank + 1)
        return Kernel.resolve(self, time, rank)

    def decide(self, time: int, rank: int, commits: bool) -> int:
        before = self.line
        seen = self.zone.push()
        for line, facts in self.branches[before][2 * time + 1 - commits]:
            if self.all_hold(time, facts, seen):
                self.line = line
                break
        if self.depths[self.line] > self.trusted:
            self.zone.clear(0)
            verdict = 1
        elif commits:
            verdict = self.commit_line(time, rank, time)
        else:
            verdict = Kernel.resolve(self, time, rank)
        self.line = before
        self.zone.merge(0, seen)
        self.zone.pop(seen)
        return verdict

    def all_hold(self, time: int, facts: Sequence[tuple[int, int, int]], frame: int) -> bool:
        """Cards, and the spans that pawns stand on, are the same wherever a verdict is used."""
        pieces = self.pieces
        for kind, who, what in facts:
            if kind == PLAYS:
                holds = self.script.card[time * pieces.players + who] == what
            elif kind == STANDS:
                plank = pieces.pawn[who] - pieces.villages
                holds = what == (pieces.where[plank] if plank >= 0 else ~pieces.pawn[who])
            elif kind == LIES:
                self.zone.add_plank(frame, who)
                holds = pieces.where[who] == what
            elif kind in (PLANK, NO_PLANK):
                self.zone.add_span(frame, what)
                holds = (pieces.laid[what] > 0) == (kind == PLANK)
            else:
                self.zone.add(frame, ~what)
                holds = (pieces.stone[~what] > 0) == (kind == STONE)
            if not holds:
                return False
        return True

    def commit_line(self, time: int, rank: int, first: int) -> int:
        script = self.script
        stop = script.turn_end(time)
        target = script.next_open(self.hero, first, stop)
        if target == stop:
            return self.reveal(time, rank, rank)
        script.place(target, self.hero, self.programs[self.line][target])
        verdict = self.commit_line(time, rank, target + 1)
        script.place(target, self.hero, OPEN)
        return verdict

    def choose(self, time: int, rank: int, player: int, card: int) -> int:
        if player != self.hero:
            return self.try_choices(time, rank, player, card)
        zone = self.zone
        total = zone.push()
        as_shown = self.write_choices(time, card, total)
        verdict = self.obey(time, rank, player, 0)
        if verdict == ILLEGAL:
            as_shown = False
            zone.merge(total, 0)
            verdict = self.act(time, rank + 1)
            if verdict:
                zone.merge(total, 0)
                verdict = self.try_choices(time, rank, player, card)
        if verdict and not as_shown:
            self.adapted.add(self.line)
        zone.merge(0, total)
        zone.pop(total)
        return verdict

    def write_choices(self, time: int, card: int, frame: int) -> bool:
        """Put the line's choices in the script, and say whether they name the same planks."""
        pieces = self.pieces
        choices = self.script.choices
        at = 4 * (time * pieces.players + self.hero)
        action = self.actions[self.line][time]
        for k in range(4):
            choices[at + k] = action[k]
        for k in range(2 if card >= REMOVE else 0):
            span = action[4 + k]
            if span == NOTHING:
                continue
            self.zone.add_span(frame, span)
            if not pieces.laid[span]:
                choices[at] = NEVER
                return False
            plank = 0
            while pieces.where[plank] != span:
                plank += 1
            self.zone.add_plank(frame, plank)
            choices[at + k] = plank + (pieces.villages if card >= MOVE1 else 0)
        return choices[at] == action[0] and choices[at + 1] == action[1]
