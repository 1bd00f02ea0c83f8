"""A first position for a long puzzle with one program: a line, and then a board laid to fit it.

The hand is remove, a plank card, move1, move2 and jump, so each turn plays all five. Their order
tends to be forced if every step is needed, the plank that fills the next gap is the one that the
pawn has just left, and a jump with nobody to jump over can only be spent on a dragon.
"""

from random import Random

from rdsolve.model.actions import Action
from rdsolve.model.cards import PAWN_CARDS, PLANK_CARDS, dragon
from rdsolve.model.graphs import span_graph
from rdsolve.model.pieces import Laid, Span
from rdsolve.model.position import Position
from rdsolve.studio.generator.layouts import choose_planks, seated
from rdsolve.studio.generator.request import Request
from rdsolve.studio.removals import with_entry, with_hand, with_played

HAND_SIZE = 5


def script_hand(request: Request, random: Random) -> list[str] | None:
    """None if the request can't be met with such a hand."""
    rules = request.rules
    if request.duel or rules.slots != HAND_SIZE or not (request.is_rare and request.withholds):
        return None
    hands = [["remove", plank, *PAWN_CARDS] for plank in PLANK_CARDS]
    hands = [
        h for h in hands if set(request.needs) <= set(h) and set(request.forbids).isdisjoint(h)
    ]
    return random.choice(hands) if hands else None


def _cards(hand: list[str], length: int, random: Random) -> tuple[list[str], list[str]]:
    """The cards already played in the first turn, and a line that ends with a pawn's card."""
    cards: list[str] = []
    while len(cards) < length + HAND_SIZE:
        turn = random.sample([hand[:2], *([card] for card in hand[2:])], HAND_SIZE - 1)
        cards += [card for unit in turn for card in unit]
    start = random.choice(
        [n for n in range(HAND_SIZE) if cards[n + length - 1] in PAWN_CARDS] or [0]
    )
    return cards[:start], cards[start : start + length]


def _winding(request: Request, hero: str, count: int, random: Random) -> list[Span] | None:
    """That many spans in a row to the goal, with few short cuts between their islands."""
    board, graph = request.board, span_graph(request.board)
    path = [board.goals[hero]]
    while len(path) <= count:
        ahead = [name for name in graph[path[-1]] if name not in path and board.is_island(name)]
        if not ahead:
            return None
        path.append(
            min(ahead, key=lambda n: sum(map(path.__contains__, graph[n])) + random.random())
        )
    return [Span.between(path[n], path[n - 1]) for n in range(count, 0, -1)]


def scripted(request: Request, hero: str, hand: list[str], random: Random) -> Position | None:
    """Spans are numbered along the route. The pawn starts on 1, and leaves 0 behind it."""
    played, cards = _cards(hand, request.length, random)
    at, carried = 1, -1 if played[-1:] == ["remove"] else None
    gaps: dict[int, int] = {}  # Each gap, and where its plank starts: a span, or -1 in reserve.
    jumped, dragons = [], []
    for slot, card in enumerate(cards):
        last = slot == len(cards) - 1
        if card == "remove":
            behind = at - 1 - (at - 1 in jumped)
            carried = gaps.get(behind, behind)
        elif card in PLANK_CARDS and carried is not None:
            gaps[at + 1], carried = carried, None
        elif card == "jump" and at + 1 not in gaps and (last or random.random() < 0.4):
            jumped.append(at + 1)
            at += 2
        elif card == "jump":
            dragons.append(slot)
        elif card in PAWN_CARDS:
            at += random.choice((1, 2)) if last and card == "move2" else int(card[-1])
    seats = [seat for seat in request.board.seats if seat != hero]
    count = request.players - 1 if request.players else max(len(jumped), 1)
    route = _winding(request, hero, at, random)
    if not (route and max(len(jumped), 1) <= count <= len(seats)) or at in (1, *gaps):
        return None
    starts = [n for n in range(-1, at) if n not in gaps and (n >= 0 or n in gaps.values())]
    uses = [[route[n] for n in range(at) if gaps.get(n, n) == start] for start in starts]
    widest = [max(spans, key=lambda span: request.board.size_needed(span) or 0) for spans in uses]
    if not (chosen := choose_planks(request, widest, [], random)):
        return None
    planks, others = dict(zip(starts, chosen, strict=True)), random.sample(seats, count)
    position = with_hand(seated(request, hero, others), hero, hand)
    position = position.with_stones(
        {end for span in route for end in span} - {request.board.goals[hero]}
    )
    position = position.with_planks(Laid(plank, route[n]) for n, plank in planks.items() if n >= 0)
    position = with_played(position.with_pawn(hero, planks[1]), hero, played)
    position = position.with_reserve(hero, [planks[-1]] if -1 in planks else [])
    for colour, number in zip(others, jumped, strict=False):
        position = position.with_pawn(colour, planks[number])
    for slot in dragons:
        position = with_entry(position, others[0], slot, Action(dragon(hero)))
    return position
