"""A question: a position, a hero, a goal and a horizon, validated and classified once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import filterfalse
from typing import NamedTuple

from rdsolve.errors import IllegalPositionError, InputError
from rdsolve.model.actions import ANY, WAIT, Action
from rdsolve.model.cards import dragon, is_dragon
from rdsolve.model.position import Position
from rdsolve.questions.answers import DEFAULT_TURNS, MAX_SLOTS
from rdsolve.questions.goals import WIN, Goal, Posed
from rdsolve.rules import legality, messages, programs, turns


class Slot(NamedTuple):
    """One slot in which the hero acts.

    `entry` is the hero's written entry, or `?`. `cards` are those that may go here: the entry's
    card, or else the hand less the cards played or written elsewhere in this turn. `dragons` is
    how many more dragons the open slots of this turn may hold between them.
    """

    turn: int
    cancelled: bool
    entry: Action
    cards: tuple[str, ...]
    dragons: int


class Activity(NamedTuple):
    """An opponent's entry that is neither `wait` nor a dragon, that many slots ahead."""

    ahead: int
    colour: str
    entry: Action


@dataclass(frozen=True)
class Question:
    """Can the hero meet its goal within `horizon` slots, and how soon?

    `of` and `ask` validate one. The constructor is for a position that is known to be legal.
    """

    position: Position
    hero: str
    horizon: int
    goal: Goal = WIN

    @classmethod
    def of(cls, puzzle: Posed, max_turns: int = DEFAULT_TURNS) -> "Question":
        return cls.ask(puzzle.position, puzzle.hero, max_turns, puzzle.goal)

    @classmethod
    def ask(
        cls, position: Position, hero: str, max_turns: int = DEFAULT_TURNS, goal: Goal = WIN
    ) -> "Question":
        for colour in (hero, *dict(goal.pawns), *goal.fell, goal.winner or hero):
            if colour not in position.colours:
                players = ", ".join(position.colours)
                raise InputError(f"{colour} is not in the game; the players are {players}")
        if not 1 <= max_turns <= MAX_SLOTS // position.rules.slots:
            raise InputError(
                f"the horizon must be from 1 to {MAX_SLOTS // position.rules.slots} turns "
                f"({MAX_SLOTS} slots), not {max_turns}"
            )
        legality.require_legal(position)
        if WAIT in position.player(hero).program[position.has_resolved(hero) :]:
            fix = 'write "?" to leave a slot to the solver'
            raise InputError(f"players.{hero}.program: the hero can't wait; {fix}")
        return cls(position, hero, position.slots_within(max_turns))._with_goal(goal)

    def _with_goal(self, goal: Goal) -> "Question":
        """The goal is put in its plainest form, for which the most engines have declared."""
        if goal.survive and goal != Goal(survive=goal.survive):
            raise InputError("goal.survive: stands alone; take out the goal's other keys")
        if goal.survive and goal.survive > self.horizon:
            raise InputError(
                f"goal.survive: {goal.survive} slots go past the horizon, which has "
                f"{self.horizon}; allow {self.position.turns_spanned(goal.survive)} turns with "
                "--max-turns, or with max_turns under [expect]"
            )
        if goal.winner == self.hero and replace(goal, winner=None).is_win:
            goal = replace(goal, winner=None)
        if goal.help and self.activity is None:
            goal = replace(goal, help=False)
        return self if goal is self.goal else replace(self, goal=goal)

    def within(self, slots: int) -> "Question":
        return replace(self, horizon=slots)

    def with_program(self, program: Sequence[Action]) -> "Question":
        """Whether these entries of the hero's meet the goal by the last of them.

        To `survive` for longer than they last, the hero goes on as it likes.
        """
        from rdsolve.questions.duel import with_program

        if not program or WAIT in program:
            raise InputError("a program is a card or ? for each slot, as in plank1,move2")
        if not self.position.rules.move2_may_stay and any(e.outcome == "stays" for e in program):
            raise InputError(messages.may_not_stay().message)
        position = with_program(self.position, self.hero, program)
        if broken := list(programs.program_violations(position, self.hero)):
            raise IllegalPositionError("the program", broken)
        slots = len(position.player(self.hero).program)
        Question.ask(position, self.hero, position.turns_spanned(slots))
        return replace(self, position=position, horizon=max(slots, self.goal.survive or 0))

    @property
    def max_turns(self) -> int:
        return max(self.position.turns_spanned(self.horizon), 1)

    @property
    def waited(self) -> int:
        """1 if the hero has resolved in this slot, the rest of which counts towards a length."""
        return int(self.position.has_resolved(self.hero))

    def length_of(self, actions: Sequence[Action]) -> int:
        """To `survive` the rest of a slot in which the hero has resolved takes no action."""
        takes_time = actions or (self.goal.survive and not self.position.winner)
        return len(actions) + self.waited if takes_time else 0

    @cached_property
    def activity(self) -> Activity | None:
        """The first time that an opponent acts, within the horizon or beyond it."""
        first = None
        for player in self.position.players:
            # Past the present slot and the program, one slot is like the next.
            entries = () if player.colour == self.hero else (*player.program, *[player.then] * 2)
            spent = self.position.has_resolved(player.colour)
            for ahead in range(spent, min(len(entries), first.ahead) if first else len(entries)):
                if entries[ahead].card != WAIT.card and not is_dragon(entries[ahead].card):
                    first = Activity(ahead, player.colour, entries[ahead])
                    break
        return first

    @property
    def quiet_slots(self) -> int:
        """How many slots of the horizon pass before an opponent acts."""
        return min(self.activity.ahead, self.horizon) if self.activity else self.horizon

    @property
    def is_duel(self) -> bool:
        """Whether an opponent acts within the horizon. If not, only the hero moves a piece."""
        return self.quiet_slots < self.horizon

    @cached_property
    def slots(self) -> list[Slot]:
        """The slots in which the hero has yet to act, to the end of the horizon's last turn."""
        return list(self.each_slot())

    def each_slot(self) -> Iterator[Slot]:
        position, hero = self.position, self.hero
        player = position.player(hero)
        written = programs.cards_by_turn(position, hero)
        card = dragon(hero)
        hit = {k for p in position.players for k, e in enumerate(p.program) if e.card == card}
        start = int(position.has_resolved(hero))
        for turn in range(self.max_turns):
            taken = written[turn] if turn < len(written) else []
            dragons = position.rules.dragons_per_turn - sum(map(is_dragon, taken))
            unused = [card for card in player.hand if card not in taken]
            free = tuple(unused if dragons > 0 else filterfalse(is_dragon, unused))
            plain, end = Slot(turn, False, ANY, free, dragons), position.slots_within(turn + 1)
            for ahead in range(start, end):
                slot = plain
                if ahead in hit or ahead < len(player.program):
                    entry = player.entry(ahead)
                    entry, cards = (entry, (entry.card,)) if entry.names_card else (ANY, free)
                    cancelled = ahead in hit and bool(turns.dragons_on(position, hero, ahead))
                    slot = Slot(turn, cancelled, entry, cards, dragons)
                yield slot
            start = end
