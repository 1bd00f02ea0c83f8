"""Which spans the pawn can enter. `test_exact` compares whole searches with and without this."""

import pytest

from rdsolve.engines.common.tables import tables_of
from rdsolve.engines.solo.kernel import Kernel
from rdsolve.engines.solo.reach import Reach
from rdsolve.engines.solo.task import Task
from rdsolve.engines.solo.whole_moves import WholeMoves
from rdsolve.files.boards import standard_board
from rdsolve.model.pieces import Laid
from rdsolve.model.position import Position
from rdsolve.questions.budget import Budget
from tests.asking import solo_slots


def in_reach(lacking, deadline):
    """Pink stands on yellow-1, seven steps from its goal. From home it is six."""
    position = Position.start(standard_board(), ["pink"]).with_stones(["1"])
    *reserve, plank = position.player("pink").reserve
    span = next(s for s in tables_of(position.board).spans if str(s) == "yellow-1")
    position = position.with_reserve("pink", reserve).with_planks([Laid(plank, span)])
    hand = tuple(card for card in position.player("pink").hand if card not in lacking)
    position = position.with_changed("pink", pawn=plank, hand=hand)
    task = Task(position, "pink", solo_slots(position, "pink", 8))
    kernel = Kernel(task, Budget())
    reach = Reach(task, WholeMoves(task, kernel.state, kernel.bound.costs, Budget()))
    return {
        str(s) for s, near in zip(task.tables.spans, reach.spans(deadline), strict=True) if near
    }


@pytest.mark.parametrize(
    ("lacking", "deadline", "expected"),
    [
        pytest.param(["move2"], 31, True, id="a step aside, and then a jump that falls"),
        pytest.param(["move2"], 30, False, id="no turn to spare"),
        pytest.param(["move2", "jump"], 31, False, id="no card to fall by"),
        pytest.param(["move2", "jump"], 36, True, id="a turn to walk home"),
    ],
)
def test_a_plank_off_the_way_is_in_reach_only_with_a_step_to_spare(lacking, deadline, expected):
    assert ("pink-1" in in_reach(lacking, deadline)) == expected


def test_no_span_is_in_reach_without_a_win_in_time():
    assert in_reach(["move2"], 25) == set()
    assert in_reach(["move2"], 26) == {"pink-6", "6-11", "11-17", "17-22", "black-22"}
