"""Play on the reference, with the kernel to say which way the win lies."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import count, islice
from typing import TypeVar

from rdsolve.engines.common.engine import ALL_LINES, PROGRAM, STRATEGY, TRIES, Wanted
from rdsolve.engines.common.tables import tables_of
from rdsolve.engines.duel.codes import NOTHING
from rdsolve.engines.duel.kernel import Kernel
from rdsolve.engines.duel.likely_moves import Move, likely_moves, moves
from rdsolve.engines.solo import SoloEngine
from rdsolve.errors import LimitError
from rdsolve.model.actions import WAIT, Action
from rdsolve.model.cards import card_names
from rdsolve.questions.budget import Budget
from rdsolve.questions.declarations import COMMON_RULES, OTHER_READINGS, Declaration, names
from rdsolve.questions.duel import Moment
from rdsolve.questions.question import Question
from rdsolve.rules import movement
from rdsolve.rules.turns import Step

DECLARATION = Declaration(
    "the search",
    rules=COMMON_RULES | OTHER_READINGS,
    goals=names("win pawns fell stones planks winner survive help"),
    duels=True,
    extras=frozenset({ALL_LINES, TRIES, PROGRAM, STRATEGY}),
)
FIRST_ALLOWANCE, GROWTH = 20_000, 3
EASY = FIRST_ALLOWANCE * GROWTH**2
"""A win is hard if its length takes more nodes than this in all, or a hasty search."""

_Option = TypeVar("_Option")


def allowances() -> Iterator[int]:
    """Ever more nodes. A search that is cut short keeps most of its work for the next."""
    return (FIRST_ALLOWANCE * GROWTH**k for k in count())


def first_of(
    options: Callable[[int], Iterable[_Option]], holds: Callable[[_Option, int], bool | None]
) -> _Option:
    """An option that holds, of which there must be one. A hard one doesn't hold up the rest.

    Both functions take a number of nodes, and `holds` gives None if those don't settle it.
    """
    for nodes in allowances():
        unsettled = 0
        for option in options(nodes):
            if verdict := holds(option, nodes):
                return option
            unsettled += verdict is None
            if unsettled * FIRST_ALLOWANCE > 8 * nodes:
                break
        if not unsettled:
            break
    raise AssertionError("the reference finds no move where the kernel has one")


class Oracle:
    """Every `limit` is a clock: the last slot in which the hero may meet its goal."""

    def __init__(self, opening: Moment, horizon: int, budget: Budget) -> None:
        DECLARATION.require(Question(opening.position, opening.hero, horizon, opening.goal))
        raise_recursion_limit(horizon, len(opening.position.players))
        self.opening, self.horizon, self.budget = opening, horizon, budget
        self._won_hastily: set[int] = set()
        self._spent: Counter[int] = Counter()
        self._keys: dict[int, tuple[str, ...]] = {}

    @cached_property
    def _kernel(self) -> Kernel:
        """Made at the first question, since a large board's tables may hit a limit."""
        tables_of(self.opening.position.board, self.budget)
        return Kernel(self.opening, self.horizon, self.budget)

    def wins_within(
        self, moment: Moment, limit: int, nodes: int, hasty: bool = False
    ) -> bool | None:
        """None if so many nodes don't settle it. With `hasty`, only a yes is proven."""
        if moment.is_over:
            return moment.met and moment.clock <= limit
        before = self.budget.nodes
        verdict = self._kernel.wins(moment, limit, nodes, hasty)
        if verdict is None and not (hasty or moment.goal.help or moment.goal.survive):
            hasty = True
            verdict = self._kernel.wins(moment, limit, nodes // 2, hasty) or None
        if hasty and verdict:
            self._won_hastily.add(limit)
        self._spent[limit] += self.budget.nodes - before
        return verdict

    def _follows_in_haste(self, limit: int, nodes: int) -> bool:
        """A win that was found in haste is followed so, until that proves hard."""
        return limit in self._won_hastily and nodes <= EASY

    def _keeps_win(self, moment: Moment, limit: int, nodes: int) -> bool | None:
        """For one of the hero's options."""
        if self._follows_in_haste(limit, nodes):
            return self.wins_within(moment, limit, nodes, hasty=True) or None
        return self.wins_within(moment, limit, nodes)

    def wins(self, moment: Moment, limit: int) -> bool:
        verdicts = (self.wins_within(moment, limit, nodes) for nodes in allowances())
        return next(verdict for verdict in verdicts if verdict is not None)

    def quickest(self, moment: Moment, limit: int) -> int | None:
        """The first slot by which the hero can force a win, if there is one up to `limit`."""
        return next((n for n in range(moment.clock, limit + 1) if self.wins(moment, n)), None)

    def bar(self, colour: str, clock: int, card: str | None) -> None:
        """Keep an opponent from putting this card in one `?` slot. None lifts the bar."""
        colours = self.opening.position.colours
        number = NOTHING if card is None else card_names(colours).index(card)
        self._kernel.bar(clock - 1, colours.index(colour), number)
        self._keys.clear()

    def programs(self, moment: Moment, limit: int) -> Iterator[tuple[str, ...]]:
        """The programs for this turn that force a win in time, each cut off where it has won."""

        def extend(partial: Moment, cards: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
            slots = moment.ahead[len(cards) :]
            if not slots or self._ends_before(partial, slots[0], limit):
                yield cards
                return
            for card in _cards_in_order(partial, slots[0]):
                if self.wins(later := partial.with_card(slots[0], card), limit):
                    yield from extend(later, (*cards, card))

        if self.wins(moment, limit):
            yield from extend(moment, ())

    def _ends_before(self, moment: Moment, ahead: int, limit: int) -> bool:
        """Whether the hero, who wins by `limit`, needs no card that many slots ahead."""
        clock = moment.clock + ahead
        return clock > limit or not moment.cards_for(ahead) or self.wins(moment, clock - 1)

    def program(self, moment: Moment, limit: int) -> tuple[str, ...]:
        """One program for this turn that forces a win by `limit`, as there must be."""
        slots = moment.ahead[: limit - moment.clock + 1 - moment.ahead.start]
        # Such a win was hard to find, and may have few programs.
        hard = limit in self._won_hastily or self._spent[limit] > EASY
        likely = self._last_program(moment, slots) if hard else {}
        if likely and self._keeps_win(moment.commit([*likely.values()]), limit, FIRST_ALLOWANCE):
            return tuple(likely.values())
        cards: list[str] = []
        for ahead in slots:
            options = [(c, moment.with_card(ahead, c)) for c in _cards_in_order(moment, ahead)]
            if not options:
                break
            options.sort(key=lambda option: option[0] != likely.get(ahead))
            card, moment = first_of(
                lambda _, options=options: options,  # type: ignore[misc]
                lambda option, nodes: self._keeps_win(option[1], limit, nodes),
            )
            cards.append(card)
        return tuple(cards)

    def _last_program(self, moment: Moment, slots: range) -> dict[int, str]:
        """The cards that last won in these slots. One that was passed gets a card that is spare."""
        names = card_names(moment.position.colours)
        won = [names[self._kernel.last_card(moment.clock - 1 + ahead)] for ahead in slots]
        program: dict[int, str] = {}
        for ahead in slots:
            if not (cards := moment.cards_for(ahead)):
                break
            likely, *later = won[len(program) :]
            program[ahead] = min(cards, key=lambda card: (card in later, card != likely))
            moment = moment.with_card(ahead, program[ahead])
        return program

    def harmless(self, program: Sequence[str], slots: Iterable[int], limit: int) -> set[int]:
        """Of these slots of the first turn, some in which the hero need do nothing."""
        moment = self.opening.commit(program)
        for clock in slots:
            if self.wins_within(later := moment.passing(clock - 1), limit, FIRST_ALLOWANCE):
                moment = later
        return set(moment.passes)

    def winning_move(self, moment: Moment, limit: int) -> Move:
        """A move that is made for the hero, and keeps a win by `limit`."""
        if moment.stage == "commit":
            # By the time that a line is proven shortest, the kernel may have forgotten its proof.
            keys = self._keys if moment is self.opening else {}
            if limit not in keys:
                keys[limit] = self.program(moment, limit)
            return None, moment.commit(keys[limit])
        return first_of(
            lambda nodes: self.likely_moves(moment, limit, nodes),
            lambda move, nodes: self._keeps_win(move[1], limit, nodes),
        )

    def defending_move(self, moment: Moment, limit: int) -> Move:
        """An opponent's move that leaves no win by `limit`, as one must."""

        def defends(move: Move, nodes: int) -> bool | None:
            verdict = self.wins_within(move[1], limit, nodes)
            return None if verdict is None else not verdict

        return first_of(lambda nodes: self.likely_moves(moment, limit, nodes), defends)

    def likely_moves(
        self, moment: Moment, limit: int, nodes: int = FIRST_ALLOWANCE
    ) -> Iterator[Move]:
        """Every move, and first those that are like the kernel's own choice."""

        def hint() -> tuple[list[tuple[int, int]], set[int]]:
            # The exact search knows a hasty win from the cache, but not the choices that made it.
            hasty = moment.for_hero and self._follows_in_haste(limit, nodes)
            hasty = hasty or self._kernel.wins(moment, limit, nodes) is None
            return self._kernel.hint(moment, limit, nodes, hasty)

        return likely_moves(moment, self._kernel.script, hint)

    def _some_defence(self, moment: Moment, limit: int) -> Move:
        """A move that seems to leave no win by `limit`, or else any."""
        likely = list(islice(self.likely_moves(moment, limit), 4))
        seeming = (m for m in likely if not self.wins_within(m[1], limit, FIRST_ALLOWANCE, True))
        return next(seeming, likely[0])

    def ending(self, moment: Moment, limit: int) -> tuple[Action, ...]:
        """The hero's quickest win, if one is forced by `limit` and no opponent will act again."""
        position, hero = moment.position, moment.hero
        entries = position.player(hero).program[moment.ahead.start :]
        slots = moment.ahead.start + entries.index(WAIT) if WAIT in entries else limit
        question = Question(position, hero, min(limit - moment.clock + 1, slots), moment.goal)
        if not SoloEngine.declaration.supports(question):
            return ()
        found = SoloEngine(question, self.budget.child()).solve(Wanted())
        if found.status == "none":
            raise AssertionError("the two kernels disagree on an ending")
        if found.status != "shortest":
            self.budget.poll()
            raise LimitError(found.reason)
        return found.actions

    def best_moves(self, moment: Moment, length: int) -> Iterator[Move]:
        """The moves of best play, where the forced win ends in slot `length` and no sooner."""
        if moment.stage == "commit":
            yield from ((None, moment.commit(cards)) for cards in self.programs(moment, length))
            return
        for step, later in moves(moment):
            if self.wins(later, length) if moment.for_hero else not self.wins(later, length - 1):
                yield step, later

    def line(self, length: int, shortest: bool = True) -> tuple[tuple[str, ...], tuple[Step, ...]]:
        """The cards to commit now, and the reference's steps, for a win by slot `length`.

        If that is the `shortest` win, the defence is one of the longest.
        """
        moment, steps, program = self.opening, [], None
        actions: tuple[Action, ...] = ()
        while not moment.is_over:
            actions = actions or self.ending(moment, length)
            if actions:
                (step, later), actions = follow(moment, actions)
            elif moment.for_hero:
                step, later = self.winning_move(moment, length)
            else:
                defend = self.defending_move if shortest else self._some_defence
                step, later = defend(moment, length - 1)
            if program is None:
                committed = later if moment.stage == "commit" else moment
                player, slots = committed.position.player(moment.hero), moment.ahead
                entries = (player.entry(ahead) for ahead in slots if ahead < length)
                program = tuple(entry.card for entry in entries if entry.names_card)
            moment = later
            steps += [step] if step else []
        if not moment.met or moment.clock > length or (shortest and moment.clock < length):
            raise AssertionError(f"the reference finds no win in slot {length}")
        return program or (), tuple(steps)

    def is_best_line(self, actions: Sequence[Action], length: int) -> bool:
        """Whether the hero's actions are those of some line of best play."""
        skipped = self.opening.position.has_resolved(self.opening.hero)
        seen = set()

        def follows(moment: Moment) -> bool:
            if moment.is_over or moment in seen:
                # If an opponent's card meets the goal, the hero's last one may be given or not.
                counts = done(moment), length - skipped
                return moment.met and moment.clock == length and len(actions) in counts
            seen.add(moment)
            rest = actions[done(moment) :]
            if moment.stage == "commit":
                for ahead, action in zip(moment.ahead, rest, strict=False):
                    if action.card not in moment.cards_for(ahead):
                        return False
                    moment = moment.with_card(ahead, action.card)
                if moment.stage == "commit" and self.wins(moment, length):
                    return any(follows(later) for _, later in self.best_moves(moment, length))
            elif moment.stage == "choose" and moment.position.next == moment.hero:
                if not rest or (played := moment.attempt(rest[0])) is None:
                    return False
                moment = played
            else:
                return any(follows(later) for _, later in self.best_moves(moment, length))
            return self.wins(moment, length) and follows(moment)

        def done(moment: Moment) -> int:
            """How many actions the hero has taken. A clock stops with the goal met."""
            whole_slot = moment.is_over and not moment.position.resolved
            return max(moment.clock - 1 - skipped + (whole_slot or moment.ahead.start), 0)

        return follows(self.opening)


def raise_recursion_limit(horizon: int, players: int) -> None:
    """Uncompiled, the kernel takes several Python frames for each card."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000 + horizon * (28 * players + 45)))


def _cards_in_order(moment: Moment, ahead: int) -> list[str]:
    """One step from the goal, a program that tries at once punishes a weak defence sooner."""
    position, hero = moment.position, moment.hero
    near = position.board.goals[hero] in movement.steps(position, hero)
    return sorted(moment.cards_for(ahead), key=lambda card: not (near and card.startswith("move")))


def follow(moment: Moment, actions: tuple[Action, ...]) -> tuple[Move, tuple[Action, ...]]:
    """The next move of an ending, and those of the hero's actions that are left."""
    if moment.stage == "commit":
        return (None, moment.commit([a.card for a in actions[: len(moment.ahead)]])), actions
    if moment.position.next == moment.hero:
        return moment.play(actions[0]), actions[1:]
    return next(moves(moment)), actions
