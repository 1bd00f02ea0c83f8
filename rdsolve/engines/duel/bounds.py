"""The verdicts that need no search, for whatever the goal is."""

from rdsolve.engines.common.cards import JUMP, MOVE1, PLANK1, STONE1
from rdsolve.engines.duel.card_bound import CardBound
from rdsolve.engines.duel.codes import BASIC, NOTHING, OPEN, STUCK
from rdsolve.engines.duel.goal import GoalTest
from rdsolve.engines.duel.path_bound import PathBound
from rdsolve.engines.duel.script import Script
from rdsolve.engines.duel.shortlist import Shortlist
from rdsolve.engines.duel.static_win import StaticWin
from rdsolve.engines.duel.zone import Zone
from rdsolve.questions.budget import Budget

BUILDING = (1 << MOVE1) - 1
VISITS_PER_NODE = 32
"""About how many supports a path search visits in the time of one of the kernel's nodes."""


class Bounds:
    """`needed` has a path bound for each pawn that must get somewhere. For a hero that must survive
    until `limit`, that gives way to `feared`, with one for each opponent's win.
    """

    def __init__(self, script: Script, zone: Zone, goal: GoalTest, budget: Budget) -> None:
        self.pieces = zone.pieces
        self.script, self.zone, self.goal = script, zone, goal
        self.static_win = StaticWin(script, goal)
        self.limit, self.surviving = 0, False
        self.needed: list[PathBound] = []
        self.feared: list[PathBound] = []
        self.add_path_bounds(budget)

    def add_path_bounds(self, budget: Budget) -> None:
        pieces = self.pieces
        script = self.script
        zone = self.zone
        goal = self.goal
        hero = script.hero
        for player in range(pieces.players):
            village = pieces.goal[player] if player == goal.winner else goal.places[player]
            resisting = 0 if goal.help else ~(1 << hero | 1 << player)
            # A fall gets a pawn to its own village with no path at all.
            if goal.spans[player] >= 0 or (
                0 <= village < pieces.villages and village != pieces.home[player]
            ):
                cards = CardBound(script, player, resisting, budget)
                span = goal.spans[player] if village == NOTHING else NOTHING
                self.needed.append(PathBound(cards, zone, village, span))
            if goal.survive and player != hero:
                # Against two opponents, the hero might need two defences at once.
                cards = CardBound(script, player, (pieces.players == 2) << hero, budget)
                self.feared.append(PathBound(cards, zone, pieces.goal[player], NOTHING))

    def plan(self, limit: int, now: int, hasty: bool) -> None:
        self.limit = limit
        self.surviving = limit == self.goal.survive
        for bound in self.feared if self.surviving else self.needed:
            bound.plan(limit, now, hasty and not self.surviving)

    def hopeless(self, time: int) -> bool:
        """Whether the hero surely fails. If so, frame 0 has the zone."""
        if self.surviving:
            return False
        if not self.goal.races and (self.lacks_pieces(time) or self.lacks_falls(time)):
            return True
        for bound in self.needed:  # noqa: SIM110 (Cython can't compile a generator here)
            if not bound.possible(time):
                return True
        return False

    def effort(self) -> int:
        """What the path searches have cost since this was last asked, in the kernel's nodes."""
        nodes = 0
        for bound in self.needed:
            nodes += bound.effort // VISITS_PER_NODE
            bound.effort %= VISITS_PER_NODE
        return nodes

    def weigh(self, time: int, shortlist: Shortlist) -> None:
        """In a race, the hero's is the only path that is needed."""
        bound = self.needed[0]
        bound.weigh(time, shortlist)

    def certain(self, time: int) -> bool:
        """Whether the hero surely meets its goal. If so, frame 0 has the zone."""
        if self.goal.races and self.static_win.certain(time, self.limit):
            self.zone.clear(0)
            return True
        return self.surviving and self.plays_on(time) and self.none_arrives(self.feared, time)

    def none_arrives(self, bounds: list[PathBound], time: int) -> bool:
        """Whether no runner has a path. If so, frame 0 has the zone."""
        total = self.zone.push()
        safe = True
        for bound in bounds:
            safe = safe and not bound.possible(time)
            self.zone.merge(total, 0)
        self.zone.copy(0, total)
        self.zone.pop(total)
        return safe

    def plays_on(self, now: int) -> bool:
        """Whether the hero surely has a legal action in every slot."""
        script = self.script
        needed = 0
        for time in range(now, self.limit):
            cell = time * script.players + script.hero
            needed = 0 if time == script.turn_end(time) - script.slots else needed
            needed += script.card[cell] == OPEN
            cards = script.playable(time, script.hero)
            if script.written[cell] or script.card[cell] == STUCK:
                return False
            if needed > script.count(cards & BASIC) + (cards > BASIC):
                return False
        return True

    def lacks_pieces(self, time: int) -> bool:
        """Whether all the cards to come are too few for the pieces that the goal names."""
        pieces = self.pieces
        goal = self.goal
        self.zone.clear(0)
        if not goal.possible:
            return True
        missing = 0
        for k in range(goal.stone_count):
            if not pieces.stone[goal.stones[k]]:
                self.zone.add(0, goal.stones[k])
                missing += 1
        if missing and missing > self.script.parts(STONE1, time, self.limit):
            return True
        self.zone.clear(0)
        missing = 0
        for k in range(goal.plank_count):
            span = goal.planks[2 * k + 1]
            if not pieces.laid[span] and not self.zone.has_span(0, span):
                self.zone.add_span(0, span)
                missing += 1
        return missing > 0 and missing > self.script.parts(PLANK1, time, self.limit)

    def lacks_falls(self, time: int) -> bool:
        """A fall takes a pawn card, and another before it if the pawn is at home."""
        pieces = self.pieces
        self.zone.clear(0)
        for player in range(pieces.players):
            falls = (self.goal.to_fall & ~self.goal.fell) >> player & 1
            if falls and self.walks(player, time) <= (pieces.pawn[player] == pieces.home[player]):
                return True
        return False

    def walks(self, player: int, now: int) -> int:
        """The most pawn cards that a player plays. One who resists plays its other cards first."""
        script = self.script
        resists = player != script.hero and not self.goal.help
        count = others = 0
        for time in range(now, self.limit):
            cell = time * script.players + player
            cards = script.playable(time, player)
            if time in (now, script.turn_end(time) - script.slots):
                barred = script.barred_cell != NOTHING
                others = script.count(cards & BUILDING) + (cards > BASIC) - barred if resists else 0
            if script.card[cell] == OPEN:
                others -= 1
                count += others < 0 and cards & BASIC > BUILDING
            else:
                count += MOVE1 <= script.card[cell] <= JUMP
        return count
