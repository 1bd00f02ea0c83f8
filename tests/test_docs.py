"""The manual's examples run, and its tables match the code."""

import doctest
import re
import shlex
from dataclasses import asdict

import pytest

import rdsolve
from rdsolve.cli.app import group
from rdsolve.files import schema
from rdsolve.model.house_rules import READINGS
from rdsolve.model.position import Rules
from rdsolve.rules.catalogue import CATALOGUE
from tests.cli.running import ROOT, cli


def page(name):
    return (ROOT / name).read_text("utf-8")


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page(name), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("name", ["README.md", "docs/advice.md", "docs/api.md", "docs/games.md"])
def test_python_examples(name):
    results = doctest.testfile(str(ROOT / name), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed


@pytest.mark.parametrize("name", ["README.md", "docs/readings.md"])
def test_commands(name, tmp_path, monkeypatch):
    """A `$ rdsolve` line prints what follows it, where `...` stands for anything."""
    monkeypatch.chdir(tmp_path)
    sessions = re.split(r"^\$ rdsolve ", "".join(blocks(name, "console")), flags=re.MULTILINE)
    assert sessions[1:]
    for session in sessions[1:]:
        line, _, shown = session.partition("\n")
        result = cli(*shlex.split(line))
        assert result.code in (0, 1), result.err
        assert doctest.OutputChecker().check_output(shown, result.out, doctest.ELLIPSIS), result.out


def test_example_files():
    examples = blocks("README.md", "toml") + blocks("docs/reference.md", "toml")
    examples += blocks("docs/readings.md", "toml")
    verdicts = rdsolve.verify(*map(rdsolve.puzzle_from_text, examples))
    assert any(verdict.passed for verdict in verdicts)
    assert [verdict.failures for verdict in verdicts if verdict.failures] == []


def test_the_rules_page_has_every_rule_and_default():
    text = page("docs/rules.md")
    for rule in CATALOGUE.values():
        assert f"| `{rule.id}` | {rule.text} | {rule.ruling}" in text
    for reading in READINGS.values():
        assert [words for words in reading.words.values() if words not in text] == []
    for key, value in asdict(Rules()).items():
        assert re.search(rf'\| `{key}` \| [`"]*{str(value).lower()}[`"]* \|', text)


def test_the_manual_names_every_key_command_and_public_name():
    manual = "".join(path.read_text("utf-8") for path in (ROOT / "docs").glob("*.md"))
    keys = (*schema.HOMES, *rdsolve.__all__)
    assert [key for key in keys if not re.search(rf"`{key}\b", manual)] == []
    assert [name for name in group.list_commands(None) if f"rdsolve {name}" not in manual] == []


def test_every_public_name_loads():
    assert [getattr(rdsolve, name).__name__ for name in rdsolve.__all__] == rdsolve.__all__


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = []
    for path in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", path.read_text("utf-8")):
            name, _, anchor = link.partition("#")
            target = path.parent / name if name else path
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{path.name}: {link}")
    assert broken == []
