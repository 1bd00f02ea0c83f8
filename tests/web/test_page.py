"""Each flow of the workbench, in real Chromium."""

import re
import tomllib
from math import dist

from playwright.sync_api import expect

import rdsolve
from tests.web.browsing import START
from tests.web.camera import PHOTO, corners, seen
from tests.web.serving import ENDLESS, text_of


def test_build_by_pointing_then_undo_and_reload(bench):
    bench.press("New", "Put a stone on island 6", "Put a stone on island 11", "pink2")
    expect(bench.page.locator("rect.target.legal")).to_have_count(1)
    too_far = bench.button("Lay pink2 on pink-6 (breaks plank-reach)")
    too_far.hover()
    expect(bench.readout).to_contain_text("pink2 is too short")
    too_far.click()
    expect(bench.notice).to_contain_text("plank-reach")
    expect(bench.piece("plank", "pink2")).to_have_count(0)
    bench.press("Place it anyway", "Find the smallest repair")
    expect(bench.piece("plank", "pink2")).to_have_attribute("data-broken", "1")
    expect(bench.panel).to_contain_text("Smallest repair: take away pink2")
    bench.press("Undo", "Lay pink2 on 6-11", "red6", "Start red6 at pink", "Lay red6 on pink-6")
    bench.press("pink's pawn", "Put pink's pawn on pink2", "Erase", "Remove red6", "Undo")
    bench.reload()
    data = bench.data()
    assert (data["stones"], data["planks"]) == ([6, 11], ["pink2 6-11", "red6 pink-6"])
    assert data["players"]["pink"]["pawn"] == "pink2"
    bench.press("Redo")
    expect(bench.piece("plank", "red6")).to_have_count(0)


def test_build_by_keyboard(bench):
    bench.press("New")
    bench.button("Put a stone on island 6").focus()
    bench.type("Enter", "ArrowDown", "Enter", "2")
    expect(bench.button("Lay pink2 on 6-11")).to_be_focused()
    bench.type("Enter")
    expect(bench.piece("plank", "pink2")).to_have_count(1)
    bench.type("Control+z")
    expect(bench.piece("plank", "pink2")).to_have_count(0)
    bench.type("Control+Shift+z", "p")
    expect(bench.button("Put pink's pawn on pink")).to_be_focused()
    bench.type("ArrowDown", "Space")
    assert bench.data()["players"]["pink"]["pawn"] == "pink2"


def test_players_programs_and_house_rules(bench):
    bench.unfold("Players and programs")
    bench.press("red plays", "Take pink1 from pink", "pink holds jump")
    bench.pick("Add to pink's reserve", "red2")
    bench.pick("Add to red's program", "dragon-pink")
    bench.pick("Add to red's program", "stone1")
    bench.fill("red's entry 2", "stone1 99")
    expect(bench.notice).to_contain_text("no island 99")
    bench.fill("red's entry 2", "stone1 9")
    bench.pick("red then", "?")
    bench.pick("First player", "red")
    bench.unfold("House rules")
    bench.fill("Planks on one stone", "1")
    expect(bench.panel).to_contain_text("stone-limit")
    data = bench.data()
    pink, red = data["players"]["pink"], data["players"]["red"]
    assert (pink["reserve"], "jump" in pink["hand"]) == (["pink6", "red2"], False)
    assert (red["program"], red["then"]) == (["dragon-pink", "stone1 9"], "?")
    assert (data["first"], data["rules"]) == ("red", {"stone_limit": 1})


def test_open_and_save(bench, file):
    bench.press("Put a stone on island 1")
    expect(bench.page.locator("header")).to_contain_text("mine.toml · unsaved")
    bench.press("Save")
    assert file.read_text() == START.replace("17, 22]", "17, 22, 1]")
    file.write_text(text_of("leapfrog"))
    bench.press("Save")
    expect(bench.notice).to_contain_text("changed on disk")
    bench.reload()
    expect(bench.page.get_by_role("heading", level=1)).to_have_text("Leapfrog")
    bench.press("Undo")
    bench.open("stones = [6")
    expect(bench.notice).to_contain_text("test.toml: line 1")
    expect(bench.piece("stone", "1")).to_have_count(1)
    bench.open(text_of("jetsam"))
    assert bench.download() == text_of("jetsam")
    bench.unfold("The file as text")
    bench.page.get_by_label("The file's text").fill(text_of("on-loan"))
    bench.reload()
    bench.unfold("The file as text")
    bench.press("Apply")
    expect(bench.page.get_by_role("heading", level=1)).to_have_text("On loan")


def test_words_stay_text(bench):
    words = "<b id=made>Bold</b> </svg> & more"
    bench.open(f'title = "{words}"\nhint = "{words}"\ndescription = "{words}"\n[players.pink]\n')
    bench.tab("Play")
    bench.press("Hint")
    expect(bench.page.get_by_text(words)).to_have_count(4)
    expect(bench.page.locator("#made")).to_have_count(0)


def test_solve_then_step_and_play(bench):
    bench.tab("Solve")
    bench.press("Solve")
    expect(bench.panel).to_contain_text("pink wins in 2 slots (1 turn). Proven shortest.")
    expect(bench.piece("plank", "pink6")).to_have_count(0)
    bench.press("Next step")
    bench.reload()
    expect(bench.piece("plank", "pink6")).to_have_count(1)
    expect(bench.page.locator("[aria-current] .card")).to_contain_text("plank")
    bench.press("To the start", "Play the line")
    expect(bench.readout).to_contain_text("pink has won")
    bench.tab("Edit")
    bench.press("Put a stone on island 1")
    bench.tab("Solve")
    expect(bench.panel).not_to_contain_text("Proven")


def test_a_long_solve_shows_progress_and_cancel_stops_it(bench, server):
    bench.open(ENDLESS)
    bench.tab("Solve")
    bench.fill("Time limit (s)", "600")
    bench.fill("Turns ahead", "50")
    bench.press("Solve")
    expect(bench.panel).to_contain_text("positions searched")
    bench.tab("Edit")
    bench.press("Put a stone on island 1")
    expect(bench.piece("stone", "1")).to_have_count(1)
    bench.reload()
    bench.tab("Solve")
    assert len(server.workers()) == 1
    bench.press("Cancel")
    assert server.workers() == []
    expect(bench.notice).to_contain_text("Nothing was decided")


def test_a_forced_win_answers_the_defence_picked(bench):
    bench.pick("Puzzles", "duels/4-the-fork")
    bench.tab("Solve")
    bench.press("Solve", re.compile("^1. If in slot 3 no plank"))
    expect(bench.button("Next step")).to_be_in_viewport(ratio=1)
    bench.press("Next step")
    expect(bench.readout).to_contain_text("yellow: take blue2")
    bench.press("Try your own defence", "remove", "Remove yellow6")
    expect(bench.page.locator(".line")).to_contain_text("blue plank2")
    bench.press("Take back", "Remove yellow4")
    expect(bench.page.locator(".line")).to_contain_text("yellow remove yellow4")
    expect(bench.page.locator(".line")).not_to_contain_text("remove yellow6")
    outcome = bench.page.locator("#outcome")
    defences = bench.page.locator("[aria-label$=hand] button, #board .target.legal")
    while expect(outcome.or_(defences).first).to_be_visible() or not outcome.count():
        defences.last.click()
        bench.settle()
    expect(outcome).to_have_text(re.compile("blue wins in [23] slots"))


def test_play_a_long_line_then_a_shortest_one_with_hints(bench):
    bench.tab("Play")
    bench.pick("Pick a puzzle", "01-last-plank")
    bench.press("stone1", "plank1", "move2", "jump")
    expect(bench.button("Commit the cards")).to_be_disabled()
    expect(bench.button("jump")).to_be_disabled()
    bench.press("move1", "Commit the cards", "Put a stone on island 1", "pink1")
    bench.press(re.compile("Lay pink1 on black-22"))
    expect(bench.notice).to_contain_text("plank-reach")
    bench.press("pink6", "Lay pink6 on black-22", "Step to pink6")
    bench.reload()
    bench.press("Step to black")
    expect(bench.page.locator("#judgement")).to_contain_text("the shortest line takes 2 slots")
    bench.pick("Pick a puzzle", "02-leapfrog")
    bench.press("Hint")
    expect(bench.page.get_by_label("Hints")).to_have_text("A pawn in the way is worth two steps.")
    bench.press("Hint", "Hint", "Hint")
    expect(bench.page.get_by_label("Hints")).to_contain_text("Begin with move1")
    bench.press("Do it", "Step to green2", "Jump over red4", "Land on red2")
    bench.press("Step to red6", "Step to red")
    expect(bench.page.locator("#judgement")).to_contain_text("Your line is a shortest one")
    bench.press("Next puzzle")
    expect(bench.page.get_by_role("heading", level=1)).to_have_text("On loan")


def test_analyse_and_save_the_answer(bench):
    bench.open(text_of("leapfrog").replace("length = 3", "length = 5"))
    bench.tab("Design")
    bench.press("Analyse", "Verify")
    expect(bench.page.locator(".findings")).to_contain_text("jump")
    expect(bench.panel).to_contain_text("An expectation fails")
    bench.press("Save the answer as [expect]")
    expect(bench.page.locator(".changes del")).to_contain_text(["length = 5"])
    expect(bench.page.locator("#expect")).to_contain_text("length = 5")
    bench.press("Write it")
    expect(bench.page.locator("#expect")).to_contain_text("length = 3")
    assert rdsolve.verify(rdsolve.puzzle_from_text(bench.download()))[0].passed


def test_a_board_from_a_photo(bench):
    size, villages = (400, 250), {"pink": (50, 125), "black": (350, 125)}
    islands = [(160, 110), (240, 140)]
    width, height = PHOTO
    photo = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"/><!--PHOTO-->'
    )

    def mark(points):
        bench.point_at(*(seen(point, size, pitch=20, roll=5) for point in points))

    bench.tab("Your set")
    bench.upload("Choose a photo", "notes.png", b"no picture", "image/png")
    expect(bench.notice).to_contain_text("can't show it")
    bench.upload("Choose a photo", "mine.svg", photo.encode(), "image/svg+xml")
    mark([*corners(size), *villages.values()])
    bench.fill("Colour of village 2", "Black")
    bench.press("Islands (0)")
    mark([islands[0], (200, 30), (300, 220)])
    bench.button("island 3").press("Delete")
    start, end = bench.on_screen(seen(p, size, pitch=20, roll=5) for p in ((200, 30), islands[1]))
    bench.page.mouse.move(*start)
    bench.page.mouse.down()
    bench.page.mouse.move(*end)
    bench.page.mouse.up()
    bench.fill("Top edge", "400")
    bench.fill("Planks' lengths, shortest first", "50, 70 90")
    bench.reload()
    bench.press("Make the board")
    expect(bench.panel).to_contain_text("Give the length of the left edge too")
    bench.fill("Left edge", "250")
    bench.press("Make the board")
    board = tomllib.loads(bench.download("Save the board file"))
    found = [
        board["size"],
        *(board["villages"][c]["at"] for c in villages),
        *board["islands"].values(),
    ]
    assert max(map(dist, found, [size, *villages.values(), *islands])) <= 3
    assert (len(found), board["plank_lengths"]) == (5, [50, 70, 90])
    bench.press("Start a game on it")
    assert bench.data()["board"] == board
    assert max(len(body or "") for url, body in bench.requests if "survey" in url) < 1000
    assert not any("PHOTO" in (body or "") for _, body in bench.requests)


def test_expert_mode_shows_reach_and_spacing(bench):
    bench.press("New")
    bench.unfold("House rules")
    bench.page.get_by_label("anywhere in the river").check()
    bench.settle()
    bench.point_at((260, 150))
    expect(bench.page.locator(".zone.closed")).to_have_count(7)
    bench.page.mouse.move(*bench.on_screen([(260, 210)])[0])
    expect(bench.readout).to_contain_text("size 2")
    expect(bench.page.locator(".ray")).to_have_count(1)
    bench.point_at((260, 166))
    expect(bench.notice).to_contain_text("stone-spacing")
    bench.page.mouse.move(0, 0)
    bench.page.get_by_role("application").blur()
    bench.page.get_by_role("application").focus()
    bench.type("ArrowUp", "Shift+ArrowRight", "Enter")
    first, second = (tuple(map(int, name.split(","))) for name in bench.data()["stones"])
    assert dist(first, (260, 150)) <= 2
    assert second == (261, 250)
    bench.tab("Play")
    bench.press("A puzzle", "stone1", "plank1", "move1", "move2", "jump", "Commit the cards")
    bench.point_at((320, 200))
    expect(bench.page.locator("#board [data-kind=stone]")).to_have_count(3)


def test_step_through_a_bridges_game(bench):
    bench.pick("Puzzles", "bridges/1-make-room")
    expect(bench.page.locator("[data-kind=whirlpool]")).to_have_count(1)
    bench.tab("Solve")
    bench.press("Solve", "Next step")
    expect(bench.page.locator("[aria-current]")).to_contain_text("clear 20")
    expect(bench.page.locator("[data-kind=whirlpool]")).to_have_count(0)
    bench.press("To the end")
    expect(bench.piece("pawn", "pink")).to_have_attribute("data-place", "black")


def test_every_tab_fits_a_phone(bench):
    bench.page.set_viewport_size({"width": 360, "height": 740})
    bench.pick("Puzzles", "12-rush-hour")
    bench.unfold("Players and programs")
    bench.unfold("House rules")
    for tab in ("Edit", "Solve", "Play", "Design", "Your set"):
        bench.tab(tab)
        assert bench.page.evaluate("document.documentElement.scrollWidth") <= 360, tab
    bench.tab("Play")
    bench.press("dragon-red")
    bench.page.mouse.wheel(0, 2000)
    expect(bench.button("New")).not_to_be_in_viewport()
    for shown in (bench.page.locator("#board"), bench.button("Undo"), bench.button("Download")):
        expect(shown).to_be_in_viewport(ratio=0.99)
