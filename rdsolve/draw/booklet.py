"""A puzzle book as one HTML page that prints to A4: puzzles, graded hints, and answers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from xml.etree.ElementTree import Element

from rdsolve.draw import maps, story, svg
from rdsolve.draw.film import trace
from rdsolve.draw.house_rules import readings_page, rule_notes
from rdsolve.draw.markup import Content, html_page, node
from rdsolve.draw.pieces import PieceDrawing
from rdsolve.draw.sheet import Column, document
from rdsolve.model.actions import ANY, WAIT, Action
from rdsolve.model.cards import full_hand
from rdsolve.model.position import Player, Position
from rdsolve.questions.answers import Variation
from rdsolve.questions.goals import WIN, statement, terms
from rdsolve.questions.harmless import essentials
from rdsolve.report.dragons import state_of_play
from rdsolve.report.lines import describe, step_records
from rdsolve.report.variations import (
    ROOMY,
    also_committed,
    closing,
    examples,
    heading as variation_heading,
    reply_text,
    threat_text,
)
from rdsolve.rules.messages import counted, listed
from rdsolve.rules.turns import route_of
from rdsolve.studio.analysis.entries import BookletEntry

_RULES = (
    ("The task", "Bring your pawn to its goal in as few slots as you can."),
    (
        "Cards",
        "A turn has five slots. Each takes one card, and no card comes twice in a turn. You "
        "can't pass, and a card does all that it can.",
    ),
    ("stone1, stone2", "Put one stone, or two, on empty islands."),
    (
        "plank1, plank2",
        "Lay one plank, or two, from your reserve, between stones or from a village to a stone. "
        "The small number on a line is the least size that reaches. Planks don't cross, and a "
        "stone or village carries three at most. A plank that fits nowhere is lost.",
    ),
    (
        "remove",
        "Take a bare stone, or a plank with no pawn on it. Your reserve holds one plank of each "
        "size, in two colours at most.",
    ),
    (
        "move1, move2",
        "Take one step, or two, to a free plank that shares a stone with yours, or between a "
        "plank and a village that it rests on. A pawn that can't step falls, and goes home.",
    ),
    ("jump", "Hop over a pawn on the next plank to a free place beside that one, or else fall."),
    (
        "dragon",
        "Cancel one player's card in this slot. You have one for each opponent, and may play one "
        "in a turn.",
    ),
)
_DUEL_RULE = (
    "Against any defence",
    "Commit all of a turn's cards in advance. The opponents see them, and then pick theirs slot "
    "by slot. Everyone chooses where a card acts only as it resolves, first player first.",
)
_GOAL_RULE = (
    "Other goals",
    "Where a puzzle states a goal, that is the task. All of it must hold at one moment, before or "
    "as the game ends. A fall counts only from outside the pawn's own village.",
)
_HELP_RULE = ("With help", "You choose all that the puzzle leaves open to the opponents.")
_NO_HINT = "No hint."
_HINT_HEADINGS = ("A nudge", "The way", "The first card that matters")


def _said(lead: str, text: str) -> Element:
    return node("p", node("b", f"{lead}: "), text)


def _name(number: int, entry: BookletEntry) -> str:
    return f"{number}. {entry.puzzle.title or Path(entry.puzzle.source).stem}"


def _is_defended(entry: BookletEntry) -> bool:
    return entry.is_duel and not entry.puzzle.goal.help


def _rules(entries: Sequence[BookletEntry]) -> Iterator[tuple[str, str]]:
    """The rules of play, and those of each kind of puzzle that the book has."""
    yield from _RULES
    if any(map(_is_defended, entries)):
        yield _DUEL_RULE
    if not all(entry.puzzle.goal.is_win for entry in entries):
        yield _GOAL_RULE
    if any(entry.puzzle.goal.help for entry in entries):
        yield _HELP_RULE


def _cover(title: str, entries: Sequence[BookletEntry]) -> Element:
    grades = Counter(entry.grade for entry in entries if entry.length)
    spread = ", ".join(f"{count} {grade}" for grade, count in grades.items())
    credited = [entry.puzzle.author for entry in entries if entry.puzzle.author.strip()]
    about, authors = counted(len(entries), "puzzle"), listed(dict.fromkeys(credited))
    if credited:
        about += (
            f" by {authors}"
            if len(credited) == len(entries)
            else f" ({len(credited)} by {authors})"
        )
    return node(
        "section",
        node("h1", title),
        node("p", about + f": {spread}" * bool(spread) + ".", class_="aside"),
        node("p", "Grades are estimates. Hints and answers are at the back.", class_="aside"),
        maps.span_map(entries[0].puzzle.position.board),
        node("h2", "How to play, unless a puzzle has house rules"),
        node("div", (_said(*rule) for rule in _rules(entries)), class_="rules"),
        class_="part cover",
    )


def _diagram(entry: BookletEntry, name: str) -> Element:
    position = entry.puzzle.position
    drawing = PieceDrawing(position, entry.puzzle.hero)
    layers: list[Content] = [drawing.background(entry.puzzle.goal)]
    if not position.rules.free_stones:
        kit, racer = drawing.kit, drawing.hero if entry.puzzle.goal.is_win else None
        layers = [kit.river(), maps.span_lines(kit), kit.land(racer), maps.span_sizes(kit)]
    layers += [drawing.pieces(), map(drawing.pawn, position.colours)]
    return document(layers, drawing.kit.frame(drawing.points()), name)


def _reserve(position: Position, player: Player) -> Element | None:
    column = Column(200)
    svg.plank_rows(column, PieceDrawing(position), player.reserve, "reserve", left=1)
    name = f"Reserve: {listed(player.reserve)}"
    return document(column.rows, (0, 0, 200, column.height), name) if player.reserve else None


def _script(position: Position, player: Player, free: Action) -> str:
    """A program's entries with their slots, but for `free` ones, which go without saying."""
    told = []
    for ahead, entry in enumerate(player.program):
        if entry != free:
            slot = (position.slot - 1 + ahead) % position.rules.slots + 1
            what = "a card of its choice" if entry == ANY else entry
            told.append(f"{what} in turn {position.turns_spanned(ahead + 1)}, slot {slot}")
    return "; ".join(told)


def _facts(entry: BookletEntry) -> Iterator[Content]:
    position, hero = entry.puzzle.position, entry.puzzle.hero
    for player in sorted(position.players, key=lambda player: player.colour != hero):
        script = _script(position, player, ANY if player.colour == hero else player.then)
        if player.colour == hero:
            yield _said("Your reserve", "" if player.reserve else "empty")
        else:
            helps = entry.puzzle.goal.help and player.then == ANY
            rest = "plays as you wish" if helps else svg.later_play(position, player)
            told = f"plays {script}; otherwise {rest}" if script else rest
            bound = f", bound for {position.board.goals[player.colour]}" * entry.is_duel
            yield _said(player.colour.capitalize() + bound, told)
        if player.colour == hero or entry.is_duel:
            yield _reserve(position, player)
            whose = "Your" if player.colour == hero else f"{player.colour.capitalize()}'s"
            if player.hand != full_hand(player.colour, position.colours):
                yield _said(f"{whose} only cards", ", ".join(player.hand))
            if player.played:
                yield _said(f"{whose} cards so far", ", ".join(player.played))
        if player.colour == hero and script:
            yield _said("You must play", script)
    yield from (_said(*note) for note in rule_notes(entry))
    yield node("p", state_of_play(position), class_="aside")
    if position.rules.free_stones:
        lengths = ", ".join(map(str, position.board.plank_lengths))
        yield node("p", f"Planks are {lengths} mm long.", class_="aside")


def _task(entry: BookletEntry) -> str:
    hero, goal = entry.puzzle.hero, entry.puzzle.goal
    how = ", with the opponents' help" if goal.help else ", against any defence" * entry.is_duel
    lead, task = f"You are {hero}.", f"reach {entry.puzzle.position.board.goals[hero]}"
    if not goal.is_win:
        lead, task = f"{lead} {statement(replace(goal, help=False), hero)}", "meet it"
    if entry.length is None:
        return f"{lead} Can you {task} within {counted(entry.max_turns, 'turn')}{how}?"
    if entry.length == goal.survive:
        return f"{lead} Hold out, whatever they play."
    return f"{lead} {task.capitalize()} in {counted(entry.length, 'slot')}{how}."


def _puzzle(number: int, entry: BookletEntry) -> Element:
    author = entry.puzzle.author.strip()
    words = node(
        "div",
        node("h3", _name(number, entry)),
        node("p", entry.grade.capitalize() + f", by {author}" * bool(author), class_="aside"),
        node("p", entry.puzzle.description) if entry.puzzle.description else None,
        node("p", node("a", _task(entry), href=f"#answer-{number}"), class_="task"),
        node("div", _facts(entry), class_="facts"),
    )
    diagram = _diagram(entry, _name(number, entry))
    return node("article", diagram, words, class_="puzzle", id=f"puzzle-{number}")


def _hints(entry: BookletEntry) -> tuple[str, str, str]:
    """Three, each of which gives more away than the last."""
    hero = entry.puzzle.hero
    own = [step for step in entry.steps if step.colour == hero]
    if not entry.is_duel:
        needed = essentials(entry.steps, hero, entry.puzzle.goal)
        own = [step for step, action in zip(own, needed, strict=True) if action != WAIT]
    own = [step for step in own if not step.harmless and step.action.outcome != "cancelled"]
    if not own:
        return entry.puzzle.hint or _NO_HINT, _NO_HINT, _NO_HINT
    rare = [card for card in entry.needs if card in ("jump", "remove")] or entry.needs
    nudge = f"You will need {listed(rare)}." if rare else f"The last card is {own[-1].action.card}."
    longest = max(entry.variations[:-1], key=lambda each: each.length, default=None)
    if longest and (defence := longest.defences[0]):
        nudge = f"Be ready for {defence[0].colour}'s {defence[0].action.card}."
    is_hindered = longest and longest.length > entry.variations[-1].length
    steps = longest.steps if longest and is_hindered else entry.steps
    way = " > ".join(place for place, _ in groupby(route_of(steps, hero)))
    way = f"Against the longest defence: {way}" if way and is_hindered else way
    first = describe(own[0].before, hero, own[0].action)
    when = f"{own[0].action.card} in slot {own[0].before.slot}"
    return entry.puzzle.hint or nudge, way or "Your pawn stays where it is.", f"{when}: {first}."


def _route_picture(entry: BookletEntry, name: str) -> Element:
    """The position at the end, with the hero's way across it, or for another goal everyone's."""
    start, hero = entry.puzzle.position, entry.puzzle.hero
    end = entry.steps[-1].after if entry.steps else start
    drawing = PieceDrawing(end, hero, lit=story.new_pieces(start, end))
    shown = [hero] if entry.puzzle.goal == WIN else end.colours
    walks = (story.walk(step) for step in entry.steps if step.colour in shown)
    traces = (trace(walk, drawing.kit.unit) for walk in walks if walk)
    pawns = map(drawing.pawn, end.colours)
    layers = (drawing.background(entry.puzzle.goal), drawing.pieces(), traces, pawns)
    return document(layers, drawing.kit.frame(drawing.points()), name)


def _branches(variations: Sequence[Variation], hero: str) -> Iterator[Element]:
    """The opponents' moves have no rows here, so a condition comes with an example."""
    *biting, plan = variations
    if also := also_committed(plan):
        yield node("p", f"The plan ends {also}.", class_="branch")
    for number, each in enumerate(biting, 1):
        is_plain = all(fact.kind == "plays" for c in each.conditions for fact in c.facts)
        example = examples(each._replace(defences=each.defences[:1]))
        lead = node("b", f"{number}. {variation_heading(each)}")
        told = f" (as when {example})" * bool(example and not is_plain and len(biting) <= ROOMY)
        yield node("p", lead, f"{told}: {reply_text(each, hero)}.", class_="branch")
    yield node("p", closing(variations, hero), class_="branch")


def _answer(number: int, entry: BookletEntry) -> Element:
    rows = (
        node(
            "tr",
            node("td", f"{step['turn']}.{step['slot']}"),
            node(
                "td",
                f"{step['colour']}: " * (step["colour"] != entry.puzzle.hero),
                step["action"].split()[0],
            ),
            node("td", step["text"]),
        )
        for step in step_records(entry.steps)
        if step["action"] != "wait"
    )
    remark = f"Commit {', '.join(entry.program)}." * bool(entry.program)
    if entry.variations:
        remark = f"{threat_text(entry.variations[-1])} {remark} The plan:".strip()
    branches = _branches(entry.variations, entry.puzzle.hero) if entry.variations else None
    if entry.length is None:
        within, said = counted(entry.max_turns, "turn"), terms(entry.puzzle.goal)
        remark = f"No. It is proven that nothing {said.wins} within {within}."
    heading = node("h3", node("a", _name(number, entry), href=f"#puzzle-{number}"))
    words = node(
        "div", heading, node("p", remark) if remark else None, node("table", rows), branches
    )
    picture = _route_picture(entry, f"The answer to puzzle {number}")
    return node("article", picture, words, class_="answer", id=f"answer-{number}")


def booklet_html(title: str, entries: Sequence[BookletEntry]) -> str:
    """The entries are printed in the order given."""
    numbered, hints = list(enumerate(entries, 1)), list(map(_hints, entries))
    levels = (
        (
            node("h3", heading),
            node(
                "div",
                (node("p", node("b", f"{n}."), each[level]) for n, each in enumerate(hints, 1)),
                class_="hints",
            ),
        )
        for level, heading in enumerate(_HINT_HEADINGS)
    )
    key = "Each row is a turn and slot. Other lines may be as short, and none is shorter."
    return html_page(
        title,
        Path(__file__).with_name("booklet.css").read_text("utf-8"),
        _cover(title, entries),
        node("section", (_puzzle(*each) for each in numbered), class_="part"),
        node("section", node("h2", "Hints"), levels, class_="part"),
        node(
            "section",
            node("h2", "Answers"),
            node("p", key, class_="aside"),
            (_answer(*each) for each in numbered),
            class_="part",
        ),
        readings_page(entries),
    )
