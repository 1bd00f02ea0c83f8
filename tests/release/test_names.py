"""The release's public names, signatures and attributes are all still there."""

import builtins
from importlib import import_module

import pytest

from rdsolve import errors
from tests.release.patterns import assert_matches
from tests.release.running import recorded
from tests.release.surface import KINDS, field_order, parameters, plain, samples


def assert_takes(wanted, function):
    """Any call that the release took means the same. So a new parameter needs a default, and
    comes after those that can be given by position."""
    found = parameters(function)
    names = [name for name, *_ in wanted]
    assert_matches(wanted, [each for each in found if each[0] in names])
    positional = [name for name, kind, *_ in wanted if "positional" in kind]
    assert [name for name, *_ in found[: len(positional)]] == positional
    added = [each for each in found if each[0] not in names]
    assert [name for name, kind, *default in added if not (default or "var" in kind)] == []


def assert_has_members(wanted, cls):
    assert field_order(cls)[: len(wanted["fields"])] == wanted["fields"]
    assert issubclass(cls, tuple) or not wanted["is_tuple"]
    for name, signature in wanted["methods"].items():
        assert_takes(signature, getattr(cls, name))


@pytest.mark.parametrize("path", recorded("names"))
def test_a_public_name(path):
    wanted = recorded("names")[path]
    home, _, name = path.rpartition(".")
    thing = getattr(module := import_module(home), name)
    if wanted.get("exported"):
        assert name in module.__all__
    if "value" in wanted:
        assert_matches(wanted["value"], plain(thing))
    if "parameters" in wanted:
        assert_takes(wanted["parameters"], thing)
    if "fields" in wanted:
        assert_has_members(wanted, thing)
        known = {*dir(thing), *field_order(thing)}
        assert [each for each in wanted["attributes"] if each not in known] == []
    for base in wanted.get("bases", ()):
        assert issubclass(thing, getattr(errors, base, None) or getattr(builtins, base))


@pytest.fixture(scope="module")
def results(shared_folder):
    return samples()


@pytest.mark.parametrize("path", recorded("reachable"))
def test_what_a_puzzle_or_a_result_leads_to(path, results):
    """These classes may be renamed or moved, so each is found by an expression for one."""
    wanted, thing = recorded("reachable")[path], eval(path, dict(results))
    assert_has_members(wanted, type(thing))
    for name, kind in wanted["attributes"].items():
        assert isinstance(getattr(thing, name), KINDS.get(kind, object)), name
