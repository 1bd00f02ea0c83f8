"""In Chromium: no ordinary action loses work, misleads, or does what was not meant."""

import re
from contextlib import ExitStack

from playwright.sync_api import expect

from tests.web.browsing import START
from tests.web.camera import PHOTO
from tests.web.serving import ENDLESS, serving, text_of

BLANK = '<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}"/>'.format(*PHOTO)


def test_an_old_tab_never_saves_over_another_file(bench, tmp_path):
    first, copy = tmp_path / "a.toml", tmp_path / "copy.toml"
    for each in (first, copy):
        each.write_text(START)
    with ExitStack() as running:
        server = running.enter_context(serving(first))
        with bench.another_tab(server.url) as tab:
            tab.press("Put a stone on island 1")
            running.close()
            running.enter_context(serving(copy, port=server.port))
            tab.press("Save")
            expect(tab.notice).to_contain_text("Nothing was saved")
            tab.reload()
            tab.pick("Unsaved edits", "0")
            expect(tab.piece("stone", "1")).to_have_count(1)
            expect(tab.button("Save")).to_have_count(0)
    assert (first.read_text(), copy.read_text()) == (START, START)


def test_typed_text_is_saved_built_on_and_never_dropped(bench, file):
    bench.unfold("The file as text")
    source = bench.page.get_by_label("The file's text")
    source.fill(f"# One\n{START}")
    bench.press("Save")
    assert file.read_text() == f"# One\n{START}"
    source.fill(f"# Two\n{START}")
    bench.press("Put a stone on island 1")
    expect(source).to_have_value(re.compile(r"# Two.*22, 1]", re.DOTALL))
    source.fill("half [")
    bench.press("Save")
    expect(bench.notice).to_contain_text("The text that you typed can't be used yet")
    bench.press("New", "Undo")
    expect(source).to_have_value("half [")
    bench.press("Discard", "Redo")
    expect(source).to_have_value("half [")


def test_each_tabs_edits_outlast_the_other_tab(bench, server):
    with bench.another_tab(server.url) as second:
        second.press("Put a stone on island 1")
    bench.tab("Solve")
    with bench.another_tab(server.url) as third:
        expect(third.piece("stone", "1")).to_have_count(1)
    bench.tab("Edit")
    bench.press("Put a stone on island 2")
    bench.pick("Puzzles", "02-leapfrog")
    bench.reload()
    expect(bench.notice).to_contain_text("mine.toml has unsaved edits")
    bench.press("Go back to them")
    expect(bench.piece("stone", "2")).to_have_count(1)
    bench.press("Save")
    bench.pick("Unsaved edits", "0")
    expect(bench.piece("stone", "1")).to_have_count(1)


def test_undo_in_play_is_about_the_game(bench):
    bench.press("Put a stone on island 1")
    bench.tab("Play")
    bench.press("stone1", "plank1", "move2", "jump", "move1")
    bench.button("Commit the cards").dblclick()
    bench.button("Put a stone on island 2").dblclick()
    bench.settle()
    expect(bench.notice).to_be_empty()
    expect(bench.piece("stone", "2")).to_have_count(1)
    bench.type("Control+z")
    expect(bench.piece("stone", "2")).to_have_count(0)
    bench.type("Control+Shift+z")
    bench.pick("Pick a puzzle", "02-leapfrog")
    bench.press("Undo", "Start again", "Undo")
    expect(bench.page.locator("#board [data-kind=stone]")).to_have_count(6)


def test_marks_are_undone_and_outlast_another_photo(bench):
    bench.press("Put a stone on island 1")
    dropped = bench.page.evaluate_handle(
        """(svg) => {
            const data = new DataTransfer();
            data.items.add(new File([svg], "one.svg", { type: "image/svg+xml" }));
            return data;
        }""",
        BLANK,
    )
    bench.tab("Your set")
    bench.page.dispatch_event(".stage", "drop", {"dataTransfer": dropped})
    expect(bench.page.locator("#photo")).to_be_visible()
    bench.point_at((100, 100), (1100, 100), (1100, 800), (100, 800), (200, 450), (1000, 450))
    marks = bench.page.locator(".mark")
    bench.type("Control+z")
    expect(marks).to_have_count(5)
    bench.press("Redo")
    bench.upload("Choose another photo", "two.svg", BLANK.encode(), "image/svg+xml")
    expect(marks).to_have_count(6)
    bench.press("No marks")
    expect(marks).to_have_count(0)
    bench.reload()
    bench.press("Undo", "Islands (0)")
    bench.point_at((600, 450))
    bench.fill("Top edge", "0")
    bench.press("Make the board")
    expect(bench.notice).to_contain_text("Top edge: must be from 1")
    bench.fill("Top edge", "200")
    bench.press("Make the board")
    # The correction takes the result away, and with it the room that the panel had scrolled into.
    bench.page.get_by_label("Top edge").fill("250")
    bench.button("Make the board").click(delay=20)
    expect(bench.panel).to_contain_text("250 × 175 mm")  # noqa: RUF001
    assert 1 in bench.data()["stones"]


def test_a_search_speaks_only_of_its_own_position(bench):
    bench.open(ENDLESS)
    bench.tab("Solve")
    bench.fill("Turns ahead", "9999")
    bench.press("Solve")
    expect(bench.notice).to_contain_text("Turns ahead: must be from 1 to")
    bench.fill("Turns ahead", "50")
    bench.press("Solve")
    expect(bench.panel).to_contain_text("no line is shorter than")
    bench.open(text_of("leapfrog"))
    expect(bench.panel).to_contain_text("A search for another position is still running")
    expect(bench.panel).not_to_contain_text("no line is shorter than")
    bench.press("Cancel")
    bench.tab("Design")
    expect(bench.page.get_by_label("Turns ahead")).to_have_value("")


def test_keys_and_double_clicks_do_one_thing(bench):
    bench.unfold("Players and programs")
    for name in ("Puzzles", "Add to pink's program"):
        bench.page.get_by_role("combobox", name=name).focus()
        bench.type("ArrowDown", "Escape")
    expect(bench.button("Undo")).to_be_disabled()
    bench.button("Put a stone on island 1").dblclick()
    bench.settle()
    expect(bench.notice).to_be_empty()
    expect(bench.piece("stone", "1")).to_have_count(1)
    bench.press("pink1")
    bench.button(re.compile("Lay pink1 on black-22")).focus()
    bench.type("Enter", "Tab")
    expect(bench.button("Place it anyway")).to_be_focused()


def test_hints_and_replies_come_into_view(bench):
    bench.pick("Puzzles", "duels/4-the-fork")
    bench.tab("Play")
    expect(bench.panel).to_contain_text("Opponents see your committed cards")
    bench.press("Hint", "Hint", "Hint", "Hint")
    expect(bench.button("Do it")).to_be_in_viewport(ratio=1)
    bench.tab("Solve")
    bench.press("Solve", "Try your own defence", "remove", "Remove yellow6")
    expect(bench.page.get_by_label("Replies")).to_be_in_viewport(ratio=1)
