"""The most steps that one player, the runner, can take along a path that lacks so many pieces.

The other players can help, by building or by offering a jump, so ignoring them would not be a
bound. All that their cards could give the runner is counted as given. A player who resists is held
to one defence that is surely open to it, and if the runner fails even so, it can't force its way:

| defence  | fills its `?` slots with                       | and puts its dragon on       |
|----------|------------------------------------------------|------------------------------|
| STAY     | cards that leave its pawn where it is          | move2, else move1, else jump |
| GUARD    | the same                                       | jump, else move2, else move1 |
| ROAM     | cards that build nothing, as long as they last | move2, else jump, else move1 |

A path's needs are packed in one number: see `codes`. At every moment of a real line, a missing
stone has two unlaid planks, a plank that is not fetched or whose way is not clear is not laid, and
an unlaid plank and the place after it are still to be entered. These floors rise with the needs, so
cards that each do all that the floors allow are never behind the real line.
"""

from rdsolve.engines.common.cards import (
    DRAGON,
    JUMP,
    MOVE1,
    MOVE2,
    PLANK1,
    PLANK2,
    REMOVE,
    STONE1,
    STONE2,
)
from rdsolve.engines.common.memo import Memo
from rdsolve.engines.common.tables import numbers, zeros
from rdsolve.engines.duel.codes import (
    BASIC,
    CLEARS,
    DEFENCES,
    FALLS,
    FETCHES,
    HELD,
    MOST,
    NO_GIFTS,
    NO_JUMPS,
    NO_WAY,
    NOTHING,
    OPEN,
    PLANKS,
    ROAM,
    SHORT_JUMPS,
    SHUNNED,
    STONES,
    STUCK,
)
from rdsolve.engines.duel.script import Script
from rdsolve.errors import LimitError
from rdsolve.questions.budget import Budget

VICTIMS = (MOVE2, MOVE1, JUMP, JUMP, MOVE2, MOVE1, MOVE2, JUMP, MOVE1)
STILL_FIRST = (STONE1, STONE2, REMOVE, PLANK1, PLANK2, MOVE1, MOVE2, JUMP)
WALKS_FIRST = (MOVE1, MOVE2, JUMP, REMOVE, STONE1, STONE2, PLANK1, PLANK2)
# A slot's code: a mask of the runner's cards, one of these, and above them the gifts as needs.
ANY_CARD, NEW_TURN, GIFTS = 1 << DRAGON, 2 << DRAGON, DRAGON + 2
FIRST_KEPT, MOST_KEPT = 1 << 10, 1 << 20
PATIENCE, PLENTY = 1 << 20, 1 << 12
"""Once one position has cost this many sums, the rest allow plenty of steps, which is safe."""
ANSWER_BITS, FULL = 7, 127
"""A word of `known` has an answer for each count of planks: 0 for none yet, 1 for no way, FULL for
plenty of steps, and otherwise 2 more than the steps."""
MOST_LINKS = (1 << 22) - 1
"""A link shares 62 bits with a mask of cards and the needs."""


class CardBound:
    """`plan(limit, now)` once for a search; then `look_from` and `steps` at any position.

    The slots up to the limit are a chain of codes, each link numbered once, so that what is worked
    out for one chain serves every position that has it. `reach` gives the most steps that each
    other pawn may take meanwhile. A link's value has a bit that says whether any gift is to come,
    and above it the most steps that jumps can make.
    """

    def __init__(self, script: Script, runner: int, resisting: int, budget: Budget) -> None:
        self.script, self.runner, self.resisting = script, runner, resisting
        self.links, self.budget, self.patience = Memo(2, budget), budget, PATIENCE
        self.known, self.mask, self.misses = zeros(2 * FIRST_KEPT), FIRST_KEPT - 1, 0
        turns = self.script.turn(script.length) + 1
        self.later = zeros(turns * DEFENCES)
        self.later_reach = zeros(turns * DEFENCES * script.players)
        self.reach = zeros(script.players)
        self.gifts = zeros(script.length + 1)
        self.later_laid, self.laid = zeros(turns * DEFENCES * script.players), zeros(script.players)
        self.later_stones, self.stones = zeros(turns * DEFENCES), 0
        self.victims, self.fillers = numbers(VICTIMS), numbers(STILL_FIRST + WALKS_FIRST)
        self.limit = self.link = self.spare = self.dragons = 0
        self.defences = 1

    def plan(self, limit: int, now: int) -> None:
        """Chain each later turn, from the last one back."""
        script = self.script
        self.limit = limit
        self.defences = 1
        for player in range(script.players):
            if self.resisting >> player & 1 and script.next_open(player, now, limit) < limit:
                self.defences = DEFENCES
        for defence in range(self.defences):
            self.link = self.stones = 0
            for player in range(script.players):
                self.reach[player] = self.laid[player] = 0
            for turn in range(script.turn(limit - 1), script.turn(now) - 1, -1):
                row = turn * DEFENCES + defence
                self.later[row] = self.link
                self.later_stones[row] = self.stones
                for player in range(script.players):
                    self.later_reach[row * script.players + player] = self.reach[player]
                    self.later_laid[row * script.players + player] = self.laid[player]
                if turn > script.turn(now):
                    self.look_from(now, turn * script.slots - script.offset, defence)
                    self.link = self.chain(NEW_TURN | self.spare, self.link)

    def chain(self, code: int, rest: int) -> int:
        if self.links.count == MOST_LINKS:
            raise LimitError("the search has met more orders of cards than it can number")
        self.links.key[0] = code
        self.links.key[1] = rest
        ahead = self.links.values[rest - 1] if rest else 0
        # The last turn is the first to be chained. Each turn has one jump, of two steps at most.
        ahead += 4 if code & NEW_TURN or not rest else 0
        ahead |= code >> GIFTS != 0
        return self.links.entry(ahead) + 1

    def look_from(self, now: int, start: int, defence: int) -> None:
        """Chain the slots of one turn from `start` on, in a position that stands at `now`."""
        script = self.script
        runner = self.runner
        if self.misses > self.patience:
            self.budget.poll()
            self.patience = self.misses + PATIENCE
        row = script.turn(start) * DEFENCES + defence
        self.link = self.later[row]
        self.stones = self.later_stones[row]
        stop = min(script.turn_end(start), self.limit)
        for time in range(stop - 1, start - 1, -1):
            if script.card[time * script.players + runner] == STUCK:
                stop = time
                self.link = 0
        # What comes after the runner's last pawn card is too late.
        while not self.link and stop > start and not self.cards_at(now, stop - 1) >> MOVE1:
            stop -= 1
        self.dragons = 0
        for time in range(start, stop + 1):
            self.gifts[time] = 0
        for player in range(script.players):
            self.reach[player] = self.later_reach[row * script.players + player]
            self.laid[player] = self.later_laid[row * script.players + player]
            if player != runner:
                self.count_gifts(player, now, start, stop, defence)
        if self.gifts[stop] and self.link:
            self.link = self.chain(self.gifts[stop] << GIFTS, self.link)
        spare = script.playable(start, runner) & BASIC
        live = dead = 0
        for time in range(start, stop if self.dragons else 0):
            cards = self.cards_at(now, time)
            live |= spare if cards == ANY_CARD else cards
        for k in range(3 * defence, 3 * defence + 3):
            if self.dragons and live >> self.victims[k] & 1:
                dead |= 1 << self.victims[k]
                self.dragons -= 1
        self.spare = 0
        for time in range(stop - 1, start - 1, -1):
            cards = self.cards_at(now, time) & ~dead
            self.spare |= spare & ~dead if cards == ANY_CARD else 0
            self.link = self.chain(self.gifts[time] << GIFTS | cards, self.link)

    def cards_at(self, now: int, time: int) -> int:
        card = self.script.card[time * self.script.players + self.runner]
        if not (card == OPEN or 0 <= card < DRAGON) or self.script.struck(now, time, self.runner):
            return 0
        if self.script.begun and time == now and self.runner == self.script.hero:
            card -= 1
        return ANY_CARD if card == OPEN else 1 << card

    def count_gifts(self, player: int, now: int, start: int, stop: int, defence: int) -> None:
        script = self.script
        free = 0
        first = stop
        barred = False
        for time in range(start, stop):
            card = script.card[time * script.players + player]
            barred |= time * script.players + player == script.barred_cell
            if card == OPEN:
                free += 1
                first = min(first, time)
            elif 0 <= card < DRAGON and not script.struck(now, time, player):
                self.give(player, time, card)
        if not free:
            return
        spare = script.playable(start, player)
        wanted = DRAGON
        if self.resisting >> player & 1:
            # A barred card may have to be replaced, so one more is set aside.
            wanted = free + barred - (spare > BASIC)
            strikes = self.runner == script.hero and spare >> (DRAGON + script.hero) & 1 == 1
            if free < stop - start or (barred and script.barred_card == DRAGON + script.hero):
                strikes = False
            usable = spare & BASIC
            if script.pieces.forfeits:  # A remove might cost it its dragon.
                usable &= ~(1 << REMOVE)
                strikes = strikes and not (start == now and script.forfeited >> player & 1)
            # With too few other cards, the dragon could not be kept back for its victim.
            if strikes and script.count(usable) >= wanted:
                self.dragons += 1
                spare = usable
        for k in range(DRAGON):
            card = self.fillers[k + DRAGON * (defence == ROAM)]
            if wanted > 0 and spare >> card & 1:
                self.give(player, first, card)
                wanted -= 1
                # A plank may be of use only later. The path still has no more gifts than are laid.
                for time in range(first + 1, stop if PLANK1 <= card <= PLANK2 else 0):
                    if script.card[time * script.players + player] == OPEN:
                        self.offer(player, time, PLANKS, card % 2 + 1)

    def give(self, player: int, time: int, card: int) -> None:
        if card >= MOVE1:
            self.reach[player] |= 1
            self.reach[player] += (
                2 if card == MOVE1 else 0 if self.can_stay(player, time, card) else 4
            )
            return
        shift = CLEARS if card == REMOVE else STONES if card <= STONE2 else PLANKS
        self.stones += card + 1 if shift == STONES else 0
        self.laid[player] += card % 2 + 1 if shift == PLANKS else 0
        self.offer(player, time, shift, card % 2 + 1)

    def offer(self, player: int, time: int, shift: int, count: int) -> None:
        """A gift comes too late for this slot if its player resolves after the runner."""
        script = self.script
        rank = 0
        while script.mover(time, rank) not in (player, self.runner):
            rank += 1
        time += script.mover(time, rank) == self.runner
        given = self.gifts[time] >> shift & MOST
        self.gifts[time] += (min(given + count, MOST) - given) << shift

    def can_stay(self, player: int, time: int, card: int) -> bool:
        """Whether a player who resists can use this pawn card to stay where it is, or fall home."""
        script = self.script
        cell = time * script.players + player
        if card != MOVE2 or not script.pieces.move2_returns:
            return False
        chooses = not script.written[cell] or script.choices[4 * cell] < 0
        return chooses and self.resisting >> player & 1 == 1

    def steps(self, needs: int) -> int:
        """Negative if those needs can't be met at all."""
        if not self.link:
            return NO_WAY
        needs = self.simplest(self.link, needs)
        steps = self.recall(self.link, self.spare, needs)
        if steps == NOTHING:
            steps = self.most(self.link, self.spare, self.lessen(needs, 0, 0, 0))
            self.remember(self.link, self.spare, needs, steps)
        return steps

    def simplest(self, link: int, needs: int) -> int:
        """The same needs, less what makes no difference to this chain. More answers are shared."""
        ahead = self.links.values[link - 1]
        if not ahead & 1:
            needs = needs & ~SHUNNED | MOST << NO_GIFTS
        if MOST - (needs >> NO_JUMPS) >= ahead >> (2 if needs & SHORT_JUMPS else 1):
            needs &= (1 << NO_JUMPS) - 1
        return needs

    def key_of(self, link: int, spare: int, needs: int) -> int:
        """It leaves out the planks, since one word has the answers for every count of those."""
        return (link << DRAGON | spare) << 32 | needs & ~(MOST << PLANKS)

    def place_of(self, key: int) -> int:
        """Where `known` keeps a key and its answers, until another takes their place.

        A path search asks about needs that differ in their stones and planks, so those lie close.
        """
        rest = key >> FETCHES
        code = (rest & 0x7FFFFFFF) * 0x2545F491 + (rest >> 31) * 0x1B873593
        return 2 * ((code >> 24) + (key >> STONES & MOST) & self.mask)

    def recall(self, link: int, spare: int, needs: int) -> int:
        key = self.key_of(link, spare, needs)
        at = self.place_of(key)
        code = self.known[at + 1] >> ANSWER_BITS * (needs >> PLANKS & MOST) & FULL
        if self.known[at] != key or not code:
            return NOTHING
        return NO_WAY if code == 1 else PLENTY if code == FULL else code - 2

    def remember(self, link: int, spare: int, needs: int, steps: int) -> None:
        key = self.key_of(link, spare, needs)
        at = self.place_of(key)
        if self.known[at] != key:
            self.known[at] = key
            self.known[at + 1] = 0
        shift = ANSWER_BITS * (needs >> PLANKS & MOST)
        code = min(max(steps, -1) + 2, FULL)
        self.known[at + 1] = self.known[at + 1] & ~(FULL << shift) | code << shift

    def lessen(self, needs: int, stones: int, planks: int, removals: int) -> int:
        """The needs after the runner puts down, lays or removes so many pieces."""
        stones = max((needs >> STONES & MOST) - stones, 0)
        fetches = max((needs >> FETCHES & MOST) - removals, 0)
        clears = max((needs >> CLEARS & MOST) - removals, 0)
        floor = max(min(stones + 1, MOST) if stones else 0, fetches, clears)
        planks = max((needs >> PLANKS & MOST) - planks, floor)
        rest = needs >> HELD << HELD
        return rest | stones << STONES | planks << PLANKS | fetches << FETCHES | clears << CLEARS

    def most(self, link: int, spare: int, needs: int) -> int:
        if not link:
            return NO_WAY if needs & SHUNNED - 1 else 0
        code = self.links.keys[2 * link - 2]
        rest = self.links.keys[2 * link - 1]
        if code & NEW_TURN:
            return self.most(rest, code & BASIC, needs)
        needs = self.simplest(link, needs)
        best = self.recall(link, spare, needs)
        if best != NOTHING:
            return best
        self.misses += 1
        if self.misses > self.patience + PATIENCE:
            return PLENTY
        if self.misses > 2 * self.mask and self.mask + 1 < MOST_KEPT:
            self.mask = 4 * self.mask + 3
            self.known = zeros(2 * self.mask + 2)
        gifts = code >> GIFTS
        left = needs - (min(gifts >> CLEARS & MOST, needs >> CLEARS & MOST) << CLEARS)
        stones = 0 if needs & SHUNNED else gifts >> STONES & MOST
        best = NO_WAY
        # A path has only so many gifts, and one that a floor holds back may have to come later.
        for planks in range(min(gifts >> PLANKS & MOST, MOST - (needs >> NO_GIFTS & MOST)) + 1):
            given = self.lessen(left + (planks << NO_GIFTS), stones, planks, 0) if gifts else needs
            best = max(best, self.best_card(code, rest, spare, given))
        if best < 0 or (needs >> PLANKS & MOST and best <= needs >> PLANKS & MOST):
            best = NO_WAY
        self.remember(link, spare, needs, best)
        return best

    def best_card(self, code: int, rest: int, spare: int, needs: int) -> int:
        best = self.most(rest, spare, needs)
        cards = spare if code & ANY_CARD else code & BASIC
        for card in range(DRAGON):
            if cards >> card & 1:
                unused = spare & ~(1 << card) if code & ANY_CARD else spare
                best = max(best, self.after(card, rest, unused, needs))
        return best

    def after(self, card: int, rest: int, spare: int, needs: int) -> int:
        """The most steps if this card comes first; NO_WAY if it does nothing."""
        steps = 0
        if card <= STONE2:
            left = self.lessen(needs, 1 + (card == STONE2), 0, 0)
        elif card <= PLANK2:
            left = self.lessen(needs, 0, 1 + (card == PLANK2), 0)
        elif card == REMOVE:
            left = self.lessen(needs, 0, 0, 1)
        elif needs >> FALLS & 1:
            left = needs - (1 << FALLS)
        elif card != JUMP:
            left = needs
            steps = 1 + (card == MOVE2)
        else:
            return self.after_jump(rest, spare, needs)
        return steps + self.most(rest, spare, left) if steps or left != needs else NO_WAY

    def after_jump(self, rest: int, spare: int, needs: int) -> int:
        """A jump may make one step where it could make two, to leave a later jump both."""
        lacking = needs >> NO_JUMPS & MOST
        left = needs - (min(needs >> HELD & MOST, 1) << HELD)
        most = 1 if needs & SHORT_JUMPS else 2
        if not lacking:
            return most + self.most(rest, spare, left)
        best = NO_WAY
        for steps in range(min(MOST - lacking, 1), min(MOST - lacking, most) + 1):
            best = max(best, steps + self.most(rest, spare, left + (steps << NO_JUMPS)))
        return best
