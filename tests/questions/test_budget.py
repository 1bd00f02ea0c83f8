import pytest

from rdsolve.errors import LimitError
from rdsolve.questions.budget import Budget, TimeLimitError


def test_a_child_ends_with_its_parent_and_counts_on_its_own():
    parent = Budget(memory_mb=3, nodes=5)
    child = parent.child(60, nodes=10)
    child.poll(10)
    assert (parent.nodes, child.memory_mb) == (0, 3)
    with pytest.raises(LimitError, match="10 positions"):
        child.poll(1)
    parent.cancel()
    with pytest.raises(LimitError, match="cancelled"):
        parent.child().poll()
    late = Budget(0).child(60)
    assert late.time_left == 0
    with pytest.raises(TimeLimitError):
        late.poll()


def test_a_cap_holds_only_within_its_block_and_never_lifts_a_limit():
    budget = Budget(nodes=100)
    with pytest.raises(LimitError, match="enough"), budget.capped("enough", nodes=5):
        budget.poll(6)
    budget.poll(90)
    with pytest.raises(LimitError, match="100 positions"), budget.capped("more", nodes=50):
        budget.poll(5)
