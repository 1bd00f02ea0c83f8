"""In Chromium: real games, goals, readings, and the other answers that are reached by pointing."""

import re
import tomllib

from playwright.sync_api import expect

import rdsolve
from tests.web.serving import text_of

# With no plank and no dragon, pink is in nobody's way.
IDLE = ["move1", "move2", "jump", "stone1", "stone2"]


def offered(bench):
    """What a person may do next, or the game's end."""
    return bench.page.locator(
        "#outcome, [aria-label='Your hand'] button:enabled, #board .target.legal"
    )


def test_a_whole_game_from_new_is_won_by_the_computer(bench):
    bench.page.evaluate("Math.random = () => 0.75")  # The game's seed.
    bench.press("New")
    bench.tab("Play")
    bench.press("Start the game")
    bench.unfold("This game")
    bench.pick("Cards turn over", "at once")
    outcome, reloaded, turns = bench.page.locator("#outcome"), False, 0
    while expect(offered(bench).first).to_be_visible() or not outcome.count():
        if bench.button("Commit the cards").count():
            turns += 1
            assert turns <= 12, "the computer doesn't beat a player who only puts stones down"
            bench.press(*IDLE, "Commit the cards")
            continue
        offered(bench).first.click()
        bench.settle()
        if not reloaded:
            bench.reload()
            reloaded = True
    expect(outcome).to_contain_text("black, the computer, wins")
    expect(bench.readout).to_contain_text("black has won")
    played = rdsolve.replay(rdsolve.puzzle_from_text(bench.download("Download the record")))
    assert (played.winners, played.stopped) == (("black",), None)
    moment = bench.page.locator("#review button", has_text="pink").last
    expect(moment).to_contain_text("Instead")
    moment.click()
    expect(bench.readout).not_to_contain_text("has won")
    # It never let a turn go by in which one step would have won.
    for step in played.steps[:-10]:
        if step.ends_turn:
            moves = rdsolve.legal_actions(rdsolve.Puzzle(step.after, "black"), "move1")
            assert "move1 pink" not in list(map(str, moves))


def test_cards_turn_over_one_slot_at_a_time(bench):
    bench.open(
        'hero = "pink"\nstones = [6]\nplanks = ["black6 pink-6"]\n'
        'players = { pink = {}, black = { pawn = "black6" } }'
    )
    bench.tab("Play")
    bench.press("A real game")
    bench.page.get_by_label("Start from the position in Edit").check()
    bench.pick("black's seat", "person")
    bench.press("Start the game", "Hint")
    expect(bench.page.get_by_label("Hints")).to_contain_text("Threat: if left alone, black wins")
    expect(bench.button("Do it")).to_be_in_viewport(ratio=1)
    bench.press("dragon-black", *IDLE[:4], "Commit the cards")
    expect(bench.panel).to_contain_text("Program black's cards")
    expect(bench.page.get_by_label("Your program").locator(".empty")).to_have_count(5)
    bench.press("move1", "jump", "stone1", "stone2", "remove", "Commit the cards")
    cards = bench.page.get_by_label("black's cards")
    expect(cards.locator(".back")).to_have_count(4)
    expect(bench.page.locator(".event")).to_contain_text("cancelled by the dragon of pink")
    bench.press("Skip ahead")
    expect(cards.locator(".cancelled")).to_have_count(1)
    expect(cards.locator(".falls")).to_have_count(1)
    expect(bench.page.locator(".line")).to_contain_text("go back to village black")


def test_a_game_at_a_table_is_recorded(bench):
    bench.press("New")
    bench.tab("Play")
    bench.press("3 players")
    bench.page.get_by_label("Record a game at a real table").check()
    bench.unfold("House rules for this game")
    bench.page.get_by_label("Move2 may stay where it is").check()
    bench.press("Start recording")
    bench.unfold("This game")
    bench.pick("Cards turn over", "at once")
    bench.press("stone1", "dragon-red", "stone2", "Put a stone on island 6")
    record = bench.download("Download the record")
    assert "1. pink stone1 6; blue dragon-red; red stone2 cancelled" in record
    assert "move2_may_stay = true" in record
    bench.press("New")
    expect(bench.button("Start recording")).to_be_visible()
    bench.press("Back to the game")
    bench.unfold("This game")
    bench.press("Examine this position")
    assert bench.data()["stones"] == [6]
    bench.tab("Play")
    expect(bench.panel).to_contain_text("Slot 2: pick pink's card")


def test_a_goal_is_pointed_at_solved_played_and_saved(bench, file):
    bench.unfold("Goal")
    bench.press("A plank", "Start a span at 22", "Goal: a plank across black-22")
    expect(bench.page.locator("#goal")).to_contain_text("a plank lies across black-22")
    expect(bench.page.locator("#board .wanted")).to_have_count(1)
    bench.press("Save")
    assert tomllib.loads(file.read_text())["goal"] == {"planks": ["black-22"]}
    bench.tab("Solve")
    bench.press("Solve")
    expect(bench.page.locator("#verdict")).to_contain_text("meets the goal in 1 slot")
    bench.tab("Play")
    bench.press("plank1", *IDLE[:4], "Commit the cards", "pink6", "Lay pink6 on black-22")
    expect(bench.page.locator("#outcome")).to_have_text("pink meets the goal in 1 slot.")


def test_readings_of_a_refused_placement_and_of_the_position(bench):
    bench.press("pink6", "Start pink6 at 6", re.compile("Lay pink6 on 6-11"))
    bench.press("Is it so at every table?")
    expect(bench.notice).to_contain_text("two planks may lie side by side")
    bench.open(text_of("last-plank").replace("reserve =", 'hand = ["plank1", "move2"]\nreserve ='))
    bench.unfold("House rules")
    bench.page.get_by_label("Move2 may stay where it is").check()
    bench.tab("Solve")
    bench.press("Readings")
    expect(bench.panel).to_contain_text("Kept as set: move2 may stay where it is")
    bench.tab("Play")
    bench.press("move2", "plank1", "Commit the cards", "Stay where you are")
    expect(bench.page.locator(".line")).to_contain_text("move2 stays")


def test_odds_show_each_sides_mix(bench):
    bench.open(
        'hero = "pink"\nstones = [22]\nplanks = ["pink6 black-22"]\nslot = 4\n'
        'players.pink = { pawn = "pink6", hand = ["move1", "stone1"] }\n'
        'players.black.hand = ["dragon-pink", "stone1"]'
    )
    bench.tab("Solve")
    bench.press("Odds")
    expect(bench.page.locator("#verdict")).to_contain_text("The odds are exactly 1/2")
    expect(bench.page.locator(".mix")).to_have_count(4)
    expect(bench.page.locator(".mix").first).to_have_text("1/2stone1move1")
