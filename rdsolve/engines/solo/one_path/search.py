"""Can the cards build and walk one given path in time? A search of path states.

`CardBound` only counts. This search knows the order of things: which plank goes where, what the
reserve can hold, that a pawn stands on the plank it would like to reuse, and that every slot needs
a card. It is still generous: whatever a real line does, some move here does at least as well. So a
path that fails here is the path of no winning line.

Most paths are settled depth first in a few states. The rest are searched best first, which mostly
meets a state before those that it dominates: see `Dominance`.
"""

from rdsolve.engines.common.cards import PLANK2
from rdsolve.engines.common.memo import Memo
from rdsolve.engines.solo.card_bound import CardBound
from rdsolve.engines.solo.codes import COUNTED, IN, NO_CARD, SIZED, WALKING
from rdsolve.engines.solo.dominance import Dominance
from rdsolve.engines.solo.one_path.card_moves import CardMoves
from rdsolve.engines.solo.one_path.facts import PathFacts
from rdsolve.engines.solo.one_path.frontier import Frontier
from rdsolve.engines.solo.one_path.opening import Opening
from rdsolve.engines.solo.one_path.projection import Projection
from rdsolve.engines.solo.one_path.work import Work
from rdsolve.engines.solo.state import SoloState
from rdsolve.engines.solo.task import Task
from rdsolve.questions.budget import Budget, MemoryLimitError

CARDS_SHIFT = 35
# How many states a depth-first search may visit before it gives up and passes: from the start, and
# with less detail from a state of the best-first search.
FIRST_ALLOWANCE, NESTED_ALLOWANCE, ENDLESS = 100, 30, 1 << 30
# Those looks with less detail may spare most of a search, or nearly none. So they are made only
# while it has credit: it earns 1 for each state of its own, and more for each that a look refutes.
FIRST_CREDIT, REFUTATION_CREDIT, STATE_COST = 10_000, 20, 4
# A best-first search that is cut short loses its work. So it may go on for this many times the
# nodes that the budget has left, and reports the rest of them when it ends.
OVERRUN = 4
# On a longer path each plank is laid many times, and its domains come to outnumber its sizes.
DOMAIN_LEGS = 12
# An easy question is settled sooner without the eager search, so that waits for so many states.
EAGER_AFTER = 20_000
NAME_BYTES, NAMES_A_START = 56, 3


def most_entries(megabytes: float, entry_bytes: int) -> int:
    """Three quarters of the largest table that fits. Its capacity is a power of two."""
    fitting = int(megabytes * 2**20) // entry_bytes
    return 3 << min(fitting.bit_length(), 40) >> 3


class PathSearch(CardMoves):
    """`level` is the first state's. `queued` is that of the states for the `frontier`, or -1.

    Unless `patience` is 0, a search fails once it has taken that many states, and says that it
    `gave_up`. `starts` has the patience that each such start has used up, or ENDLESS for a hard one
    that is lost. It outlives the verdicts, or a question that fills their table would search the
    same paths again whenever it is resumed.
    """

    def __init__(
        self, task: Task, state: SoloState, facts: PathFacts, card_bound: CardBound, budget: Budget
    ) -> None:
        super().__init__(task, state, facts, budget)
        self.projection = Projection(self.now, "remove" in task.hand)
        self.opening = Opening(task, state, budget)
        self.work = Work(self.now, card_bound, self.opening)
        self.budget = budget
        self.verdicts = Dominance(task, self.now.key_width, budget)
        # The verdicts' table is to stay within half the memory, and the names' within an eighth.
        self.most_verdicts = most_entries(budget.memory_mb / 2, 8 * self.now.key_width + 48)
        self.most_names = most_entries(budget.memory_mb / 8, NAME_BYTES)
        self.frontier = Frontier(self.now, self.verdicts, task.horizon, budget)
        self.first_allowance = self.allowance = FIRST_ALLOWANCE
        self.starts = Memo(self.now.key_width + 3, budget)
        self.patience = self.first_node = 0
        self.gave_up = False
        self.queued = -1
        self.use_dominance = self.use_locations = self.use_plank_count = self.use_opening = True
        self.domain_legs = DOMAIN_LEGS
        self.eager_after = EAGER_AFTER
        self.nodes = self.unreported = self.level = self.known = self.credit = 0

    def make_room(self) -> None:
        """Between paths. Verdicts and names only save time, and no verdict may outlive its name."""
        crowded = self.facts.names.count + NAMES_A_START * self.starts.count > self.most_names
        if crowded or self.verdicts.memo.count > self.most_verdicts:
            self.verdicts.clear()
        if crowded:
            self.facts.names.clear()
            self.starts.clear()

    def succeeds(self, deadline: int, falls: bool, scarce: bool, patience: int) -> bool:
        """Search the path from the present state. If it needs their memory, older verdicts go."""
        self.deadline = deadline
        self.patience = patience
        older = self.verdicts.memo.count
        try:
            return self.wins_in_each_view(falls, scarce)
        except MemoryLimitError:
            if not older:
                raise
        self.verdicts.clear()
        return self.wins_in_each_view(falls, scarce)

    def wins_in_each_view(self, falls: bool, scarce: bool) -> bool:
        self.first_node = self.nodes
        self.frontier.clear(False)  # The budget may have cut the last search short.
        self.queued = -1
        if self.facts.short:
            self.now.pattern.set()
        if not (self.use_locations and self.now.layout.applies()):
            if self.facts.refined:  # Such facts hold only for a located pawn.
                return True
            self.start(falls, scarce)
            return self.wins_from_start()
        # Most paths fail the count or a low level, which spares setting up the layout.
        if not (self.facts.refined or self.wins_by_count(falls)):
            return False
        self.now.layout.set()
        self.start(falls, True)
        self.projection.locate_pawn()
        if not self.wins_from_start():
            return False
        # A stone that stays could take a plank which a real line loses, once that stone has gone.
        stay = self.facts.supply.plenty or self.facts.copies > 0
        if stay or self.state.floating or not self.is_eager():
            return True
        self.start(falls, True)
        self.projection.locate_pawn()
        self.now.eager = 1
        self.frontier.plan.start()
        return self.wins_from_start()

    def wins_by_count(self, falls: bool) -> bool:
        self.start(falls, False)
        self.gave_up = False
        if not (self.work.in_time(False) and self.opens_in_time()):
            return False
        self.projection.only_count()
        return self.wins_from_start()

    def opens_in_time(self) -> bool:
        if not (self.use_opening and self.opening.applies()):
            return True
        self.opening.update()
        return self.work.in_time(True)

    def is_eager(self) -> bool:
        """Whether a located path that passes is searched with `EagerDumps`, if no plank floats."""
        return self.facts.supply.few and self.is_hard()

    def is_hard(self) -> bool:
        return 0 <= self.eager_after <= self.nodes

    def start(self, falls: bool, scarce: bool) -> None:
        now = self.now
        now.top = self.first_spur = 0
        self.projection.project(falls, scarce)
        if now.is_easy():
            self.projection.allow_any_size()
        elif self.facts.legs <= self.domain_legs:
            self.projection.put_off_sizes()

    def wins_from_start(self) -> bool:
        self.level = self.now.level()
        self.allowance = self.first_allowance if self.use_dominance else ENDLESS
        used_up = self.patience_used_up()
        self.gave_up = 0 < self.patience <= used_up < ENDLESS
        if self.gave_up or used_up == ENDLESS or not self.wins():
            return False
        if self.allowance >= 0 or self.wins_at_each_detail():
            return True
        entry = self.starts.entry(0)
        self.starts.values[entry] = self.patience if self.gave_up else ENDLESS
        return False

    def patience_used_up(self) -> int:
        """By the present state, whose key it writes."""
        now = self.now
        starts = self.starts
        now.write_key(starts, now.time)
        starts.key[now.key_width] = now.domains()
        starts.key[now.key_width + 1] = now.options()
        cards = (now.used << 6 | now.idles) << 5 | now.pending
        starts.key[now.key_width + 2] = self.deadline << 21 | cards
        entry = starts.find()
        return starts.values[entry] if entry >= 0 else 0

    def wins_at_each_detail(self) -> bool:
        now = self.now
        found = True
        now.save()
        if now.detail != WALKING:
            self.projection.drop_detail()
            self.allowance = self.first_allowance
            found = self.wins() and (self.allowance >= 0 or self.wins_at_each_detail())
            now.restore()
        found = found and self.wins_best_first()
        now.restore()
        now.forget()
        return found

    def wins_best_first(self) -> bool:
        self.queued = self.now.level()
        self.allowance = ENDLESS
        found = self.wins()
        lost = False
        self.credit = FIRST_CREDIT
        while not (found or lost or 0 < self.patience < self.nodes - self.first_node):
            self.hint = self.frontier.pop()
            lost = self.hint < 0
            self.count_node()
            self.credit += 1
            if not lost and (self.credit < 0 or self.is_worth_expanding()):
                self.allowance = ENDLESS
                found = self.try_cards()
        if found:
            self.frontier.note_win(self.deadline)
        elif lost:
            self.frontier.clear(True)
        else:
            self.frontier.clear(False)
            self.gave_up = True
        self.queued = -1
        if self.unreported:
            self.report(self.unreported)
        return found

    def is_worth_expanding(self) -> bool:
        before = self.nodes
        self.allowance = NESTED_ALLOWANCE
        hopeful = self.may_win_with_less_detail()
        self.credit += (0 if hopeful else REFUTATION_CREDIT) - STATE_COST * (self.nodes - before)
        return hopeful

    def may_win_with_less_detail(self) -> bool:
        now = self.now
        mid_turn = now.used > 0 and now.time > self.state.time
        return (mid_turn and now.level() != COUNTED) or self.wins_with_less_detail()

    def wins_with_less_detail(self) -> bool:
        """Few path states differ in the walk alone, or in all but the planks' sizes. So this spares
        trying every way to build a path that is too slow whichever plank goes where.
        """
        now = self.now
        off_path = now.spot and not now.falls()
        if now.detail == WALKING or (off_path and self.projection.drops_location()):
            return True
        now.save()
        self.projection.drop_detail()
        found = self.wins()
        now.restore()
        now.forget()
        return found

    def wins(self) -> bool:
        now = self.now
        if now.at == 0 and now.mode == IN and (now.pending == NO_CARD or self.state.win_mid_move):
            return True
        left = self.deadline - now.time
        if now.pending != NO_CARD:  # Few states lead here, and those are remembered.
            return (now.pending != PLANK2 or self.work.in_time(False)) and self.try_cards()
        if left <= 0 or self.cancelled[now.time]:  # This state would dominate its only successor.
            return left > 0 and self.try_cards()
        if now.detail == SIZED and now.is_easy():
            self.projection.allow_any_size()
        counts = now.short > 0 and now.detail != SIZED and self.use_plank_count
        if counts and not self.projection.has_planks():
            return False
        cards = self.verdicts.cards(now.used, now.time, self.deadline)
        entry = self.look_up(cards)
        options = self.verdicts.options
        domains = self.verdicts.domains
        known = self.known
        if known > 0 and now.time == self.state.time and now.level() == self.level:
            known = 0  # The first move is always made, for the sake of `hint`.
        if known or (counts and not self.projection.has_sizes()) or not self.work.in_time(False):
            return known > 0
        if entry < 0:
            entry = self.verdicts.memo.entry(0)
        if now.spurs and self.use_dominance and self.loses_with_fewer_spurs(cards):
            return False
        if now.level() == self.queued:
            self.verdicts.domains, self.verdicts.options = domains, options
            self.frontier.push(entry, cards, self.hint)
            if now.eager:  # One such state may lead to hundreds.
                self.count_node()
            return False
        self.count_node()
        self.allowance -= 1
        found = self.allowance < 0 or (self.may_win_with_less_detail() and self.try_cards())
        if self.allowance >= 0 or not found:
            self.verdicts.domains, self.verdicts.options = domains, options
            self.verdicts.note(entry, cards, found)
            if found and self.queued < 0 and now.level() == self.level:
                self.frontier.keep_outline()
        return found

    def look_up(self, cards: int) -> int:
        """Write the state's key, and put its verdict in `known`. Gives its entry, or -1."""
        now = self.now
        verdicts = self.verdicts
        now.write_key(verdicts.memo, verdicts.turn[now.time])
        verdicts.domains = now.domains()
        verdicts.options = now.options()
        entry = verdicts.memo.find()
        self.known = verdicts.verdict(entry, cards)
        if self.known >= 0 and not self.can_idle():
            slot = verdicts.slot[now.time]
            verdicts.memo.key[1] |= (((slot + 1) << 10 | now.used) << 6 | now.idles) << CARDS_SHIFT
            entry = verdicts.memo.find()
            self.known = verdicts.verdict(entry, cards)
        return entry

    def loses_with_fewer_spurs(self, cards: int) -> bool:
        """A spur that the pawn has left does no better than a dumped plank, which could lie there.

        Most spurs come of a stroll there and back, so the state without them is often known.
        """
        now = self.now
        spurs = now.count_spurs()
        now.save()
        if now.eager:
            self.projection.drop_detail()
        now.forget_spurs(0)
        self.known = 0
        if now.count_spurs() < spurs:
            self.look_up(cards)
        now.restore()
        now.forget()
        return self.known < 0

    def count_node(self) -> None:
        self.nodes += 1
        if self.nodes & 511 == 0:
            self.unreported += 512
            self.report(self.unreported if self.queued < 0 else 512 // OVERRUN)

    def report(self, nodes: int) -> None:
        self.unreported -= nodes
        self.budget.poll(nodes)

    def abandon(self) -> None:
        """Count the nodes of a search that was cut short, or the next one would pay for them."""
        self.budget.nodes += self.unreported
        self.unreported = 0

    def can_idle(self) -> bool:
        """A card that is played takes a slot and at most one idle card, so this lasts the turn."""
        time = self.now.time
        return (
            self.use_dominance and not self.ordered[time] and self.idle_cards() >= self.live[time]
        )
