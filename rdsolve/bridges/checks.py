"""Every rule that a position or a turn breaks."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from math import dist

from rdsolve.bridges.model import Play, Position, River, Try, Turn
from rdsolve.bridges.turns import after_play
from rdsolve.errors import IllegalPositionError, Violation
from rdsolve.model.pieces import Span
from rdsolve.rules.messages import violation


def _bridge_violations(river: River) -> Iterator[Violation]:
    board = river.board
    for bridge in river.bridges:
        span = bridge.span
        if span.a == span.b or board.is_village(span.b):
            fault = "has one place at both ends" if span.a == span.b else "joins two villages"
            yield violation("bridge-ends", f"bridge {bridge} {fault}", bridge)
            continue
        if not board.size_needed(span):
            length = dist(board.points[span.a], board.points[span.b])
            reach = board.reach(board.sizes[-1], span)
            fault = f"is {length:.1f} mm long, and the board's spans reach {reach} mm there"
            if span in dict(board.spans):
                fault = "lies on a span that [board.spans] rules out"
            yield violation("bridge-reach", f"bridge {bridge} {fault}", bridge)
        if under := [place for place in board.points if board.obstructs(place, span)]:
            message = f"bridge {bridge} passes over {', '.join(under)}"
            yield violation("bridge-clearance", message, bridge, *under)
    for one, other in combinations(river.bridges, 2):
        if one.span == other.span:
            message = f"bridges {one} and {other} lie on the same span"
            yield violation("bridge-parallel", message, one, other)
        elif board.crosses(one.span, other.span):
            yield violation("bridge-crossing", f"bridges {one} and {other} cross", one, other)


def _piece_violations(position: Position) -> Iterator[Violation]:
    board = position.board
    pawns = Counter(place for player in position.players for place in player.pawns)
    whirlpools = Counter(position.whirlpools)
    for place, count in (pawns + whirlpools).items():
        if board.is_village(place) and whirlpools[place]:
            yield violation("whirlpool-island", f"village {place} has a whirlpool", place)
        elif board.is_island(place) and count > 1:
            held = f"{pawns[place]} pawn(s) and {whirlpools[place]} whirlpool(s)"
            yield violation("island-shared", f"island {place} holds {held}", place)
    for player in position.players:
        if player.paid:
            start, end = player.paid
            claim = f"{player.colour} has paid to cross from {start} to {end}"
            colour = position.river.exits[start].get(end)
            if start not in player.pawns:
                yield violation("paid-bridge", f"{claim}, but has no pawn on {start}", start)
            if colour in (None, player.colour):
                fault = "that bridge is its own" if colour else "no bridge lies there"
                yield violation("paid-bridge", f"{claim}, but {fault}", start, end)
    for player in position.arrived:
        if 0 < position.seat <= position.colours.index(player.colour):
            message = (
                f"{player.colour} is in its goal before its turn in this round, "
                "so the game ended with the round before; see `first` and `next`"
            )
            yield violation("arrival-order", message, player.colour)


def position_violations(position: Position) -> list[Violation]:
    return [*_bridge_violations(position.river), *_piece_violations(position)]


def require_legal(position: Position) -> None:
    if broken := position_violations(position):
        raise IllegalPositionError("the position", broken)


def _occupant(position: Position, island: str) -> str:
    owners = (player.colour for player in position.players if island in player.pawns)
    return next((f"a {colour} pawn" for colour in owners), "a whirlpool")


def _entry_violations(position: Position, place: str) -> Iterator[Violation]:
    if place in position.blocked:
        yield violation(
            "island-blocked", f"island {place} holds {_occupant(position, place)}", place
        )


def _play_violations(position: Position, play: Play) -> Iterator[Violation]:
    card, at, colour, to = play
    if card == "clear" and at not in position.whirlpools:
        yield violation("clear-target", f"there is no whirlpool on {at}", at)
    elif card == "whirlpool" and position.board.is_village(at):
        yield violation("whirlpool-island", f"{at} is a village, not an island", at)
    elif card == "whirlpool" and at in position.blocked:
        yield violation("whirlpool-empty", f"island {at} holds {_occupant(position, at)}", at)
    elif card == "push":
        if colour == position.next:
            yield violation("push-pawn", f"{colour} can't push a pawn of its own", at)
        elif colour not in position.colours or at not in position.player(colour).pawns:
            yield violation("push-pawn", f"there is no {colour} pawn on {at}", at)
        if to not in position.river.exits[at]:
            yield violation("push-bridge", f"no bridge joins {at} and {to}", at, to)
        if (goal := position.board.goals[colour]) in (at, to):
            way = "into" if goal == to else "out of"
            yield violation("push-goal", f"a {colour} pawn can't be pushed {way} its goal", goal)
        yield from _entry_violations(position, to)


def _try_violations(position: Position, attempt: Try) -> Iterator[Violation]:
    mover, (start, end, discard) = position.mover, attempt
    if start not in mover.pawns:
        yield violation("try-pawn", f"there is no {mover.colour} pawn on {start}", start)
    colour, span = position.river.exits[start].get(end), Span.between(start, end)
    if colour is None:
        yield violation("try-bridge", f"no bridge joins {start} and {end}", start, end)
    elif discard and colour == mover.colour:
        message = f"bridge {span} is {colour}'s own, so it is crossed and not paid for"
        yield violation("try-colour", message, f"{colour} {span}")
    elif not discard and colour != mover.colour and mover.paid != (start, end):
        message = f"bridge {span} is {colour}, and {mover.colour} didn't pay for it last turn"
        yield violation("try-colour", message, f"{colour} {span}")
    if not discard:
        yield from _entry_violations(position, end)


def turn_violations(position: Position, turn: Turn) -> list[Violation]:
    """For the player to move. The try is judged as if the card had had its effect."""
    mover, broken = position.mover, []
    for card in dict.fromkeys(turn.cards):
        if (used := turn.cards.count(card)) > (held := mover.hand.count(card)):
            message = f"the turn uses {used} {card} card(s), and {mover.colour} holds {held}"
            broken.append(violation("card-hand", message, card))
    if turn.play:
        broken += _play_violations(position, turn.play)
        position = after_play(position, turn.play)
    if turn.attempt:
        broken += _try_violations(position, turn.attempt)
    elif turn.play:
        message = f"a card is followed by a try, as in `{turn.play}, cross FROM TO`"
        broken.append(violation("turn-try", message))
    return broken
