"""Which turns the player to move may take, and what each does. `checks` says why others fail."""

from collections.abc import Iterator

from rdsolve.bridges.model import PASS, Play, Player, Position, Try, Turn


def _without(items: tuple[str, ...], item: str) -> tuple[str, ...]:
    """Less one such item. The checks also ask about turns that name a missing one."""
    if item not in items:
        return items
    index = items.index(item)
    return items[:index] + items[index + 1 :]


def _with(items: tuple[str, ...], item: str) -> tuple[str, ...]:
    return tuple(sorted((*items, item)))


def plays(position: Position) -> Iterator[Play]:
    """Each legal use of a card."""
    mover, blocked, board = position.mover, position.blocked, position.board
    if "clear" in mover.hand:
        yield from (Play("clear", island) for island in position.whirlpools)
    if "push" in mover.hand:
        for other in position.players:
            goal = board.goals[other.colour]
            for start in dict.fromkeys(other.pawns if other is not mover else ()):
                for end in position.river.exits[start]:
                    if end not in blocked and goal not in (start, end):
                        yield Play("push", start, other.colour, end)
    if "whirlpool" in mover.hand:
        yield from (Play("whirlpool", name) for name, _ in board.islands if name not in blocked)


def tries(position: Position) -> Iterator[Try]:
    """Each legal try, once any card has been played."""
    mover, blocked = position.mover, position.blocked
    for start in dict.fromkeys(mover.pawns):
        for end, colour in position.river.exits[start].items():
            if end not in blocked and (colour == mover.colour or (start, end) == mover.paid):
                yield Try(start, end)
            if colour != mover.colour:
                yield from (Try(start, end, card) for card in dict.fromkeys(mover.hand))


def legal_turns(position: Position) -> Iterator[Turn]:
    """Each legal turn, those that play no card first."""
    yield PASS
    yield from (Turn(None, attempt) for attempt in tries(position))
    for play in plays(position):
        yield from (Turn(play, attempt) for attempt in tries(after_play(position, play)))


def after_play(position: Position, play: Play) -> Position:
    """The position in mid-turn, between a card and the try."""
    river, seated, whirlpools, seat = position
    players, mover = list(seated), seated[seat]
    players[seat] = mover._replace(
        hand=_without(mover.hand, play.card), played=_with(mover.played, play.card)
    )
    if play.card == "whirlpool":
        whirlpools = _with(whirlpools, play.at)
    elif play.card == "clear":
        whirlpools = _without(whirlpools, play.at)
    for index, pushed in enumerate(players):
        if pushed.colour == play.colour and play.at in pushed.pawns:
            players[index] = pushed._replace(
                pawns=_with(_without(pushed.pawns, play.at), play.to),
                paid=None if pushed.paid and pushed.paid[0] == play.at else pushed.paid,
            )
    return Position(river, tuple(players), whirlpools, seat)


def after_try(position: Position, attempt: Try | None) -> Position:
    """The end of a turn: the try or the pass is made, and the next player is to move."""
    river, players, whirlpools, seat = position
    colour, pawns, hand, played, _, program, then = players[seat]
    paid = None
    if attempt and attempt.discard:
        hand, played = _without(hand, attempt.discard), _with(played, attempt.discard)
        paid = attempt.start, attempt.end
    elif attempt:
        pawns = _with(_without(pawns, attempt.start), attempt.end)
    mover = Player(colour, pawns, hand, played, paid, program[1:], then)
    players = (*players[:seat], mover, *players[seat + 1 :])
    return Position(river, players, whirlpools, (seat + 1) % len(players))


def after(position: Position, turn: Turn) -> Position:
    """The position after a legal turn."""
    return after_try(after_play(position, turn.play) if turn.play else position, turn.attempt)
