"""Once the opponents have nothing left to do, the rest is a question for the solo engine.

One solo kernel serves every ending in which the same cards are to come and the opponents' pawns
stand in the same places, so what it learns of one ending it knows for the rest.
"""

from dataclasses import replace
from typing import Any

from rdsolve.engines.common.cards import DRAGON
from rdsolve.engines.common.tables import numbers, zeros
from rdsolve.engines.duel.codes import IDLE, OPEN
from rdsolve.engines.duel.script import Script
from rdsolve.engines.solo import SoloEngine
from rdsolve.engines.solo.codes import GONE, IN_RESERVE
from rdsolve.engines.solo.kernel import Kernel
from rdsolve.engines.solo.task import Task
from rdsolve.errors import LimitError
from rdsolve.model.actions import Action
from rdsolve.model.pieces import Laid, Place
from rdsolve.model.position import Player, Position
from rdsolve.questions.budget import Budget
from rdsolve.questions.question import Question

SEVERAL_KERNELS, MOST_KERNELS = 3, 200


class Endings:
    """An ending starts with a turn."""

    def __init__(self, script: Script, position: Position, budget: Budget) -> None:
        self.pieces, self.script = script.pieces, script
        self.position, self.budget = position, budget
        self.supported = SoloEngine.declaration.supports(position.rules)
        self.where = zeros(self.pieces.planks)
        self.quiet = 0
        self.forget()

    def forget(self) -> None:
        self.kernels: dict[tuple[int, ...], tuple[Task, Kernel, Any]] = {}
        self.share = self.budget.child(memory_mb=self.budget.memory_mb / 2)

    def load(self, position: Position, now: int, limit: int) -> None:
        """Find the time from which no opponent acts before `limit`."""
        script = self.script
        self.position, self.quiet = position, now
        for cell in range(now * script.players, limit * script.players):
            card = script.card[cell]
            if cell % script.players != script.hero and card != IDLE and card < DRAGON:
                self.quiet = cell // script.players + 1

    def begins(self, time: int) -> bool:
        script = self.script
        if not self.supported or time < self.quiet or (time + script.offset) % script.slots:
            return False
        if script.forfeited:
            return False
        for later in range(time, script.turn_end(time) if time == script.now else 0):
            if script.card[later * script.players + script.hero] != OPEN:
                return False
        return True

    def line(self, time: int, limit: int, nodes: int) -> tuple[Action, ...] | None:
        """The hero's actions in a line that wins from here by `limit`. Empty if it loses.

        None if so many nodes don't settle it. They are counted only between two lengths.
        """
        moves = None
        try:
            task, kernel = self.set_up(time)
            # With slots to spare the solo search wanders, and a longer line has a larger zone.
            for deadline in range(1, min(limit - time, task.horizon) + 1):
                if self.share.nodes > nodes:
                    return None
                if moves := kernel.search(deadline):
                    break
        except LimitError:
            if not self.make_room():
                raise
            return self.line(time, limit, nodes)
        return task.actions(moves) if moves else ()

    def stones_matter(self, time: int, limit: int) -> bool:
        """For an ending that is lost: whether it might be won with other stones on the board."""
        try:
            task, kernel = self.set_up(time)
            return kernel.may_win_with_any_stones(min(limit - time, task.horizon))
        except LimitError:
            self.make_room()
            return True

    def make_room(self) -> bool:
        """After a limit: whether other kernels had taken some of the memory."""
        crowded = len(self.kernels) > 1
        self.forget()
        self.budget.poll()
        return crowded

    def effort(self) -> int:
        """The solo kernels' nodes since this was last asked."""
        nodes = self.share.nodes
        self.share.nodes = 0
        return nodes

    def key(self, time: int) -> tuple[int, ...]:
        pieces = self.pieces
        key = [self.script.future[time]]
        for player in range(pieces.players):
            place = 0 if player == self.script.hero else pieces.pawn[player]
            key.append(place)
            key.append(pieces.where[place - pieces.villages] if place >= pieces.villages else 0)
        return tuple(key)

    def is_rare(self, time: int) -> bool:
        """Whether several kernels have been made, and none of them serves this ending."""
        return len(self.kernels) >= SEVERAL_KERNELS and self.key(time) not in self.kernels

    def set_up(self, time: int) -> tuple[Task, Kernel]:
        pieces = self.pieces
        hero = self.script.hero
        key = self.key(time)
        if key not in self.kernels:
            if len(self.kernels) == MOST_KERNELS:
                self.forget()
            self.kernels[key] = self.new_kernel(time)
        task, kernel, planks = self.kernels[key]
        pawn = pieces.pawn[hero]
        for number in range(kernel.state.movable):
            where = pieces.where[planks[number]]
            if where >= pieces.spans:
                where = IN_RESERVE if where == pieces.spans + hero else GONE
            self.where[number] = where
            if pieces.pawn[hero] == pieces.villages + planks[number]:
                pawn = pieces.villages + number
        kernel.state.start_from(self.where, pieces.stone, pawn)
        return task, kernel

    def new_kernel(self, time: int) -> tuple[Task, Kernel, Any]:
        """A kernel for a board with only the opponents' pawns on it, and its planks' numbers."""
        pieces = self.pieces
        tables = pieces.tables
        players = []
        held = []
        for number in range(pieces.players):
            player = self.position.players[number]
            place = pieces.home[number] if number == self.script.hero else pieces.pawn[number]
            pawn: Place = tables.supports[min(place, pieces.villages - 1)]
            if place >= pieces.villages:
                pawn = pieces.names[place - pieces.villages]
                held.append(Laid(pawn, tables.spans[pieces.where[place - pieces.villages]]))
            program = player.program[time - self.script.now :]
            players.append(Player(player.colour, pawn, (), player.hand, (), program, player.then))
        position = replace(self.position, players=tuple(players), slot=1, resolved=0)
        position = position.with_planks(held).with_stones([])
        hero = position.colours[self.script.hero]
        slots = Question(position, hero, self.script.length - time).slots
        spare = [plank for plank in pieces.names if not position.span_of(plank)]
        task = Task(position, hero, slots, spare)
        planks = numbers([pieces.plank_index[plank] for plank in task.planks])
        return task, Kernel(task, self.share), planks
