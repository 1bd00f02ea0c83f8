"""The designer's guide works as written."""

import doctest
import re
import shlex

from rdsolve.studio.analysis.difficulty import WEIGHTS
from tests.cli.running import cli
from tests.test_docs import blocks, page

GUIDE = "docs/designing.md"


def follow(session):
    for step in re.split(r"^\$ rdsolve ", session, flags=re.MULTILINE)[1:]:
        line, _, shown = step.partition("\n")
        result = cli(*shlex.split(line))
        assert result.code == ("Cook" in shown), result.err
        assert doctest.OutputChecker().check_output(shown, result.out, doctest.ELLIPSIS), result.out


def test_from_an_idea_to_a_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (draft,), (first, second) = blocks(GUIDE, "toml"), blocks(GUIDE, "console")
    (tmp_path / "hop.toml").write_text(draft)
    follow(first)
    mended = draft.replace(", 25]", "]").replace(
        "length = 4", 'length = 3\nroutes = 1\nneeds = ["jump"]'
    )
    (tmp_path / "hop.toml").write_text(mended)
    follow(second)
    assert (tmp_path / "hops.html").read_text("utf-8").count('class="puzzle"') == 4


def test_the_weights_are_those_of_the_code():
    assert [
        name for name, weight in WEIGHTS.items() if f"| {name} | {weight} |" not in page(GUIDE)
    ] == []
