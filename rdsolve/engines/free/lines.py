"""A real line on a shape's points.

A shape leaves out what the cards compel: spare stones, spare planks and idle slots. So its points,
with some for spare stones, become the islands of a made-up board, and the exact solver for centred
stones plays on that. The reference then judges its line in the real game.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from rdsolve.engines.common.engine import Wanted
from rdsolve.engines.common.tables import bits
from rdsolve.engines.duel import DuelEngine
from rdsolve.engines.free.initial import InitialPieces
from rdsolve.engines.free.shapes import Shape
from rdsolve.engines.free.slack import Room, Snapshot
from rdsolve.engines.solo import SoloEngine
from rdsolve.errors import RdsolveError
from rdsolve.model.actions import ANY, Action, Part
from rdsolve.model.board import Island
from rdsolve.model.cards import BASIC_CARDS, STONE_CARDS, part_count
from rdsolve.model.geometry import Point, distance_squared
from rdsolve.model.pieces import Laid, support_order
from rdsolve.model.position import Position
from rdsolve.questions.answers import MAX_SLOTS
from rdsolve.questions.budget import Budget
from rdsolve.questions.lines import fault_of
from rdsolve.questions.question import Question
from rdsolve.rules import building
from rdsolve.rules.region import Region

Line = tuple[Action, ...]

_SPARE_POINTS = 9
_MEMORY_MB = 12
"""What one made-up board's search may use. Unlike a time limit, it ends it at the same point."""


def wins(position: Position, hero: str, line: Sequence[Action]) -> bool:
    return not fault_of(Question(position, hero, MAX_SLOTS), line)


def written_points(position: Position) -> list[str]:
    """The stones that the players' written programs name."""
    names: list[Part] = []
    for entry in (entry for player in position.players for entry in player.program):
        for part in entry.parts:
            names += part.span if isinstance(part, Laid) else [part]
    return [n for n in names if isinstance(n, str) and not position.board.is_village(n)]


def centred(position: Position, names: Sequence[str]) -> Position:
    """The position on a made-up board, whose islands' centres are just these stones' points."""
    board, known = position.board, {*names, *position.board.seats}
    islands = tuple(Island(name, board.points[name]) for name in sorted(names, key=support_order))
    spans = tuple(item for item in board.spans if known.issuperset(item[0]))
    return replace(
        position,
        board=replace(board, islands=islands, spans=spans),
        rules=replace(position.rules, stone_placement="centre"),
    )


class Builder:
    def __init__(self, initial: InitialPieces, budget: Budget) -> None:
        self.initial, self.budget = initial, budget
        self.position = position = initial.position
        self._written = written_points(position)
        self._tried: set[tuple[object, ...]] = set()
        ample = replace(position.rules, stone_supply=len(position.stones) + 1)
        self._open = list(self._sample(Region(replace(position, rules=ample))))

    def _sample(self, region: Region) -> Iterator[Point]:
        """Some legal points, well spread: in the water a lattice, else one on each island."""
        board = self.initial.board
        if self.initial.water:
            rows, stride = region.rows(), max(board.size[0] // 12, 1)
            for y in rows[:: max(len(rows) // 12, 1)]:
                for start, end in region.runs(y):
                    yield from ((x, y) for x in {*range(start, end, stride), end})
            return
        for name, (x, y) in board.islands:
            self.budget.spend(100)
            broken = {v.rule for v in building.stone_violations(region.position, name)}
            if broken == {"plank-clearance"}:
                rim = range(-board.rim, board.rim + 1, max(board.rim // 8, 1))
                around = (
                    (min(max(x, start), end), y + dy)
                    for dy in rim
                    for start, end in region.runs(y + dy)
                )
                near = (at for at in around if distance_squared(at, (x, y)) <= board.rim**2)
                x, y = next(near, (x, y))
            yield x, y

    def _with_spares(self, names: Iterable[str], candidates: Iterable[Point]) -> list[str]:
        """These stones, and each of the candidates that can stand beside them all."""
        position = self.position
        kept = list(dict.fromkeys(names))
        for name in map(position.stone_at, candidates):
            self.budget.spend(len(kept) * (2 if self.initial.water else 20))
            if not any(building.standing_violations(position, name, kept)):
                kept.append(name)
        return kept

    def _out_of_the_way(self, names: Sequence[str]) -> Iterator[Point]:
        """Points for spare stones: in the water, each as far as can be from everything else."""
        if not self.initial.water:
            yield from self._open
            return
        board = self.initial.board
        taken = [board.points[name] for name in (*board.seats, *names)]
        room = {
            at: min(distance_squared(at, other) for other in taken) for at in sorted(self._open)
        }
        for _ in range(min(_SPARE_POINTS, len(room))):
            yield (chosen := max(room, key=room.__getitem__))
            room = {at: min(far, distance_squared(at, chosen)) for at, far in room.items()}

    def first_line(self, within: int) -> Line | None:
        """The best line with stones at the islands' centres, which the search then has to beat."""
        names = self._with_spares(
            [*self.position.stones, *self._written], self.initial.board.centres
        )
        return self._solve(self._with_spares(names, self._out_of_the_way(names)), within)

    def line(self, shape: Shape, within: int) -> Line | None:
        """The best line on a shape's points, if there is one within that many slots."""
        planned = shape.plays[-1].time + 1
        within = min(within, planned + self.position.rules.slots)
        new = self._untangled(shape)
        names = [*self.position.stones, *self._written, *new]
        spares = self._with_spares(names, self._out_of_the_way(names))
        unused = [name for name in spares if name not in names]
        best = None
        # The more of the shape is written in, the quicker the search. Only written stones and
        # removals tell the made-up board that a new stone must wait for an old one to go.
        for written in (BASIC_CARDS, (*STONE_CARDS, "remove"), ()):
            program = self._program(shape, written, new, list(unused))
            if line := self._solve(spares, within, program, guided=written == BASIC_CARDS):
                best, within = line, len(line) - 1
                if len(line) <= planned:
                    break
        return best

    def _untangled(self, shape: Shape) -> list[str]:
        """The shape's points, moved if its own new pieces are in each other's way."""
        initial, walk = self.initial, shape.walk
        new = {f"#{i}": point for i, point in enumerate(shape.points)}
        names = [*initial.names, *new]
        snapshots = []
        for state in (play.after for play in shape.plays):
            there = state.down & ~state.gone
            lying = [
                *enumerate(zip(initial.planks, initial.ends, strict=True)),
                *enumerate(zip(state.laid, walk.links, strict=True), initial.obstacles),
            ]
            first_new = initial.obstacles + len(walk.links)
            stones = [n for s, n in enumerate(initial.names) if initial.stone_bit(s) & there]
            stones += [f"#{i}" for i in bits(there >> first_new)]
            planks = [
                (p.size, names[a], names[b]) for i, (p, (a, b)) in lying if p and there >> i & 1
            ]
            snapshots.append(Snapshot(stones, planks))
        self.budget.spend(3_000 + 300 * initial.obstacles)
        room = Room(self.position, snapshots, new)
        moved = room.widen(new, enough=0)
        return [self.position.stone_at(at) for at in (moved if room.slack() >= 0 else new).values()]

    def _program(
        self, shape: Shape, cards: Sequence[str], new: list[str], spares: list[str]
    ) -> list[Action]:
        """The hero's program, with the shape's plays of these cards written in."""
        player = self.position.player(self.initial.hero)
        waited = self.position.has_resolved(player.colour)
        count = max(shape.plays[-1].time + 1 + waited, len(player.program))
        program = [player.entry(ahead) for ahead in range(count)]
        program[waited:] = [entry if entry.names_card else ANY for entry in program[waited:]]
        for play in shape.plays:
            card, entry = BASIC_CARDS[play.card.bit_length() - 1], program[play.time + waited]
            if card not in cards or not entry.is_open:
                continue
            parts = shape.choices(self.initial, play, new)
            if card in STONE_CARDS and len(parts) < part_count(card) and spares:
                # With the supply nearly spent, the second stone may have to be `none`.
                parts += [spares.pop()] if self.initial.supply > 3 * len(new) else []
            if len(parts) == part_count(card):
                program[play.time + waited] = Action(card, tuple(parts))
            elif parts and card != "move2":  # Half a move2 may be another card's work.
                program[play.time + waited] = Action(card)
        return program

    def _solve(
        self,
        names: Sequence[str],
        within: int,
        program: Sequence[Action] | None = None,
        guided: bool = False,
    ) -> Line | None:
        position, hero = self.position, self.initial.hero
        key = (*names, within, *(program or ()))
        if within < 1 or key in self._tried:
            return None
        self._tried.add(key)
        made_up = centred(position, names)
        if program is not None:
            made_up = made_up.with_program(hero, program)
        turns = position.turns_spanned(within + position.has_resolved(hero))
        part = self.budget.child(memory_mb=_MEMORY_MB * (4 if guided else 1))
        try:
            question = Question.ask(made_up, hero, turns)
            engine = (DuelEngine if question.is_duel else SoloEngine)(question, part)
            solution = engine.solve(Wanted())
        except RdsolveError:  # The points may make a board too dense to search.
            return None
        self.budget.spend(20_000 + 2 * part.nodes)
        line = solution.actions
        return line if 0 < len(line) <= within and wins(position, hero, line) else None
