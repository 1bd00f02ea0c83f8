"""What the user of a game in progress may do next, one part of a card at a time."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from rdsolve.errors import IllegalActionError, InputError
from rdsolve.files import notation
from rdsolve.files.fields import Field, quoted
from rdsolve.files.writing import position_to_toml
from rdsolve.model.actions import ANY, Action, Lost, Part
from rdsolve.model.cards import PAWN_CARDS, PLANK_CARDS, STONE_CARDS, part_count
from rdsolve.model.pieces import Laid, Place
from rdsolve.model.position import Position
from rdsolve.report.dragons import entries, plank_record
from rdsolve.rules import building, effects
from rdsolve.rules.messages import counted
from rdsolve.web import targets, views
from rdsolve.web.game import Playthrough
from rdsolve.web.request import Json, Posted


class _Card:
    """The card that is resolving. `position` shows the parts chosen so far."""

    def __init__(self, game: Playthrough) -> None:
        self.start = self.position = game.moment.position
        self.colour = self.start.next
        self.name = self.start.player(self.colour).entry().card
        self.free = game.placing_freely
        self.parts: list[Part] = []

    def options(self) -> list[Part]:
        """The legal next parts; none once the card is complete. Free stones give just one."""
        done = len(self.parts)
        if self.name in PAWN_CARDS:
            ways = (a.parts for a in effects.card_actions(self.start, self.colour, self.name))
            later = (way[done:] for way in ways if list(way[:done]) == self.parts)
            return list(dict.fromkeys(rest[0] for rest in later if rest))
        if done == part_count(self.name):
            return []
        if self.free:
            return [*islice(building.open_points(self.position), 1)] or [None]
        return effects.part_choices(self.position, self.colour, self.name)

    def choose(self, field: Field) -> None:
        word, options = field.word(), self.options()
        if self.free and options:
            part: Part = field.read(notation.parse_support, self.start.board)
            if why := list(building.stone_violations(self.position, str(part))):
                raise IllegalActionError(f"a stone at {part}", why)
        elif (part := next((each for each in options if str(each) == word), None)) is None:
            raise InputError(f"{self.name} has no legal choice {quoted(word)} now")
        self._add(part)
        while self.options() == [None]:
            self._add(None)

    def _add(self, part: Part) -> None:
        self.parts.append(part)
        if self.name not in PAWN_CARDS:
            self.position = effects.after_part(self.position, self.colour, self.name, part)
        elif self.name != "jump" and isinstance(part, Place):
            self.position = self.position.with_pawn(self.colour, part)

    @property
    def verb(self) -> str:
        if self.name == "jump":
            return "Land on" if self.parts else "Jump over"
        if self.name in STONE_CARDS:
            return "Put a stone on island"
        return "Step to" if self.name in PAWN_CARDS else "Remove"

    @property
    def prompt(self) -> str:
        which = ("the first", "the second")[len(self.parts)] if self.name[-1] == "2" else "a"
        if self.name in PLANK_CARDS:
            return f"Choose {which} plank, then point at a span."
        if self.name in STONE_CARDS:
            return f"Point where {which} stone goes."
        if self.name == "jump":
            return "Point where to land." if self.parts else "Point at the pawn to jump over."
        if self.name == "remove":
            return "Point at a plank or stone to take."
        return f"Point at {which} step."

    def _place_targets(self) -> Iterator[Json]:
        legal = [part for part in self.options() if isinstance(part, Place)]
        for part in legal:
            shape = targets.place_shape(self.position, part)
            yield targets.target(part, f"{self.verb} {part}", shape, {"part": str(part)})
        pieces: list[Place] = [*(laid.plank for laid in self.position.planks), *self.start.stones]
        for piece in pieces if self.name == "remove" else ():
            if piece not in legal:
                why = building.remove_violations(self.position, self.colour, piece)
                shape = targets.place_shape(self.position, piece)
                yield targets.target(piece, f"Remove {piece}", shape, {"part": str(piece)}, why)

    def _plank_offer(self, held: str) -> Json:
        options = [part for part in self.options() if isinstance(part, Laid | Lost)]
        fitting = {part.plank for part in options if isinstance(part, Laid)}
        planks = list(dict.fromkeys(part.plank for part in options))
        default = next((plank for plank in planks if plank in fitting), planks[0])
        plank = next((plank for plank in planks if str(plank) == held), default)
        return {
            "planks": [plank_record(each) | {"fits": each in fitting} for each in planks],
            "held": str(plank),
            "discard": None if plank in fitting else str(Lost(plank)),
            "targets": list(targets.span_targets(self.position, plank, "part")),
        }

    def offer(self, held: str, hero: str) -> Json:
        offer = {"card": self.name, "prompt": self.prompt, "parts": list(map(str, self.parts))}
        if self.name in PLANK_CARDS:
            return offer | self._plank_offer(held)
        if not self.free:
            return offer | {"targets": list(self._place_targets())}
        # The page probes points on a file of its own, which holds the pieces as they now stand.
        bare = tuple(replace(player, program=()) for player in self.position.players)
        text = position_to_toml(replace(self.position, players=bare, resolved=0), hero)
        return offer | {"free": targets.free_surface(self.position) | {"text": text}}


def _programming(game: Playthrough, draft: list[str]) -> Json:
    """The turn's slots, filled from the left with the drafted cards and the file's own."""
    moment, rest = game.moment, list(draft)
    slots: list[Json] = []
    offered: list[str] | None = None
    for ahead in game.moment.ahead:
        entry = moment.position.player(game.hero).entry(ahead)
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
        "hand": moment.position.player(game.hero).hand,
        "offered": offered or [],
        "commit": None if offered else cards,
    }


def _outcome(game: Playthrough) -> str:
    if game.moment.stage == "won":
        return f"{game.hero} wins in {counted(game.moment.clock, 'slot')}."
    if winner := game.moment.position.winner:
        return f"{winner} gets there first."
    return f"{game.hero} has no legal card to play here, so the line ends without a win."


def _table(position: Position, hero: str) -> list[Json]:
    """Each player's cards from this slot to the end of the turn, and what else the file says."""
    count, rows = position.slots_within(1), []
    for player in map(position.player, position.order):
        written = [player.entry(ahead) for ahead in range(count)]
        facts = []
        if fixed := [str(entry) for entry in written if entry.parts]:
            facts.append(f"with the choices {', '.join(fixed)}")
        if later := player.program[count:]:
            facts.append(f"from the next turn: {', '.join(map(str, later))}")
        if player.colour != hero and player.played and ANY in written:
            facts.append(f"has played {', '.join(player.played)}")
        cards = [entry.card for entry in written]
        while player.colour == hero and cards[-1:] == ["wait"]:
            cards.pop()  # The slots that a short program leaves over.
        rows.append({"colour": player.colour, "cards": cards, "facts": "; ".join(facts)})
    return rows


def advance(request: Posted) -> Json:
    """The game after its `moves` and the `parts` of the card in hand, and what comes next."""
    game = Playthrough.posted(request)
    card = None
    if not game.over and game.users_turn and game.moment.stage == "choose":
        card = _Card(game)
        for part in request.get("parts", []).items(2):
            card.choose(part)
        if not card.options():
            game.decide(act=str(Action(card.name, tuple(card.parts))))
            resolving = not game.over and game.users_turn and game.moment.stage == "choose"
            card = _Card(game) if resolving else None
    moment = game.moment
    lit = [str(part) for part in card.parts] if card and card.name == "jump" else []
    reply = views.drawing(game.puzzle, card.position if card else moment.position, lit) | {
        "moves": game.moves,
        "own": game.own,
        "entries": entries(game.steps, game.hero),
        "news": len(entries(game.steps[game.seen :], game.hero)),
        "clock": moment.clock,
        "slot": moment.position.slot,
        "table": _table(moment.position, game.hero),
    }
    if game.over:
        return reply | {"stage": "won" if moment.stage == "won" else "lost", "say": _outcome(game)}
    reply["colour"] = game.decider
    if not game.users_turn:
        return reply | {"stage": "engine"}
    if card:
        held = request.get("held", "").word()
        return reply | {"stage": "choose"} | card.offer(held, game.hero)
    if moment.stage == "reveal":
        return reply | {"stage": "reveal", "offered": [shown for shown, _ in moment.reveals()]}
    draft = [each.word() for each in request.get("draft", []).items()]
    return reply | {"stage": "commit"} | _programming(game, draft)
