"""One kernel, built for a board that is all but bare, answers for many positions in turn."""

import random

import pytest

from rdsolve.engines.common.tables import numbers
from rdsolve.engines.solo import SoloEngine
from rdsolve.engines.solo.codes import GONE, IN_RESERVE
from rdsolve.engines.solo.kernel import Kernel
from rdsolve.engines.solo.task import Task
from rdsolve.files.boards import standard_board
from rdsolve.questions.budget import Budget
from rdsolve.questions.question import Question
from rdsolve.rules import effects, turns
from tests.strategies import legal_position, small_board, with_other_rules


def shared_kernel(position, hero, horizon):
    """Only the opponents' pawns and their planks are on its board."""
    board = position.board
    pawns = [player.pawn for player in position.players if player.colour != hero]
    bare = position.with_planks(laid for laid in position.planks if laid.plank in pawns)
    bare = bare.with_stones([]).with_changed(hero, pawn=hero, reserve=())
    spare = [plank for seat in board.seats for plank in board.planks_of(seat) if plank not in pawns]
    task = Task(bare, hero, Question(bare, hero, horizon).slots, spare)
    return task, Kernel(task, Budget())


def load(task, kernel, position):
    tables, player = task.tables, position.player(task.hero)
    where = {laid.plank: tables.span_index[laid.span] for laid in position.planks}
    where |= dict.fromkeys(player.reserve, IN_RESERVE)
    kernel.state.start_from(
        numbers(where.get(plank, GONE) for plank in task.planks),
        numbers(map(position.is_support, tables.supports)),
        task.places.index(player.pawn),
    )


def shuffled(rng, position, hero):
    """Anyone may move a stone or a plank, but only the hero its pawn."""
    for _ in range(rng.randint(1, 4)):
        colour = rng.choice([hero, *position.colours])
        card = rng.choice(["stone1", "plank1", "remove", "move1" if colour == hero else "plank1"])
        action = rng.choice(list(effects.card_actions(position, colour, card)))
        moved = effects.after(position, colour, action)
        if not (moved.winner or moved.player(colour).forfeited):
            position = moved
    return position


@pytest.mark.parametrize(
    ("board", "seeds"), [(lambda rng: small_board(rng, 5), 60), (lambda _: standard_board(), 15)]
)
def test_a_shared_kernel_answers_as_a_fresh_one_does(board, seeds):
    verdicts = []
    for seed in range(seeds):
        rng = random.Random(seed)
        position, hero = legal_position(rng, board(rng))
        position = with_other_rules(rng, position, SoloEngine.declaration.rules)
        task, kernel = shared_kernel(position, hero, 10)
        for _ in range(0 if position.winner or not task.horizon else 12):
            position = shuffled(rng, position, hero)
            fresh = Kernel(Task(position, hero, Question(position, hero, 10).slots), Budget())
            load(task, kernel, position)
            for deadline in (rng.randint(1, min(task.horizon, 12)) for _ in range(3)):
                line = kernel.search(deadline)
                assert bool(line) == bool(fresh.search(deadline)), seed
                verdicts.append(bool(line))
                if line:
                    actions = task.actions(line)
                    *_, last = turns.play_line(position, hero, actions)
                    assert last.after.winner == hero
                    assert len(actions) <= deadline
    assert min(verdicts.count(True), verdicts.count(False)) > 2 * seeds
