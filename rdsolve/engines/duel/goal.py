"""The hero's goal, as a test on the kernel's integers."""

from rdsolve.engines.common.tables import numbers
from rdsolve.engines.duel.codes import NEVER, NOTHING
from rdsolve.engines.duel.distances import distances_to
from rdsolve.engines.duel.zone import Zone
from rdsolve.model.pieces import Laid, Span
from rdsolve.questions.duel import Moment
from rdsolve.questions.goals import clashes


class GoalTest:
    """`places` and `spans` say where each pawn must be, if anywhere. `planks` pairs a plank, or
    NOTHING for any, with its span. NEVER is a plank or span that can't come into play. `to_fall` is
    a mask of the players who must fall, and `fell` of those of them that have.

    `tested` says that the goal may be met while the game goes on, and `races` that the hero's win
    meets it, whatever else is so.
    """

    def __init__(self, zone: Zone, opening: Moment) -> None:
        self.pieces = pieces = zone.pieces
        goal, tables, number = opening.goal, pieces.tables, opening.position.colours.index
        rules = opening.position.rules
        self.zone, self.hero = zone, number(opening.hero)
        self.help, self.survive = goal.help, goal.survive or 0
        named = any((goal.pawns, goal.fell, goal.stones, goal.planks))
        self.winner = number(goal.winner) if goal.winner else NOTHING if named else self.hero
        self.tested, self.races = self.winner == NOTHING, self.winner == self.hero and not named
        self.fell, self.to_fall = 0, sum([1 << number(colour) for colour in set(goal.fell)])
        places, spans = [NOTHING] * pieces.players, [NOTHING] * pieces.players
        for colour, where in goal.pawns:
            if isinstance(where, Span):
                spans[number(colour)] = tables.span_index.get(where, NEVER)
            else:
                place = pieces.place_number(where)
                places[number(colour)] = NEVER if place == NOTHING else place
        self.places, self.spans = numbers(places), numbers(spans)
        stones = {tables.support_index[name] for name in goal.stones}
        planks = []
        for piece in goal.planks:
            plank, span = piece if isinstance(piece, Laid) else (None, piece)
            planks.append(pieces.plank_index.get(plank, NEVER) if plank else NOTHING)
            planks.append(tables.span_index.get(span, NEVER))
            stones |= {tables.support_index[end] for end in span}
        self.stones, self.stone_count = numbers(sorted(stones)), len(stones)
        self.planks, self.plank_count = numbers(planks), len(goal.planks)
        self.possible = NEVER not in planks + places + spans and not clashes(goal, rules)
        steps: list[int] = []
        for player in range(pieces.players):
            steps += distances_to(tables, (pieces.goal[player],), pieces.across).steps
        self.steps = numbers(steps)

    def stands(self, player: int) -> bool:
        """Whether a pawn is where the goal wants it."""
        pieces = self.pieces
        place = pieces.pawn[player]
        if self.spans[player] != NOTHING:
            plank = place - pieces.villages
            return plank >= 0 and pieces.where[plank] == self.spans[player]
        return self.places[player] in (NOTHING, place)

    def holds(self, frame: int) -> bool:
        """Whether all that the goal names is so. The facts that settle it join the zone."""
        pieces = self.pieces
        if self.fell != self.to_fall or not self.possible:
            return False
        for player in range(pieces.players):
            if min(self.places[player], pieces.pawn[player]) >= pieces.villages:
                self.zone.add_plank(frame, self.places[player] - pieces.villages)
            if not self.stands(player):
                return False
        for k in range(self.stone_count):
            self.zone.add(frame, self.stones[k])
            if not pieces.stone[self.stones[k]]:
                return False
        for k in range(self.plank_count):
            plank = self.planks[2 * k]
            span = self.planks[2 * k + 1]
            self.zone.add_span(frame, span)
            if not pieces.laid[span]:
                return False
            if plank != NOTHING:
                self.zone.add_plank(frame, plank)
                if pieces.where[plank] != span:
                    return False
        return True

    def ending(self, winner: int) -> int:
        """The verdict, and its zone, now that this player has won."""
        self.zone.clear(0)
        return 1 if self.winner in (NOTHING, winner) and self.holds(0) else 0

    def distance(self, player: int, place: int) -> int:
        """The steps from a place to the player's own goal, if every span had a plank."""
        pieces = self.pieces
        row = player * pieces.supports
        if place == pieces.goal[player]:
            return 0
        if place < pieces.villages:
            return self.steps[row + place] - (0 if pieces.across else 1)
        return min(self.steps[row + pieces.end(place, 0)], self.steps[row + pieces.end(place, 1)])
