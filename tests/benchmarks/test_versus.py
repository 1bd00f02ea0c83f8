"""The comparison's own rules. Nothing here is timed."""

import pytest

from rdsolve.rules import legality
from tests.benchmarks import suite, versus
from tests.benchmarks.contestants import CONTESTANTS, Contestant, Limits, Result

OURS = {"rdsolve": Result("solved", 0.01, 0.2, 7)}


def test_the_lead_is_over_the_best_peer_and_a_timeout_counts_as_the_limit():
    slow, quick = Result("timeout", 10, 11), Result("solved", 2, 20, 7)
    assert versus.lead(OURS | {"a": slow}) == 1000
    assert versus.lead(OURS | {"a": slow, "b": quick}) == 200
    assert versus.lead(OURS | {"a": slow, "b": quick}, "whole") == 100


def test_a_missing_peer_is_never_beaten():
    result = Contestant("no_such_package", None).run(None, None, None)
    assert result.status == "missing"
    assert versus.lead(OURS | {"a": result}) is None


@pytest.mark.parametrize("length", [6, 8, None])
def test_another_length_is_a_failure(length):
    versus.require_agreement("case", OURS | {"a": Result("timeout", 10, 11)})
    with pytest.raises(versus.DisagreementError):
        versus.require_agreement("case", OURS | {"a": Result("solved", 1, 2, length)})


def test_the_suite_is_legal():
    cases = suite.cases(every_table=True)
    assert len({case.name for case in cases}) == len(cases) == 38 + 31 + 21
    assert not any(legality.position_violations(case.position) for case in cases)


@pytest.mark.parametrize("name", CONTESTANTS)
def test_each_contestant_solves_a_short_case(name, tmp_path):
    case = next(case for case in suite.standard() if case.name == "standard-11")
    result = CONTESTANTS[name].run(case, tmp_path, Limits(60, 2048))
    if result.status == "missing":
        pytest.skip(f"{name} is not installed")
    assert (result.status, result.length) == ("solved", 1)
