from dataclasses import replace
from html.parser import HTMLParser

import pytest

import rdsolve
from rdsolve.files import shipped
from tests.cli.running import ROOT, cli

NASTY = "</style></h3><script>alert(1)</script><img src=x onerror=alert(1)>&amp;"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.ids, self.links, self.texts = set(), [], set(), []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.ids += [value for key, value in attributes if key == "id"]
        self.links |= {value for key, value in attributes if key in ("href", "src")}

    def handle_data(self, data):
        self.texts.append(data)


def source(name):
    return shipped.locate(name).read_text("utf-8")


def test_puzzles_come_easiest_first_then_hints_then_answers(tmp_path):
    out = tmp_path / "book.html"
    result = cli(
        "booklet", "take-a-dive", "marooned", "last-plank", "--out", out, "--json", "--jobs", 1
    )
    assert [each["length"] for each in result.json["puzzles"]] == [2, 7, None]
    page = Page(out)
    assert page.ids == [f"{kind}-{n}" for kind in ("puzzle", "answer") for n in (1, 2, 3)]
    assert page.links == {f"#{name}" for name in page.ids}
    order = [
        "You are red. Reach green in 7 slots.",
        "Hints",
        "The quickest way home is through the water.",
        "red > red-20 > 17-20 > 14-17 > 12-14 > green-12 > green",
        "Answers",
        "No. It is proven that nothing wins within 6 turns.",
    ]
    assert sorted(order, key=page.texts.index) == order


def test_users_words_stay_text(tmp_path):
    (tmp_path / "a.toml").write_text(
        "".join(f"{key} = '{key}{NASTY}'\n" for key in ("title", "hint", "description", "author"))
        + source("leapfrog")[source("leapfrog").index("\nhero") :]
    )
    out = tmp_path / "book.html"
    assert cli("booklet", tmp_path, "--out", out, "--title", NASTY).code == 0
    page = Page(out)
    assert not page.tags & {"script", "img"}
    assert {NASTY, f"1. title{NASTY}", f"hint{NASTY}", f"description{NASTY}"} <= set(page.texts)


@pytest.mark.parametrize(
    ("text", "code", "told"),
    [
        (source("leapfrog").replace("length = 3", "length = 4"), 1, "length: expected 4"),
        (source("marooned").partition("[expect]")[0], 1, "no line wins"),
        ('[players.pink]\npawn = "black"', 1, "already won"),
        ('[players.pink]\npawn = "pink3"', 2, "pawn-place"),
        ("[players.pink", 2, "bad.toml"),
    ],
)
def test_an_unsound_puzzle_is_refused(tmp_path, text, code, told):
    (tmp_path / "bad.toml").write_text(text)
    result = cli("booklet", "jetsam", tmp_path, "--out", tmp_path / "book.html", "--jobs", 1)
    assert (result.code, told in result.err) == (code, True)
    assert not (tmp_path / "book.html").exists()


def test_a_duel_is_printed_with_its_opponents(tmp_path):
    out = tmp_path / "book.html"
    assert cli("booklet", ROOT / "tests/cases/duel/duel-10.toml", "--out", out).code == 0
    assert "You are black. Reach pink in 1 slot, against any defence." in Page(out).texts


def test_an_author_is_credited_with_their_own_puzzles_only():
    puzzles = [replace(rdsolve.load_puzzle(name), author="") for name in ("leapfrog", "last-plank")]
    html = rdsolve.booklet(replace(puzzles[0], author="Ada"), puzzles[1]).html
    assert "2 puzzles (1 by Ada)" in html
    assert html.count(", by Ada") == 1
