"""A solo question in numbers, for the kernel; and the kernel's moves as actions again."""

from collections.abc import Iterable, Sequence
from copy import copy
from itertools import accumulate, chain, compress, cycle, groupby, islice
from operator import attrgetter

from rdsolve.engines.common.cards import DRAGON, JUMP
from rdsolve.engines.common.tables import numbers, tables_of
from rdsolve.engines.solo import codes
from rdsolve.model.actions import Action, Lost, Part
from rdsolve.model.cards import BASIC_CARDS, PAWN_CARDS, STONE_CARDS, is_dragon, part_count
from rdsolve.model.pieces import Laid, Place, Plank
from rdsolve.model.position import Position
from rdsolve.questions.question import Slot


def _choice(kind: int, x: int | None = 0, y: int | None = 0) -> int:
    """A move without its card. A name that has no number here can never be played."""
    if x is None or y is None:
        return _choice(codes.IMPOSSIBLE)
    return kind << codes.KIND_SHIFT | x << codes.X_SHIFT | y << codes.Y_SHIFT


def _turns_while_cards_last(slots: Sequence[Slot]) -> list[list[Slot]]:
    """Each turn's slots, up to the first one that the hero's hand can't fill."""
    turns: list[list[Slot]] = []
    for _, group in groupby(slots, key=attrgetter("turn")):
        turn = list(group)
        free = [k for k, slot in enumerate(turn) if not slot.entry.names_card]
        cards, limit = (turn[free[0]].cards, turn[0].dragons) if free else ((), 0)
        most = len(cards) - max(sum(map(is_dragon, cards)) - limit, 0)
        if len(free) > most:
            return [*turns, turn[: free[most]]] if free[most] else turns
        turns.append(turn)
    return turns


class Task:
    """Time counts the hero's slots from 0. The planks that can move come before the `held` ones,
    which carry an opponent's pawn for the whole game. `shut` marks each place that is a village
    which such a pawn keeps the hero out of.

    | per slot    | gives                                                                     |
    |-------------|---------------------------------------------------------------------------|
    | `allowed`   | a bit for each card that may go there                                     |
    | `written`   | whether the hero's program names the card                                 |
    | `wanted`    | (two per slot) each part's written choice, or OPEN                        |
    | `cancelled` | whether a dragon hits the hero                                            |
    | `dragons`   | how many dragons the turn's open slots may hold                           |
    | `ordered`   | whether its turn has a written card, which the others can't swap with     |
    | `live`      | how many slots from it to the end of its turn are not cancelled           |
    | `ends_turn` | whether the cards return to the hand after it                             |
    | `phase`     | the earliest slot, whole turns before, from which the future is the same  |
    """

    def __init__(
        self, position: Position, hero: str, slots: Sequence[Slot], spare: Sequence[Plank] = ()
    ) -> None:
        """`spare` planks are out of play here, but may be in play in a position that is loaded."""
        self.position = position
        self.hero = hero
        self.rules = position.rules
        self.tables = tables_of(position.board)
        self.sizes = len(position.board.plank_lengths)
        self._number_pieces(spare)
        turns = _turns_while_cards_last(slots)
        self.slots = list(chain.from_iterable(turns))
        self.horizon = len(self.slots)
        self.hand_runs_out = self.horizon < len(slots)
        self._number_slots(turns)

    def with_idling(self) -> "Task":
        """The same task, but a turn with no written card has dragons enough for all its slots."""
        task, limits = copy(self), zip(self.dragons, self.ordered, strict=True)
        task.dragons = numbers(limit if ordered else self.rules.slots for limit, ordered in limits)
        return task

    def longest_walk(self) -> int:
        """The most steps that the pawn can make without a fall between them.

        A hand with no card to spare must play its `jump`, which falls if no pawn is on a plank.
        """
        if len(self.planks) > self.movable or self.rules.remove_loses_turn:
            return codes.NEVER
        a_turn = ("move1" in self.hand) + 2 * ("move2" in self.hand)
        steps = most = start = 0
        for end in compress(range(1, self.horizon + 1), self.ends_turn):
            steps += a_turn
            most = max(most, steps)
            cards = self.allowed[start] & (1 << DRAGON) - 1
            all_played = cards.bit_count() + self.dragons[start] == self.live[start] == end - start
            if all_played and cards >> JUMP & 1 and not self.ordered[start]:
                steps = a_turn
            start = end
        return max(most, steps + a_turn * (start < self.horizon))

    def _number_pieces(self, spare: Sequence[Plank]) -> None:
        position, tables = self.position, self.tables
        player = position.player(self.hero)
        pawns = {other.pawn for other in position.players if other is not player}
        where = {laid.plank: tables.span_index[laid.span] for laid in position.planks}
        where |= dict.fromkeys(spare, codes.GONE)
        held = [plank for plank in where if plank in pawns]
        self.planks = [*player.reserve, *(plank for plank in where if plank not in pawns), *held]
        self.movable = len(self.planks) - len(held)
        self.size = numbers(plank.size for plank in self.planks)
        self.colour = numbers(tables.support_index[plank.colour] for plank in self.planks)
        self.where = [where.get(plank, codes.IN_RESERVE) for plank in self.planks]
        self.stones = [tables.support_index[name] for name in position.stones]
        self.places: list[Place] = [*tables.supports[: tables.villages], *self.planks]
        self.pawn = self.places.index(player.pawn)
        self.home = tables.support_index[self.hero]
        self.goal = tables.support_index[position.board.goals[self.hero]]
        self.hand = player.hand
        full = pawns if self.rules.village_holds_one else ()
        self.shut = numbers(place in full for place in self.places)
        self.cards = [*BASIC_CARDS, *filter(is_dragon, player.hand)]

    def _number_slots(self, turns: list[list[Slot]]) -> None:
        slots, position = self.slots, self.position
        bit = {card: 1 << number for number, card in enumerate(self.cards)}
        masks = {cards: sum(map(bit.__getitem__, cards)) for cards in {s.cards for s in slots}}
        self.allowed = numbers([masks[slot.cards] for slot in slots])
        self.written = numbers([slot.entry.names_card for slot in slots])
        self.cancelled = numbers([slot.cancelled for slot in slots])
        self.wanted = numbers([codes.OPEN] * 2 * self.horizon)
        for time in compress(range(self.horizon), self.written):
            self.wanted[2 * time], self.wanted[2 * time + 1] = self._wanted(slots[time])
        self.has_choices = self.wanted.count(codes.OPEN) < len(self.wanted)
        self.forfeited = position.player(self.hero).forfeited and bool(slots) and not slots[0].turn
        dragons: list[int] = []
        ordered: list[int] = []
        live: list[int] = []
        for same in turns:
            written = self.written[len(live) : len(live) + len(same)]
            held = (
                (masks[same[written.index(0)].cards] >> DRAGON).bit_count() if 0 in written else 0
            )
            dragons += [min(same[0].dragons, held)] * len(same)
            ordered += [1 in written] * len(same)
            live += [*accumulate([not slot.cancelled for slot in same[::-1]])][::-1]
        self.dragons, self.ordered, self.live = numbers(dragons), numbers(ordered), numbers(live)
        turn, first = position.rules.slots, position.slot + position.has_resolved(self.hero)
        self.ends_turn = numbers([(first + t) % turn == 0 for t in range(self.horizon)])
        settled = self.horizon - turn
        while settled > 0 and slots[settled - 1][1:] == slots[settled - 1 + turn][1:]:
            settled -= 1
        settled = max(settled, 0)
        phases = chain(range(settled), cycle(range(settled, settled + turn)))
        self.phase = numbers(islice(phases, self.horizon))

    def _wanted(self, slot: Slot) -> tuple[int, int]:
        entry = slot.entry
        if not entry.outcome if is_dragon(entry.card) else slot.cancelled or entry.is_open:
            return codes.OPEN, codes.OPEN
        never = _choice(codes.IMPOSSIBLE)
        if entry.outcome:
            kinds = {"falls": codes.FALL, "stays": codes.IDLE, "cancelled": codes.IMPOSSIBLE}
            return _choice(kinds[entry.outcome]), never
        if entry.card == "jump":
            over, land = map(self._place_number, entry.parts)
            return _choice(codes.HOP, land, over), never
        stops = self.rules.win_mid_move and entry.parts[0] == self.places[self.goal]
        if entry.card == "move2" and stops and len(entry.parts) == 2:
            return never, never
        first, second, *_ = *(self._part_choice(entry.card, part) for part in entry.parts), never
        return first, second

    def _place_number(self, place: Part) -> int | None:
        return next((i for i, other in enumerate(self.places) if other == place), None)

    def _plank_number(self, plank: Plank) -> int | None:
        return self.planks.index(plank) if plank in self.planks else None

    def _part_choice(self, card: str, part: Part) -> int:
        if card in PAWN_CARDS:
            return _choice(codes.STEP, self._place_number(part))
        if isinstance(part, Laid):
            span = self.tables.span_index.get(part.span)
            return _choice(codes.LAY, self._plank_number(part.plank), span)
        if isinstance(part, Lost):
            return _choice(codes.LOSE, self._plank_number(part.plank))
        if isinstance(part, Plank):
            return _choice(codes.TAKE, self._plank_number(part))
        if part is None:
            return _choice(codes.IDLE)
        island = self.tables.support_index[part] if self.position.board.is_island(part) else None
        return _choice(codes.STONE if card in STONE_CARDS else codes.UNSTONE, island)

    def actions(self, moves: Iterable[int]) -> tuple[Action, ...]:
        """A line of exact moves as one action per slot."""
        actions: list[Action] = []
        for move in moves:
            card, kind = self.cards[move & 31], move >> codes.KIND_SHIFT & 15
            if kind in (codes.CANCEL, codes.FALL):
                actions.append(Action(card, outcome="falls" if kind == codes.FALL else "cancelled"))
                continue
            if kind == codes.IDLE and card == "move2":
                actions.append(Action(card, outcome="stays"))
                continue
            parts = () if is_dragon(card) else self._parts(move)
            if actions and _is_half(actions[-1]):
                parts = actions.pop().parts + parts
            actions.append(Action(card, parts))
        return tuple(actions)

    def _parts(self, move: int) -> tuple[Part, ...]:
        kind = move >> codes.KIND_SHIFT & 15
        x, y = move >> codes.X_SHIFT & 2047, move >> codes.Y_SHIFT & 65535
        if kind in (codes.STONE, codes.UNSTONE):
            return (self.tables.supports[x],)
        if kind == codes.LAY:
            return (Laid(self.planks[x], self.tables.spans[y]),)
        if kind == codes.LOSE:
            return (Lost(self.planks[x]),)
        if kind == codes.TAKE:
            return (self.planks[x],)
        if kind == codes.STEP:
            return (self.places[x],)
        if kind == codes.HOP:
            return self.places[y], self.places[x]
        return (None,)


def _is_half(action: Action) -> bool:
    return 0 < len(action.parts) < part_count(action.card)
