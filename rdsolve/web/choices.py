"""What the user of a game in progress may do next, one part of a card at a time."""

from collections.abc import Iterator

from rdsolve.errors import IllegalActionError, InputError, Violation
from rdsolve.files import notation
from rdsolve.files.fields import Field, quoted
from rdsolve.files.puzzles import Puzzle
from rdsolve.files.writing import position_to_toml
from rdsolve.model.actions import ANY, Action, Lost, Part
from rdsolve.model.cards import PAWN_CARDS, PLANK_CARDS, STONE_CARDS
from rdsolve.model.pieces import Laid, Place
from rdsolve.model.position import Position
from rdsolve.questions.duel import Moment
from rdsolve.report.dragons import entries, plank_record
from rdsolve.rules import building, effects, parts
from rdsolve.web import edits, targets, views
from rdsolve.web.game import Game
from rdsolve.web.request import Json, Posted

_UNPOINTED = {"stays": "Stay where you are", "none": "Take nothing"}


class _Card:
    """The card that is resolving. `action` has the parts chosen so far."""

    def __init__(self, start: Position) -> None:
        self.start, self.colour = start, start.next
        self.name = start.player(self.colour).entry().card
        self.free = start.rules.free_stones and self.name in STONE_CARDS
        self.action = Action(self.name)

    @property
    def position(self) -> Position:
        """The pieces after those parts. A pawn doesn't stop on the plank that it jumps over."""
        jumping = self.name == "jump"
        return self.start if jumping else effects.after(self.start, self.colour, self.action)

    @property
    def is_whole(self) -> bool:
        return parts.is_whole(self.start, self.colour, self.action)

    def _continuations(self) -> list[Action]:
        """The action with each legal next part. Free stones give just one."""
        if not self.free:
            return parts.continuations(self.start, self.colour, self.action)
        point = next(iter(building.open_points(self.position)), None)
        return [Action(self.name, (*self.action.parts, point))]

    def options(self) -> list[Part]:
        return [each.parts[-1] for each in self._continuations() if not each.outcome]

    def choose(self, field: Field) -> None:
        word = field.word()
        legal = {} if self.is_whole else {each.last_choice: each for each in self._continuations()}
        if self.free and legal:
            point = field.read(notation.parse_support, self.start.board)
            if why := list(building.stone_violations(self.position, point)):
                raise IllegalActionError(f"a stone at {point}", why)
            legal[word] = Action(self.name, (*self.action.parts, point))
        if word not in legal:
            raise InputError(f"{self.name} has no legal choice {quoted(word)} now")
        self.action = legal[word]
        while not self.is_whole and self.options() == [None]:
            [self.action] = self._continuations()

    @property
    def verb(self) -> str:
        if self.name == "jump":
            return "Land on" if self.action.parts else "Jump over"
        if self.name in STONE_CARDS:
            return "Put a stone on island"
        return "Step to" if self.name in PAWN_CARDS else "Remove"

    @property
    def prompt(self) -> str:
        which = ("the first", "the second")[len(self.action.parts)] if self.name[-1] == "2" else "a"
        if self.name in PLANK_CARDS:
            return f"Choose {which} plank, then point at a span."
        if self.name in STONE_CARDS:
            return f"Point where {which} stone goes."
        if self.name == "jump":
            return (
                "Point where to land." if self.action.parts else "Point at the pawn to jump over."
            )
        if self.name == "remove":
            return "Point at a plank or stone to take."
        return f"Point at {which} step."

    def _refusal(self, place: Place) -> tuple[list[Violation], Action | None]:
        """The rules that this next part would break, and a whole action that breaks them."""
        action = Action(self.name, (*self.action.parts, place))
        if parts.is_whole(self.start, self.colour, action):
            return list(effects.effect_violations(self.start, self.colour, action)), action
        step = Action("move1", (place,))
        is_step = self.name == "move2" and any(
            effects.effect_violations(self.start, self.colour, step)
        )
        why = parts.first_part_violations(self.start, self.colour, action)
        return why, step if is_step else None

    def _place_targets(self) -> Iterator[Json]:
        """Any other place can be pointed at too, to learn why it is not allowed."""
        position, is_walk = self.position, self.name in PAWN_CARDS
        legal = [part for part in self.options() if isinstance(part, Place)]
        others: list[Place] = [laid.plank for laid in position.planks]
        others += position.board.seats if is_walk else position.stones
        for place in dict.fromkeys([*legal, *(() if self.name in STONE_CARDS else others)]):
            why, action = ([], None) if place in legal else self._refusal(place)
            shape, send = targets.place_shape(position, place), {"part": str(place)}
            target = targets.target(place, f"{self.verb} {place}", shape, send, why)
            yield target | {"action": action and str(action), "quiet": is_walk and bool(why)}

    def _plank_offer(self, held: str) -> Json:
        options = [part for part in self.options() if isinstance(part, Laid | Lost)]
        fitting = {part.plank for part in options if isinstance(part, Laid)}
        planks = list(dict.fromkeys(part.plank for part in options))
        default = next((plank for plank in planks if plank in fitting), planks[0])
        plank = next((plank for plank in planks if str(plank) == held), default)
        return {
            "planks": [plank_record(each) | {"fits": each in fitting} for each in planks],
            "held": str(plank),
            "discard": str(Lost(plank)) if Lost(plank) in options else None,
            "targets": [
                each | {"action": f"plank1 {each['send']['part']}"}
                for each in targets.span_targets(self.position, plank, "part")
            ],
        }

    def offer(self, held: str) -> Json:
        """`trial` is a file in which the page can probe a point, or try a refused `action`."""
        pieces = self.start if self.name in PAWN_CARDS else self.position
        trial = position_to_toml(edits.without_cards(pieces), self.colour)
        words = [each.last_choice for each in self._continuations()]
        offer = {
            "card": self.name,
            "prompt": self.prompt,
            "trial": trial,
            "parts": list(map(str, self.action.parts)),
            "others": [{"part": w, "label": _UNPOINTED[w]} for w in words if w in _UNPOINTED],
        }
        if self.name in PLANK_CARDS:
            return offer | self._plank_offer(held)
        if not self.free:
            return offer | {"targets": list(self._place_targets())}
        return offer | {"free": targets.free_surface(self.position) | {"text": trial}}


def _programming(moment: Moment, draft: list[str]) -> Json:
    """The turn's slots, filled from the left with the drafted cards and the file's own."""
    hero, rest = moment.hero, list(draft)
    slots: list[Json] = []
    offered: list[str] | None = None
    for ahead in moment.ahead:
        entry = moment.position.player(hero).entry(ahead)
        slot: Json = {"slot": moment.position.slot + ahead, "card": None, "fixed": entry != ANY}
        if entry != ANY:
            slot["card"] = entry.card
        elif offered is None and rest:
            if (card := rest.pop(0)) not in moment.cards_for(ahead):
                raise InputError(f"{quoted(card)} can't go in slot {slot['slot']}")
            slot["card"], moment = card, moment.with_card(ahead, card)
        elif offered is None:
            offered = moment.cards_for(ahead)
        slots.append(slot)
    cards = [slot["card"] for slot in slots]
    cards = cards[: [card in (None, "wait") for card in (*cards, None)].index(True)]
    return {
        "slots": slots,
        "hand": moment.position.player(hero).hand,
        "offered": offered or [],
        "commit": None if offered else cards,
    }


def _card_in_hand(game: Game) -> _Card | None:
    return _Card(game.position) if game.stage == "choose" and game.users_turn else None


def advance(game: Game, puzzle: Puzzle, request: Posted) -> Json:
    """The game after the `parts` of the card in hand, drawn as `puzzle` is, and what comes next."""
    if card := _card_in_hand(game):
        for part in request.get("parts", []).items(2):
            card.choose(part)
        if card.is_whole:
            game.decide(act=str(card.action))
            card = _card_in_hand(game)
    lit = list(map(str, card.action.parts)) if card and card.name == "jump" else []
    reply = views.drawing(puzzle, card.position if card else game.position, lit) | {
        "moves": game.moves,
        "own": game.own,
        "entries": entries(game.steps, puzzle.hero),
        "news": len(entries(game.steps[game.seen :], puzzle.hero)),
        "slot": game.position.slot,
        "stage": game.stage,
    }
    if game.over:
        return reply
    reply["colour"] = game.decider
    if not game.users_turn:
        return reply | {"stage": "engine"}
    if card:
        return reply | card.offer(request.get("held", "").word())
    if game.stage == "reveal":
        return reply | {"offered": game.showable()}
    draft = [each.word() for each in request.get("draft", []).items()]
    return reply | _programming(game.programming(), draft)
