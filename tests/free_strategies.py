"""Boards so small that every point can be tried, and the plain search that tries them."""

from dataclasses import replace

from rdsolve.model.board import Board, Island, Village
from rdsolve.model.pieces import Laid
from rdsolve.model.position import Position
from rdsolve.questions.lines import keeps_to
from rdsolve.rules import building, programs, turns
from tests import strategies


def every_point(position):
    """The legal points for a stone, by asking the reference about each."""
    width, height = position.board.size
    points = ((x, y) for y in range(height + 1) for x in range(width + 1))
    return [p for p in points if not any(building.stone_violations(position, position.stone_at(p)))]


def tiny_board(rng, placement, stone_radius=1):
    """Three villages and up to 30 points for a stone, with planks a few millimetres long."""
    width, height = rng.randint(8, 12), rng.randint(2, 3) + stone_radius
    villages = (
        Village("black", (width, rng.randint(0, height)), "pink"),
        Village("green", (rng.randint(3, width - 3), height + 2), "pink"),
        Village("pink", (0, rng.randint(0, height)), "black"),
    )
    lengths = tuple(sorted(rng.sample(range(1, 5), rng.randint(1, 3))))
    columns = rng.sample(range(3, width - 1, 2), 2) if placement == "island" else ()
    islands = tuple(
        Island(str(number), (x, rng.randint(1, height - 1)))
        for number, x in enumerate(sorted(columns), 1)
    )
    plank_width, bearing = rng.choice([0, 1, 2]), rng.choice([0, 0, 1])
    measures = stone_radius, rng.choice([1, 2]), stone_radius + 1, plank_width, bearing
    return Board((width, height), *measures, lengths, villages, islands)


def free_position(rng, board, placement, stones=3):
    """A legal position with house rules, and its hero. The opponents wait or play dragons."""
    rules = replace(strategies.house_rules(rng), stone_placement=placement)
    colours = rng.sample(board.seats, rng.randint(1, len(board.seats)))
    position = Position.start(board, colours, rules)
    for _ in range(rng.randint(0, stones)):
        if points := list(building.open_points(position)):
            position = position.with_stones((*position.stones, rng.choice(points)))
    planks = [plank for colour in board.seats for plank in board.planks_of(colour)]
    for plank in rng.sample(planks, rng.randint(0, min(len(planks), 2 * stones))):
        if spans := building.open_spans(position, plank):
            position = position.with_planks((*position.planks, Laid(plank, rng.choice(spans))))
    for colour in colours:
        held = [p for p in board.planks_of(colour) if not position.span_of(p)]
        position = position.with_reserve(colour, [p for p in held if rng.random() < 0.9])
        places = [laid.plank for laid in position.planks if not position.pawns_on(laid.plank)]
        if places and rng.random() < 0.7:
            position = position.with_pawn(colour, rng.choice(places))
    return strategies._deal_cards(rng, position, colours[0]), colours[0]


class TooManyError(Exception):
    pass


def exhaustive(position, hero, slots, most=4_000):
    """The least length of a win within that many slots, by playing every legal action."""
    layer, work = {position}, 0
    for length in range(1, slots + 1):
        later = set()
        for now in layer:
            for card in programs.playable_cards(now, hero):
                # Only a pawn's card can win, so the last slot needs no other.
                if length == slots and card not in ("move1", "move2", "jump"):
                    continue
                for action in turns.legal_actions(now, hero, card):
                    if (work := work + 1) > most:
                        raise TooManyError
                    if keeps_to(now.player(hero).entry(), action):
                        end = list(turns.play_line(now, hero, [action]))[-1].after
                        if end.at_goal(hero):
                            return length
                        later.add(_forgetting_order(end, hero))
        layer = later
    return None


def _forgetting_order(position, hero):
    player = position.player(hero)
    return position.with_player(replace(player, played=tuple(sorted(player.played))))
