"""Proving cheaply that the hero can't arrive in time.

A forced win must also beat opponents who pass whenever their turn is open. Against those, some
pawn of the hero's has to walk a path to the goal, and that path costs at least:

- a turn for each bridge of its own colour, or one that is already paid for;
- two turns and a card for each other bridge;
- a clear card for each island with a whirlpool, unless an opponent's program clears it;
- a push card for each island with an opponent's pawn, unless a program moves a pawn from it.

A push of the hero's pawn in an opponent's program is a free step.
"""

from math import inf

import networkx as nx

from rdsolve.bridges.model import Position, Turn


def written_turns(position: Position, hero: str) -> list[Turn]:
    """What the opponents' programs still hold, besides passes and open turns."""
    return [
        entry
        for player in position.players
        if player.colour != hero
        for entry in player.program
        if isinstance(entry, Turn) and entry.attempt
    ]


class Bound:
    """For the positions that follow from one, whose hero it knows."""

    def __init__(self, position: Position, hero: str) -> None:
        self._hero, self._seat = hero, position.colours.index(hero)
        self._goal = position.board.goals[hero]
        # For each place: the far end, turns and tolls of each step from it.
        self._steps = {
            start: [(end, *((1, 0) if colour == hero else (2, 1))) for end, colour in exits.items()]
            for start, exits in position.river.exits.items()
        }
        for play, _ in written_turns(position, hero):
            if play and play.colour == hero:
                self._steps[play.at].append((play.to, 0, 0))
        self._turns = self._open_river(len(position.players[self._seat].hand))

    def _open_river(self, most: int) -> dict[tuple[str, int], float]:
        """The turns needed from each place with so many cards, if no island were blocked."""
        back: nx.MultiDiGraph[tuple[str, int]] = nx.MultiDiGraph()
        goals = [(self._goal, cards) for cards in range(most + 1)]
        back.add_nodes_from(goals)
        back.add_weighted_edges_from(
            ((end, cards - toll), (start, cards), turns)
            for start, steps in self._steps.items()
            for end, turns, toll in steps
            for cards in range(toll, most + 1)
        )
        return dict(nx.multi_source_dijkstra_path_length(back, goals))

    def allows(self, position: Position, turns: float, cards: int) -> bool:
        """False only if the hero can't force an arrival with so many turns and cards."""
        me, needed = position.players[self._seat], self._turns
        starts = [(pawn, turns) for pawn in me.pawns if needed.get((pawn, cards), inf) <= turns]
        if not (starts or me.paid):
            return False
        pools = set(position.whirlpools)
        pawns = position.blocked.difference(pools, me.pawns)
        for play, attempt in written_turns(position, self._hero):
            if play and play.card != "whirlpool":
                (pools if play.card == "clear" else pawns).discard(play.at)
            if attempt and not attempt.discard:
                pawns.discard(attempt.start)
        held = cards, me.hand.count("clear"), me.hand.count("push")
        # Each entry is a place just entered, with what is left before its obstacle is paid for.
        stack = [(place, left, *held) for place, left in starts]
        if me.paid:
            stack.append((me.paid[1], turns - 1, *held))
        best: dict[tuple[str, int, int, int], float] = {}
        while stack:
            place, left, spare, clears, pushes = stack.pop()
            if place in pools:
                spare, clears = spare - 1, clears - 1
            elif place in pawns:
                spare, pushes = spare - 1, pushes - 1
            state = place, spare, clears, pushes
            if min(clears, pushes) < 0 or needed.get((place, spare), inf) > left:
                continue
            if place == self._goal:
                return True
            if best.get(state, -1) < left:
                best[state] = left
                for end, cost, toll in self._steps[place]:
                    stack.append((end, left - cost, spare - toll, clears, pushes))
        return False
