"""Of the lines of best play, one with the least work for the hero, and for any who help it.

It is a branch and bound on the reference, with the kernel to say which moves are best play. The
work lies mostly in the cards, so all of those are tried from the start, and of each card's choices
only one at first, and then ever more.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from rdsolve.engines.duel.likely_moves import Move
from rdsolve.engines.duel.oracle import Oracle, follow
from rdsolve.engines.solo import SoloEngine
from rdsolve.engines.solo.least_work import NODES as SOLO_NODES, LeastWork as SoloLeastWork
from rdsolve.errors import LimitError
from rdsolve.model.actions import ANY, Action
from rdsolve.model.cards import PAWN_CARDS, is_dragon
from rdsolve.questions.duel import Moment, clocks
from rdsolve.questions.question import Question
from rdsolve.questions.work import WASTED, card_work, work
from rdsolve.rules import effects, programs, turns
from rdsolve.rules.turns import Step

NODES, WORK, NODES_PER_MOVE = 40_000, 60_000, 2_000
MOVE_WORK, ENDING_WORK, SOLO_NODE_WORK = 300, 5_000, 10
GROWTH = 4


class LeastWork:
    """`best` is the best line so far, which starts as any line of best play.

    `effort` multiplies every allowance. `partial` says that the present round has left a move out.
    """

    def __init__(self, oracle: Oracle, line: Sequence[Step], effort: int = 1) -> None:
        self.oracle, self.opening, self.budget = oracle, oracle.opening, oracle.budget
        self.best, self.length, self.effort = tuple(line), clocks(line)[-1], effort
        opening = oracle.opening
        self.workers = opening.position.colours if opening.goal.help else (opening.hero,)
        self.least = self.work(line)
        self.width, self.partial = 1, True
        self.seen: dict[Moment, int] = {}

    def settle(self) -> bool:
        """Whether `best` is proven to have the least work, within the allowance."""
        allowance = self.budget.capped("", nodes=NODES * self.effort, work=WORK * self.effort)
        with suppress(LimitError), allowance:
            self.mend_ending()
            while self.partial:
                self.partial, self.seen = False, {}
                self.search(self.opening, ())
                self.width *= GROWTH
            return True
        return False

    def work(self, steps: Sequence[Step]) -> int:
        return work(step.action for step in steps if step.colour in self.workers)

    def mend_ending(self) -> None:
        """The turns in which no opponent acts are the cheapest to improve, so they come first."""
        line, opening = self.best, self.opening
        for k, (clock, step) in enumerate(zip(clocks(line), line, strict=True), 1):
            if step.ends_turn and k < len(line):
                moment = opening._replace(position=step.after, clock=clock + 1)
                actions = tuple(later.action for later in line[k:] if later.colour == opening.hero)
                if SoloEngine.declaration.supports(self.rest(moment)):
                    self.end(moment, line[:k], actions)
                    return

    def rest(self, moment: Moment) -> Question:
        return Question(moment.position, moment.hero, self.length - moment.clock + 1, moment.goal)

    def end(self, moment: Moment, steps: tuple[Step, ...], actions: tuple[Action, ...]) -> None:
        """Play on with the best line that is as short as these actions, where no opponent acts."""
        share = self.budget.child(nodes=SOLO_NODES * self.effort)
        search = SoloLeastWork(self.rest(moment), actions, share)
        self.partial |= not search.settle()
        actions = search.best
        while not moment.is_over:
            (step, moment), actions = follow(moment, actions)
            steps += (step,) if step else ()
        self.search(moment, steps)
        self.budget.spend(ENDING_WORK + SOLO_NODE_WORK * share.nodes)

    def search(self, moment: Moment, steps: tuple[Step, ...]) -> None:
        spent = self.work(steps)
        if moment.is_over:
            if not moment.met or moment.clock != self.length:
                raise AssertionError(f"the reference finds no win in slot {self.length}")
            if spent < self.least:
                self.best, self.least = steps, spent
        elif spent < self.seen.get(moment, self.least):
            self.seen[moment] = spent
            if moment.stage == "commit" and (actions := self.oracle.ending(moment, self.length)):
                self.end(moment, steps, actions)
                return
            options = self.programs(moment, spent) if moment.stage == "commit" else None
            for step, later in options or self.best_moves(moment, spent):
                self.search(later, (*steps, step) if step else steps)

    def programs(self, moment: Moment, spent: int) -> Iterator[Move]:
        hero, last = moment.hero, self.length - moment.clock
        entry = moment.position.player(hero).entry
        ahead = next((k for k in moment.ahead if k <= last and entry(k) == ANY), None)
        if ahead is None or not (cards := moment.cards_for(ahead)):
            yield None, moment.commit(())
            return
        for card in sorted(cards, key=lambda card: _likely_work(moment, hero, card)):
            later = moment.with_card(ahead, card)
            if spent + self.bound(later) < self.least and self.is_best(later, True):
                yield from self.programs(later, spent)

    def best_moves(self, moment: Moment, spent: int) -> Iterator[Move]:
        """The first few that could still lead to less work."""
        options = self.oracle.likely_moves(moment, self.length - (not moment.for_hero))
        helps = moment.stage == "reveal" and moment.goal.help
        if moment.stage == "reveal":
            colour = str(moment.chooser)
            cards = sorted(moment.reveals(), key=lambda each: _likely_work(moment, colour, each[0]))
            options = iter([(None, later) for _, later in cards])
        left = self.width
        for step, later in islice(options, 12 * self.width):
            if not (left or helps):
                break
            self.budget.spend(MOVE_WORK)
            if spent + self.work([step] if step else []) + self.bound(later) >= self.least:
                continue
            if not (step is None or moment.has_choice) or self.is_best(later, moment.for_hero):
                left -= 1
                yield step, later
                if spent + self.bound(moment) >= self.least:
                    return
        else:
            if next(options, None) is None:
                return
        self.partial = True

    def is_best(self, later: Moment, for_hero: bool) -> bool:
        """Whether a move keeps the hero's win, or else keeps it from coming any sooner."""
        self.budget.spend(MOVE_WORK)
        nodes = NODES_PER_MOVE * self.width
        verdict = self.oracle.wins_within(later, self.length - (not for_hero), nodes)
        self.partial |= verdict is None
        return verdict == for_hero

    def bound(self, moment: Moment) -> int:
        """The least work of the cards to come. Another's card may end the last slot before one."""
        if moment.is_over:
            return 0
        position, total = moment.position, 0
        for colour in self.workers:
            player = position.player(colour)
            is_last = colour == moment.hero and moment.goal.is_win
            cards = None  # This turn's are looked up only if it has an open slot.
            for ahead in range(position.has_resolved(colour), self.length - moment.clock + is_last):
                if ahead and (position.slot - 1 + ahead) % position.rules.slots == 0:
                    cards = sorted(map(card_work, player.hand), reverse=True)
                if (entry := player.entry(ahead)) == ANY:
                    if cards is None:
                        unused = programs.unused_cards(position, colour)
                        cards = sorted(map(card_work, unused), reverse=True)
                    total += cards.pop() if cards else 0
                elif entry.names_card:
                    total += _sure_work(moment, colour, ahead)
        return total


def _sure_work(moment: Moment, colour: str, ahead: int) -> int:
    """A dragon that is still to come may be lost with the rest of its player's turn."""
    position = moment.position
    card = position.player(colour).entry(ahead).card
    is_safe = is_dragon(card) or position.rules.remove_loses_turn
    return WASTED if not is_safe and turns.dragons_on(position, colour, ahead) else card_work(card)


def _likely_work(moment: Moment, colour: str, card: str) -> int:
    """For the order of cards alone: as if the pawns stayed where they are."""
    if card in PAWN_CARDS:
        return work(islice(effects.card_actions(moment.position, colour, card), 1))
    return WASTED if is_dragon(card) and colour != moment.hero else card_work(card)
