"""Which cards of a line only spend a slot, and natural cards for those slots.

The hero can't pass, so a shortest line is often padded, and a search pads it with whatever it tries
first. A card is harmless if the line is as good when nothing at all happens in its slot.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rdsolve.model.actions import ANY, WAIT, Action, Lost, Part
from rdsolve.model.cards import PAWN_CARDS, dragon, is_dragon, part_count
from rdsolve.model.pieces import Laid
from rdsolve.model.position import Position
from rdsolve.questions.duel import clocks, opponents_choices
from rdsolve.questions.goals import Goal, is_met_after
from rdsolve.questions.question import Question
from rdsolve.questions.work import work
from rdsolve.rules import effects, programs, turns
from rdsolve.rules.turns import Step

FILLERS = ("stone1", "stone2", "plank1", "remove", "move2", "plank2", "jump", "move1")
"""After a dragon on a player who waits, the cards that spend a slot most naturally come first."""
SINGLE = {"stone2": "stone1", "plank2": "plank1"}
MOST_FILLINGS = 60


def _piece(part: Part) -> Part:
    return part.plank if isinstance(part, Laid | Lost) else part


class _Line:
    """A line's steps, to be played again on the pieces alone with some of the hero's changed."""

    def __init__(self, steps: Sequence[Step], hero: str, goal: Goal, start: int = 0) -> None:
        self.steps, self.hero, self.goal = steps[start:], hero, goal
        self.fallen = {step.colour for step in steps[:start] if step.fell}
        self.actions = [step.action for step in self.steps]
        self.own = [k for k, step in enumerate(self.steps) if step.colour == hero]
        self.positions = [step.before for step in self.steps]
        self.slots: list[list[int]] = []
        for k, step in enumerate(self.steps):
            self.slots += [[]] * (not k or not step.before.resolved)
            self.slots[-1].append(k)

    def change(self, changes: dict[int, Action]) -> bool:
        """Make these changes if every action stays legal and the goal is still met at the end."""
        first = min(changes)
        actions = [changes.get(k, action) for k, action in enumerate(self.actions)]
        positions = self.positions[: first + 1]
        for step, action in zip(self.steps[first:], actions[first:], strict=True):
            position = positions[-1]
            if action.parts or action.outcome in ("falls", "stays"):
                if position.winner or any(effects.effect_violations(position, step.colour, action)):
                    return False
                if _forfeits(position, step.colour, action) != self._forfeited(step):
                    return False
                position = effects.after(position, step.colour, action)
            positions.append(position)
        again = map(Step, (step.colour for step in self.steps), actions, positions, positions[1:])
        fallen = self.fallen | {step.colour for step in again if step.fell}
        slots = 0 if self.steps[-1].after.winner else self.goal.survive or 0
        if not self.goal.is_met(positions.pop(), self.hero, fallen, slots):
            return False
        self.actions, self.positions = actions, positions
        return True

    def pare(self, halving: bool = True, among: Sequence[int] | None = None) -> None:
        """Make the hero wait wherever it can, and halve the cards of which it needs only a half.

        `among` has the steps to pare, if they are not the hero's.
        """
        among = self.own if among is None else among
        for index in reversed(among):
            if self.actions[index] == WAIT or self._is_fixed(index):
                continue
            for changes in self._omissions(index, among):
                if (halving or set(changes.values()) == {WAIT}) and self.change(changes):
                    break

    def omit(self, among: Sequence[int]) -> set[int]:
        """Put a wait for each of these steps that the line can do without, and say which."""
        among = [k for k in among if not self._is_fixed(k)]
        if among and not self.change(dict.fromkeys(among, WAIT)):
            self.pare(halving=False, among=among)
        return {k for k in among if self.actions[k] == WAIT}

    def _is_fixed(self, index: int) -> bool:
        return self._cancels(index) or self._forfeited(self.steps[index])

    def _forfeited(self, step: Step) -> bool:
        return _forfeits(step.before, step.colour, step.action)

    def _cancels(self, index: int) -> bool:
        """A dragon does nothing only to a player who is seen to wait, or to play a dragon."""
        action = self.actions[index]
        if not is_dragon(action.card) or action.outcome:
            return False
        victim = action.card.partition("-")[2]
        entry = self.steps[index].before.player(victim).entry()
        return not (entry == WAIT or is_dragon(entry.card))

    def _omissions(self, index: int, among: Sequence[int]) -> Iterator[dict[int, Action]]:
        """The action alone; with those before it that it undoes; and then each half of it."""
        action, actions, colour = self.actions[index], self.actions, self.steps[index].colour
        earlier = [k for k in among if k < index and actions[k] != WAIT]
        yield {index: WAIT}
        if action.card in PAWN_CARDS:
            walks = [k for k in earlier if actions[k].card in PAWN_CARDS]
            end = self.steps[index].after.player(colour).pawn
            for k in walks:
                if self.positions[k].player(colour).pawn == end:
                    yield {later: WAIT for later in (*walks, index) if later >= k}
            return
        halves = [Action(SINGLE[action.card], (p,)) for p in action.parts if action.card in SINGLE]
        for rest in (WAIT, *halves):
            if rest != WAIT:
                yield {index: rest}
            gone = {_piece(part) for part in action.parts if part and part not in rest.parts}
            for k in earlier:
                if actions[k].card not in PAWN_CARDS and gone & set(map(_piece, actions[k].parts)):
                    kept = tuple(part for part in actions[k].parts if _piece(part) not in gone)
                    yield {k: Action(SINGLE[actions[k].card], kept) if kept else WAIT, index: rest}


def _forfeits(position: Position, colour: str, action: Action) -> bool:
    """No change may forfeit a turn, or save one: later cards would have other effects."""
    idle = action.card == "remove" and action.parts == (None,)
    return idle and effects.removal_forfeits(position, colour)


def essentials(steps: Sequence[Step], hero: str, goal: Goal) -> tuple[Action, ...]:
    """The hero's actions without what this line doesn't need, the others' being what they are."""
    line = _Line(steps, hero, goal)
    line.pare()
    return tuple(line.actions[k] for k in line.own)


class _Padding:
    """Fills the slots that a pared line has to spare, each with the most natural card left."""

    def __init__(self, line: _Line, entries: Sequence[Action]) -> None:
        self.line, self.hero = line, line.hero
        self.entries = dict(zip(line.own, entries, strict=False))
        self.later = entries[len(line.own) :]
        self.tries = MOST_FILLINGS
        parts = (part for action in line.actions for part in action.parts)
        self.used = {name for part in parts for name in _names(part)}

    def pad(self) -> bool:
        """False if no way is found. The line is then half filled."""
        line, turn = self.line, 0
        by_turn: dict[int, list[int]] = {}
        for k in line.own:
            turn += line.steps[k].before.slot == 1
            by_turn.setdefault(turn, []).append(k)
        for own in by_turn.values():
            spare = [k for k in own if line.actions[k] != line.steps[k].action]
            start = line.steps[own[0]].before
            written = self.later[: start.rules.slots - line.steps[own[-1]].before.slot]
            cards = [*start.player(self.hero).played, *(e.card for e in written if e.names_card)]
            cards += [line.actions[k].card for k in own if k not in spare]
            self.tries = MOST_FILLINGS
            # Halved cards go first: they have little choice.
            if not self._fill(sorted(spare, key=lambda k: line.actions[k] == WAIT), cards):
                return False
        return True

    def _fill(self, spare: Sequence[int], cards: Sequence[str]) -> bool:
        if not spare:
            return True
        line, index = self.line, spare[0]
        actions, positions = line.actions, line.positions
        reserved = [self.entries[k].card for k in spare[1:] if self.entries[k] != ANY]
        for action in self._fillers(index):
            taken = [*cards, *reserved, action.card]
            if self.tries <= 0 or any(programs.turn_violations(positions[index], self.hero, taken)):
                continue
            self.tries -= 1
            if line.change({index: action}) and self._fill(spare[1:], [*cards, action.card]):
                return True
            line.actions, line.positions = actions, positions
        return False

    def _fillers(self, index: int) -> Iterator[Action]:
        step, pared = self.line.steps[index], self.line.actions[index]
        position, hero = self.line.positions[index], self.hero
        if self.entries[index] != ANY or pared != WAIT:
            yield from [pared] * (self.entries[index] == ANY)
            yield step.action
            if self.entries[index] == ANY and not position.rules.free_stones:
                yield self._aside(position, step.action.card, pared.parts)
            return
        hand = position.player(hero).hand
        forfeited = step.before.player(hero).forfeited
        for other in () if forfeited else step.before.players:
            if other.entry() == WAIT and dragon(other.colour) in hand:
                yield Action(dragon(other.colour))
        for card in (card for card in FILLERS if card in hand):
            if turns.is_cancelled(step.before, hero, card):
                yield Action(card, outcome="cancelled")
                continue
            if card == step.action.card and card not in ("remove", "plank1", "plank2"):
                yield step.action
            if card in PAWN_CARDS:
                here = position.player(hero).pawn
                for action, after in effects.card_outcomes(position, hero, card):
                    yield from [action] * (after.player(hero).pawn == here)
            elif not position.rules.free_stones:
                yield self._aside(position, card)
        yield step.action

    def _aside(self, position: Position, card: str, given: Sequence[Part] = ()) -> Action:
        """A building card, of which the parts not given keep away from the line's own pieces."""
        parts = []
        for k in range(part_count(card)):
            choices = given[k:] or effects.part_choices(position, self.hero, card)
            parts.append(min(choices, key=lambda part: len(self.used & _names(part))))
            position = effects.after_part(position, self.hero, card, parts[-1])
        return Action(card, tuple(parts))


def _names(part: Part) -> set[Part]:
    return {part.plank, *part.span} if isinstance(part, Laid) else {_piece(part)}


def _settled_from(question: Question, steps: Sequence[Step], kept: int) -> int:
    """The first step of the turn from which the opponents have nothing left to choose."""
    choices = opponents_choices(question.position, question.hero, steps)
    if question.goal.help or not choices:
        return 0
    later = range(max(choices[-1] + 1, kept), len(steps))
    starts = (k for k in later if steps[k].before.slot == 1 and not steps[k].before.resolved)
    return next(starts, len(steps))


def marked(steps: Sequence[Step], hero: str, goal: Goal, among: Sequence[int]) -> tuple[Step, ...]:
    """The same line, with those of these steps that it can do without marked as harmless."""
    idle = _Line(steps, hero, goal).omit(among)
    return tuple(replace(s, harmless=True) if k in idle else s for k, s in enumerate(steps))


def tidied(question: Question, steps: Sequence[Step], kept: int = 0) -> tuple[Step, ...]:
    """A line of the same length with its harmless cards marked, and natural ones for them.

    Turns in which an opponent has a choice stay as they are: a card that does nothing against this
    defence may be there for another. In such a line the first `kept` steps stay too.
    """
    hero, goal, start = question.hero, question.goal, _settled_from(question, steps, kept)
    if start == len(steps):
        return tuple(steps)
    line = _Line(steps, hero, goal, start)
    line.pare()
    idle = [start + k for k in line.own if line.actions[k] == WAIT]
    if line.actions != [step.action for step in line.steps]:
        steps = _padded(question, steps, start, line)
    clock, position = clocks(steps), question.position
    spare = [k - start for k in idle if not position.player(hero).entry(clock[k] - 1).names_card]
    line = _Line(steps, hero, goal, start)
    harmless = line.omit(spare)
    for colour in (c for c in position.colours if goal.help and c != hero):
        played = (k for k, s in enumerate(steps) if s.colour == colour and s.action != WAIT)
        entry = position.player(colour).entry
        harmless |= line.omit([k for k in played if entry(clock[k] - 1) == ANY])
    return (*steps[:start], *(replace(s, harmless=k in harmless) for k, s in enumerate(line.steps)))


def _padded(question: Question, steps: Sequence[Step], start: int, line: _Line) -> Sequence[Step]:
    """The pared line with natural cards in its spare slots, if that is less work than `steps`."""
    hero, goal, ahead = question.hero, question.goal, clocks(steps)[start] - 1
    player, position = question.position.player(hero), steps[start].before
    position = position.with_program(hero, player.program[ahead:])
    slots = range(ahead + position.has_resolved(hero), question.horizon + position.rules.slots)
    entries = [entry if entry.names_card else ANY for entry in map(player.entry, slots)]
    if not _Padding(line, entries).pad() or work(line.actions) >= work(
        s.action for s in line.steps
    ):
        return steps
    again = [*steps[:start], *_played(position, line)]
    # Unless the line is a shortest one, the goal may now be met sooner.
    ends = range(len(again) if goal.is_win else start + 1, len(again) + 1)
    met = [is_met_after(goal, question.position, hero, again[:end]) for end in ends]
    if not met[-1]:
        raise AssertionError("the tidied line doesn't meet its goal")
    return steps if any(met[:-1]) else again


def _played(position: Position, line: _Line) -> list[Step]:
    """The reference's steps, with each slot's dragons shown before its first card resolves."""
    steps = []
    for slot in line.slots:
        for k in slot:
            if is_dragon(line.actions[k].card):
                position = position.with_entry(line.steps[k].colour, 0, line.actions[k])
        for k in slot:
            steps.append(turns.resolve(position, line.actions[k]))
            position = steps[-1].after
    return steps
