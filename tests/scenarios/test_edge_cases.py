from functools import cache

import pytest

import rdsolve
from rdsolve.files.shipped import edge_cases
from rdsolve.logic.formulas import FORMULAS
from rdsolve.rules.catalogue import CATALOGUE, RULE_IDS
from tests.cli.running import cli

CLAUSES = [(rule, occasion) for rule in FORMULAS for occasion in FORMULAS[rule]]


@cache
def scenarios(rule):
    return [rdsolve.load_puzzle(name) for name in edge_cases(rule)]


def passes(rule):
    return all(verdict.passed for each in scenarios(rule) for verdict in rdsolve.verify(each))


@pytest.mark.parametrize("rule", [*CATALOGUE, "examples"])
def test_edge_cases_hold(rule):
    assert scenarios(rule)
    assert [v.failures for v in rdsolve.verify(*scenarios(rule)) if not v.passed] == []


@pytest.mark.parametrize("rule", CATALOGUE.values(), ids=CATALOGUE)
def test_every_rule_and_ruling_is_shown_from_both_sides(rule):
    names = {name.rpartition("/")[2] for name in edge_cases(rule.id)}
    assert {"inside", "outside"} <= names
    assert {name.replace("inside", "outside") for name in names if "inside" in name} <= names
    assert not rule.ruling or any(name.startswith("ruling-") for name in names)


def test_there_is_one_formula_for_each_rule_id():
    assert set(FORMULAS) == set(RULE_IDS)


def test_the_five_examples_are_there():
    assert [name[-1] for name in edge_cases("examples")] == list("12345")


@pytest.mark.parametrize(("rule", "occasion"), CLAUSES)
def test_dropping_any_clause_of_a_formula_fails_an_edge_case(monkeypatch, rule, occasion):
    monkeypatch.setitem(FORMULAS[rule], occasion, lambda *_: ())
    assert not passes(rule)


def test_rules_points_to_the_edge_cases():
    names = cli("rules", "stone-limit", "--json").json["rules"][0]["edge_cases"]
    assert names == ["edge-cases/stone-limit/inside", "edge-cases/stone-limit/outside"]
    assert names[0] in cli("rules", "stone-limit").out
    assert cli("verify", *names).code == 0
