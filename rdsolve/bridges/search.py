"""Whether the hero can force a win within a budget of turns and cards, and by what line."""

from collections.abc import Iterator, Sequence
from itertools import chain

import networkx as nx

from rdsolve.bridges.bound import Bound, written_turns
from rdsolve.bridges.checks import turn_violations
from rdsolve.bridges.model import OPEN, Player, Position, Turn
from rdsolve.bridges.turns import after, after_play, after_try, legal_turns, plays, tries
from rdsolve.questions.budget import Budget

# What one remembered position, or one player's state, takes in CPython, rounded up.
_ENTRY_BYTES = 300
_PLAYER_BYTES = 600
_POLL_EVERY = 512
_KILLERS = 6

Key = tuple[object, ...]


class Search:
    """`turns` and `cards` are what the hero may still use. It never plays a `banned` card."""

    def __init__(self, position: Position, hero: str, budget: Budget, banned: str = "") -> None:
        self.bound = Bound(position, hero)
        self._hero, self._seat = hero, position.colours.index(hero)
        self._budget, self._banned = budget, {banned}
        self._goal = position.board.goals[hero]
        graph: nx.Graph[str] = nx.Graph(bridge.span for bridge in position.bridges)
        graph.add_nodes_from(position.board.goals)
        self._hops = [
            nx.single_source_shortest_path_length(graph, position.board.goals[colour])
            for colour in position.colours
        ]
        others = [player for player in position.players if player.colour != hero]
        idle = not any(OPEN in (*player.program, player.then) for player in others)
        if idle and not written_turns(position, hero) and not position.player(hero).program:
            # A whirlpool only ever blocks, and here the hero alone moves: any line is still legal,
            # and cheaper, without that card and the one that clears it again.
            self._banned.add("whirlpool")
        self._numbers: dict[Player, int] = {}
        # More turns never hurt, so the most that fail and the fewest that win say it all.
        self._known: dict[Key, tuple[int, float]] = {}
        self._killers: list[list[Turn]] = [[] for _ in position.players]
        self._nodes = 0

    def _key(self, position: Position, cards: int) -> Key:
        numbers = self._numbers
        for player in position.players:
            if player not in numbers:
                self._budget.claim(_PLAYER_BYTES + 8 * (len(player.program) + len(player.hand)))
                numbers[player] = len(numbers)
        return cards, position.seat, *map(numbers.get, position.players), *position.whirlpools

    def _options(self, position: Position, cards: int) -> Iterator[tuple[Turn, Position, int]]:
        """The mover's turns, each with the position and the hero's budget of cards after it."""
        mover, mine = position.mover, position.seat == self._seat
        entry = OPEN if mine and not mover.program else mover.entry
        if isinstance(entry, Turn) and not turn_violations(position, entry):
            listed = [entry]
        elif isinstance(entry, Turn) and mine:
            return
        else:
            # Turns that settled other positions are likely to settle this one.
            listed = [t for t in self._killers[position.seat] if not turn_violations(position, t)]
            entry = OPEN
        for turn in listed:
            left = cards - len(turn.cards) if mine else cards
            if left >= 0 and not (mine and turn.play and turn.play.card in self._banned):
                yield turn, after(position, turn), left
        if entry != OPEN:
            return
        yield Turn(), after_try(position, None), cards
        for play in (None, *(plays(position) if cards or not mine else ())):
            if play and mine and play.card in self._banned:
                continue
            middle = after_play(position, play) if play else position
            for attempt in tries(middle):
                left = cards - bool(play) - bool(attempt.discard) if mine else cards
                if left >= 0:
                    yield Turn(play, attempt), after_try(middle, attempt), left

    def _spoilers(
        self, position: Position, turns: int, cards: int
    ) -> Iterator[tuple[Turn, Position, int]]:
        """An open opponent's cards that leave the hero no path in time. These are tried first."""
        entry = position.mover.entry
        if position.seat != self._seat and (entry == OPEN or turn_violations(position, entry)):
            for play in plays(position):
                if not self.bound.allows(middle := after_play(position, play), turns, cards):
                    for attempt in tries(middle):
                        yield Turn(play, attempt), after_try(middle, attempt), cards

    def _settled(self, position: Position) -> bool | None:
        """With the hero in its goal: whether it wins, if the round's last turns can't matter."""
        used = len(position.players[self._seat].played)
        if any(len(player.played) < used for player in position.arrived):
            return False
        # A rival needs fewer cards. It gains one bridge by its turn, and one by each push before.
        for index in range(position.seat or len(position.players), len(position.players)):
            rival, hops, steps = position.players[index], self._hops[index], index - position.seat
            if len(rival.played) < used and any(hops.get(p, 99) <= steps + 1 for p in rival.pawns):
                return None
        return True

    def wins(self, position: Position, turns: int, cards: int) -> bool:
        self._nodes += 1
        if self._nodes == _POLL_EVERY:
            self._budget.poll(self._nodes)
            self._nodes = 0
        if self._goal in position.players[self._seat].pawns:
            if (settled := self._settled(position)) is not None:
                return settled
        elif not self.bound.allows(position, turns, cards) or position.winners:
            return False
        key = self._key(position, cards)
        failing, winning = self._known.get(key) or (-1, float("inf"))
        if not failing < turns < winning:
            return turns >= winning
        mine = position.seat == self._seat
        won = not mine
        options = chain(self._spoilers(position, turns, cards), self._options(position, cards))
        for turn, child, left in options:
            if self.wins(child, turns - mine, left) == mine:
                won, killers = mine, self._killers[position.seat]
                killers[:] = [turn, *(other for other in killers if other != turn)][:_KILLERS]
                break
        if key not in self._known:
            self._budget.claim(_ENTRY_BYTES + 8 * len(key))
        self._known[key] = (failing, turns) if won else (turns, winning)
        return won

    def line(self, position: Position, turns: int, cards: int, thrifty: bool) -> list[Turn]:
        """Everybody's turns in a win that needs just `turns`, against one longest defence.

        If `thrifty`, the hero spends no card that it can spare, and the defence makes it spend.
        """
        line = []
        while not position.winners:
            mine = position.seat == self._seat
            while thrifty and cards and self.wins(position, turns, cards - 1):
                cards -= 1
            allowed = {turn for turn, _, _ in self._options(position, cards)}
            plainest = [turn for turn in legal_turns(position) if turn in allowed]
            if mine:
                turns -= 1
                turn = next(
                    turn
                    for turn in plainest
                    if self.wins(after(position, turn), turns, cards - len(turn.cards))
                )
                cards -= len(turn.cards)
            else:
                turn = self._defence(position, plainest, turns, cards, thrifty)
            line.append(turn)
            position = after(position, turn)
        return line

    def _defence(
        self, position: Position, options: list[Turn], turns: int, cards: int, thrifty: bool
    ) -> Turn:
        longest = []
        for turn in options:
            child = after(position, turn)
            if not (turns and self.wins(child, turns - 1, cards)):
                if not (thrifty and cards and self.wins(child, turns, cards - 1)):
                    return turn
                longest.append(turn)
        return longest[0]

    def follows(self, position: Position, line: Sequence[Turn], cards: int) -> bool:
        """Whether some defence lets the hero play just this line, with the win forced all along."""
        tried: set[tuple[Key, int]] = set()

        def leads_on(position: Position, done: int, cards: int) -> bool:
            if position.winners:
                return done == len(line) and self._hero in position.winners
            if (state := (self._key(position, cards), done)) in tried:
                return False
            self._budget.claim(_ENTRY_BYTES)
            tried.add(state)
            if not self.wins(position, len(line) - done, cards):
                return False
            mine = position.seat == self._seat
            for turn, child, left in self._options(position, cards):
                if (not mine or turn == line[done]) and leads_on(child, done + mine, left):
                    return True
            return False

        return leads_on(position, 0, cards)
