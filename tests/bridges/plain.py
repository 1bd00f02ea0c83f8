"""Small random games, and a plain search that shares nothing with the solver but the checks."""

from functools import cache
from itertools import permutations

from hypothesis import strategies as st

from rdsolve import bridges
from rdsolve.bridges.checks import position_violations, turn_violations
from rdsolve.bridges.model import (
    CARDS,
    OPEN,
    PASS,
    Bridge,
    Play,
    Player,
    Position,
    River,
    Try,
    Turn,
    bridge_order,
)
from rdsolve.bridges.turns import after, legal_turns
from rdsolve.model.pieces import Span

#        red
#       1   3
#  pink       black
#       2   4
HEAD = """
hero = "pink"
rules.game = "bridges"
board.size = [300, 300]
board.islands = { 1 = [100, 120], 2 = [100, 200], 3 = [180, 120], 4 = [180, 200] }
board.villages.pink = { at = [0, 160], goal = "black" }
board.villages.black = { at = [280, 160], goal = "pink" }
board.villages.red = { at = [140, 20], goal = "black" }
board.plank_lengths = [110]
"""
SPANS = "pink-1 pink-2 1-2 1-3 2-4 3-4 1-4 black-3 black-4 red-1 red-3"
COLOURS = ("pink", "red", "black")


def small(text):
    return bridges.puzzle_from_text(HEAD + text)


BOARD = small("bridges = []\n[players.pink]").position.board
PLACES = tuple(BOARD.points)


def written_turns(colours=COLOURS):
    """Every well-formed card, and every well-formed try, legal or not."""
    plays = [Play(card, place) for card in ("clear", "whirlpool") for place in PLACES]
    plays += [Play("push", a, colour, b) for colour in colours for a, b in permutations(PLACES, 2)]
    tries = [Try(a, b, card) for a, b in permutations(PLACES, 2) for card in ("", *CARDS)]
    return [None, *plays], [None, *tries]


@st.composite
def games(draw, kinds=("pass", "written", "open"), most_cards=3):
    """A legal position. Written programs come from a game that might have been played."""
    colours = draw(st.sampled_from([COLOURS[:1], COLOURS[:2], COLOURS[::2], COLOURS[::2], COLOURS]))
    tints = st.sampled_from([*colours, "pink", "pink", "red", None])
    laid = [Bridge(draw(tints), Span.between(*span.split("-"))) for span in SPANS.split()]
    river = River(BOARD, tuple(sorted((b for b in laid if b.colour), key=bridge_order)))
    free = draw(st.permutations("1234"))
    hands = st.lists(st.sampled_from(CARDS), max_size=most_cards).map(lambda c: tuple(sorted(c)))
    players = []
    for colour in colours:
        count = draw(st.integers(1, 2))
        pawns = [free.pop() if free and draw(st.booleans()) else colour for _ in range(count)]
        foreign = [(pawns[0], end) for end, c in river.exits[pawns[0]].items() if c != colour]
        paid = draw(st.sampled_from([None, None, None, *foreign]))
        players.append(Player(colour, tuple(sorted(pawns)), draw(hands), draw(hands)[:2], paid))
    first = draw(st.integers(0, len(players) - 1))
    position = Position(
        river,
        (*players[first:], *players[:first]),
        tuple(sorted(free[: draw(st.integers(0, 2))])),
        draw(st.integers(0, len(players) - 1)),
    )
    assert not position_violations(position)
    programs, later = {colour: [] for colour in colours}, position
    for _ in range(3 * len(colours) if "written" in kinds else 0):
        if not later.winners:
            turn = draw(st.sampled_from(list(legal_turns(later))[::-1]))
            programs[later.mover.colour].append(turn)
            later = after(later, turn)
    scripted = []
    for player in position.players:
        kind = draw(st.sampled_from(kinds + ("pass",) * 6 * (player.colour == "pink")))
        entries = [draw(st.sampled_from([t, t, t, t, OPEN])) for t in programs[player.colour]]
        program = tuple(entries) if kind == "written" else ()
        scripted.append(player._replace(program=program, then=OPEN if kind == "open" else PASS))
    return position._replace(players=tuple(scripted))


def shortest(position, hero, max_turns, banned=""):
    """The least (turns, cards) that force a win, or None: every turn tried, with no bound."""

    @cache
    def wins(position, turns, cards):
        if position.winners:
            return hero in position.winners
        mover, options = position.mover, list(legal_turns(position))
        if mover.colour != hero:
            if mover.entry != OPEN and not turn_violations(position, mover.entry):
                options = [mover.entry]
            return all(wins(after(position, turn), turns, cards) for turn in options)
        if mover.program and mover.entry != OPEN:
            options = [turn for turn in options if turn == mover.entry]
        return turns > 0 and any(
            wins(after(position, turn), turns - 1, cards - len(turn.cards))
            for turn in options
            if len(turn.cards) <= cards and turn.kind != banned
        )

    hand = len(position.player(hero).hand)
    budgets = ((turns, cards) for turns in range(max_turns + 1) for cards in range(hand + 1))
    return next((budget for budget in budgets if wins(position, *budget)), None)


def is_legal(position, play, attempt):
    return not turn_violations(position, Turn(play, attempt))
