"""The patterns let additions through, and nothing else."""

import pytest

from tests.release.patterns import differences, pattern

ANSWER = {
    "length": 2,
    "turns": None,
    "forced": True,
    "reason": "why",
    "routes": [["6", "11"], ["7"]],
    "steps": [{"slot": 1, "next": {"slot": 2}}, {"slot": 2, "next": None}],
    "rules": [{"id": "one", "text": "words"}],
}
PATTERN = pattern(ANSWER, ["steps"])


@pytest.mark.parametrize(
    "change",
    [
        {"nodes": 7},
        {"reason": "better words"},
        {"routes": [["7"], ["6", "11"]]},
        {"steps": [{"slot": 5, "next": None, "more": 1}]},
        {"rules": [{"id": "new", "text": ""}, {"id": "one", "text": ""}]},
    ],
)
def test_what_may_change(change):
    assert list(differences(PATTERN, ANSWER | change)) == []


@pytest.mark.parametrize(
    "change",
    [
        {"length": 3},
        {"length": "2"},
        {"turns": 0},
        {"forced": 1},
        {"reason": None},
        {"routes": [["11", "6"], ["7"]]},
        {"routes": [["6", "11"], ["7"], ["8"]]},
        {"steps": []},
        {"steps": [{"slot": 1, "next": {}}]},
        {"rules": [{"id": "new", "text": ""}]},
        {"rules": [{"id": "one"}]},
    ],
)
def test_what_may_not(change):
    assert list(differences(PATTERN, ANSWER | change))


@pytest.mark.parametrize("key", ANSWER)
def test_no_key_may_go(key):
    less = {name: value for name, value in ANSWER.items() if name != key}
    assert list(differences(PATTERN, less)) == [f".{key}: is missing"]
