"""A forced win as a problemist gives it: the key, the plan, and the defences that change the plan.

The plan is what the hero does if the opponents pass wherever they have a choice. A defence is a few
of their moves, with a pass for every other choice. It bites if the hero needs another reply, and
defences that need the same reply make one variation. Each of the hero's moves in every line keeps
the forced win, whatever the opponents do next.

Defences are sought one card at a time, and then for a second and third card that bite again. The
longest defence is always among them. Against a hero who must survive, no one card bites, so the
defences are the opponents' quickest threats.
"""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, product, takewhile
from types import MappingProxyType
from typing import Any, NamedTuple

from rdsolve.engines.duel.defences import Refuter, with_cards
from rdsolve.engines.duel.likely_moves import Move, moves
from rdsolve.engines.duel.oracle import Oracle, follow
from rdsolve.errors import IllegalActionError, InputError, LimitError
from rdsolve.model.actions import WAIT, Action
from rdsolve.model.cards import PAWN_CARDS, PLANK_CARDS, STONE_CARDS, dragon, is_dragon, part_count
from rdsolve.model.pieces import Laid
from rdsolve.model.position import Position
from rdsolve.questions.answers import Defence, Variation
from rdsolve.questions.duel import Moment, clocks, opponents_choices, unopposed
from rdsolve.questions.harmless import SINGLE, essentials
from rdsolve.rules import effects, turns
from rdsolve.rules.turns import Step

MOST_SHOWN, MOST_KEPT, DEEPEST = 6, 24, 3
MOST_NODES, MOST_WORK, STEP_WORK = 400_000, 600_000, 100
"""The win stands without its variations, so they get little effort."""

Plan = Mapping[tuple[int, str], Any]
"""By clock and stage, the cards that the hero commits and the actions that it takes."""
Script = Mapping[tuple[int, str], Action]
"""By clock and colour, an opponent's action."""

EMPTY: Mapping[Any, Any] = MappingProxyType({})


class Play(NamedTuple):
    """A line so far. `defence` holds the moves that the opponents chose, rather than passed."""

    moment: Moment
    steps: tuple[Step, ...] = ()
    plan: Plan = EMPTY
    defence: tuple[Defence, ...] = ()


def _chooses(moment: Moment) -> str | None:
    """The opponent who has a decision to make now, if any."""
    stage, colour = moment.stage, moment.position.next
    if stage == "reveal":
        return moment.chooser
    return colour if stage == "choose" and colour != moment.hero and moment.has_choice else None


def _as_planned(moment: Moment, plan: Plan) -> Move | None:
    """The next move, where no opponent has a decision, if the plan has a legal one."""
    stage, position = moment.stage, moment.position
    planned, entry = plan.get((moment.clock, stage)), position.player(position.next).entry()
    with suppress(IllegalActionError, InputError):
        if stage == "commit":
            return None if planned is None else (None, moment.commit(planned))
        if position.next != moment.hero:
            return moment.play(entry)
        if not moment.has_choice:
            return next(moves(moment), None)
        if planned and planned.card == entry.card:
            return moment.play(planned)
    return None


def _samples(moment: Moment) -> Iterator[Action]:
    """The actions of the card that is due: for a building card, one for each place it can go."""
    position, colour = moment.position, moment.position.next
    card = position.player(colour).entry().card
    if card in PAWN_CARDS or not moment.has_choice:
        yield from moment.actions()
        return
    places = set()
    for part in effects.part_choices(position, colour, card):
        place = part.span if isinstance(part, Laid) else part
        if place not in places:
            places.add(place)
            later = effects.after_part(position, colour, card, part)
            rest = effects.part_choices(later, colour, card)[:1] if part_count(card) > 1 else []
            yield Action(card, (part, *rest))


def _after(play: Play, move: Move) -> Play:
    (step, later), moment, plan = move, play.moment, play.plan
    if moment.stage == "commit":
        entries = map(later.position.player(moment.hero).entry, moment.ahead)
        plan = {**plan, (moment.clock, "commit"): [e.card for e in entries if e.names_card]}
    elif step and step.colour == moment.hero:
        plan = {**plan, (moment.clock, "choose"): step.action}
    return Play(later, (*play.steps, step) if step else play.steps, plan, play.defence)


def _passed(play: Play, colour: str) -> Play:
    return play._replace(moment=play.moment.with_entry(colour, 0, WAIT))


def _script(steps: Sequence[Step], hero: str) -> dict[tuple[int, str], Action]:
    played = zip(clocks(steps), steps, strict=True)
    return {(n, s.colour): s.action for n, s in played if s.colour != hero and s.action != WAIT}


class _Search:
    """`groups` holds the lines by their reply, the plan first."""

    def __init__(self, oracle: Oracle, length: int) -> None:
        self.oracle, self.length = oracle, length
        self.opening, self.budget = oracle.opening, oracle.budget
        self.groups: dict[tuple[Action, ...], list[Play]] = {}
        self._replies: dict[tuple[Action, ...], tuple[Action, ...]] = {}

    def reply(self, play: Play) -> tuple[Action, ...]:
        hero, goal = self.opening.hero, self.opening.goal
        actions = tuple(step.action for step in play.steps if step.colour == hero)
        if actions not in self._replies:
            self.budget.spend(STEP_WORK * len(play.steps) * len(actions) // 4)
            self._replies[actions] = essentials(play.steps, hero, goal)
        return self._replies[actions]

    def keep(self, play: Play) -> bool:
        """Whether its reply is a new one."""
        group = self.groups.setdefault(self.reply(play), [])
        if not group or len(play.defence) == len(group[0].defence):
            group.append(play)
        return group == [play]

    def unhindered(self, play: Play, plan: Plan, passing: bool = True) -> list[Play]:
        """The rest of a line in which the plan wins as it stands, if there is one."""
        line = [play]
        while not (moment := line[-1].moment).is_over:
            self.budget.spend(STEP_WORK)
            if colour := _chooses(moment):
                if not passing:
                    return []
                line.append(_passed(line[-1], colour))
            elif moment.clock <= self.length and (move := _as_planned(moment, plan)):
                line.append(_after(line[-1], move))
            else:
                return []
        return line if moment.met else []

    def line(self, play: Play, plan: Plan, script: Script = EMPTY) -> Iterator[Play]:
        """Play on. The hero keeps to the plan while that keeps its forced win."""
        ending: tuple[Action, ...] = ()
        while not (moment := play.moment).is_over:
            new_turn = moment.stage == "commit" and moment.clock > 1
            if new_turn and not ending and (rest := self.unhindered(play, plan, passing=False)):
                yield from rest
                return
            yield play
            self.budget.spend(STEP_WORK)
            if colour := _chooses(moment):
                play = self.defend(play, colour, script.get((moment.clock, colour)))
                continue
            if ending := ending or (self.oracle.ending(moment, self.length) if new_turn else ()):
                move, ending = follow(moment, ending)
            else:
                move = self.answer(moment, plan)
            play = _after(play, move)
        if not moment.met:
            raise AssertionError("the reference finds a defence to the kernel's forced win")
        yield play

    def end(self, play: Play, plan: Plan, script: Script = EMPTY) -> Play:
        return deque(self.line(play, plan, script), maxlen=1)[0]

    def answer(self, moment: Moment, plan: Plan) -> Move:
        move, own = _as_planned(moment, plan), moment.position.next == moment.hero
        free = moment.stage == "commit" or (own and moment.has_choice)
        if move and (not free or self.oracle.wins(move[1], self.length)):
            return move
        return self.oracle.winning_move(moment, self.oracle.quickest(moment, self.length) or 0)

    def defend(self, play: Play, colour: str, action: Action | None) -> Play:
        """The action, or else a pass. If the hero's win needs the opponent to move, it does."""
        moment = play.moment
        if moment.stage == "reveal":
            options: list[Move] = [(None, m) for _, m in moment.reveals()]
            shown = dict(moment.reveals()).get(action.card) if action else None
            if action and shown:
                return self.chosen(play, colour, (None, shown), Action(action.card))
        else:
            options = [moment.play(each) for each in islice(_samples(moment), 2)]
            if action and not turns.action_violations(moment.position, colour, action):
                return self.chosen(play, colour, moment.play(action), action)
        passed = _passed(play, colour)
        if len(options) > 1 and not action and self.oracle.wins(passed.moment, self.length):
            return passed
        return _after(play, options[0])

    def chosen(self, play: Play, colour: str, move: Move, action: Action) -> Play:
        """A card's choices take the place, in the defence, of the card that was shown."""
        moment = play.moment
        when = colour, self.opening.position.turns_spanned(moment.clock), moment.position.slot
        earlier = (each for each in play.defence if each[:3] != when)
        return _after(play, move)._replace(defence=(*earlier, Defence(*when, action)))

    def defences(self, line: Sequence[Play], cards: Sequence[str]) -> Iterator[Play]:
        """The line up to each move that an opponent could make in it with one of these cards."""
        plan = line[-1].plan
        for card, play in product(cards, line):
            moment = play.moment
            if not (colour := _chooses(moment)):
                continue
            if moment.stage == "reveal":
                shown = dict(moment.reveals())
                # What one of its two pieces does, the card with one piece does too.
                if card not in shown or SINGLE.get(card) in shown:
                    continue
                play = self.chosen(play, colour, (None, shown[card]), Action(card))
                if is_dragon(card):
                    yield play
                    continue
                ahead = (p for p in self.line(play, plan) if _due(p.moment) == colour)
                play = next(ahead, play)
            elif play.defence and play.defence[-1].action.is_open:
                continue
            moment = play.moment
            if _due(moment) == colour and moment.position.player(colour).entry().card == card:
                for action in _samples(moment):
                    yield self.chosen(play, colour, moment.play(action), action)

    def extend(self, root: list[Play]) -> None:
        """The likeliest defences first, since the effort may run out."""
        striking = (dragon(self.opening.hero), "remove", *PAWN_CARDS)
        queue = deque([(root, striking), (root, (*PLANK_CARDS, *STONE_CARDS))])
        while queue and len(self.groups) < MOST_KEPT:
            line, cards = queue.popleft()
            parent = line[-1]
            for play in self.defences(line, cards):
                # A hero who acts before the card that is shown may have left the plan already.
                if play.plan.items() <= parent.plan.items() and self.unhindered(play, parent.plan):
                    continue
                plans = (group[0].plan for group in self.groups.values())
                plan = next((each for each in plans if self.unhindered(play, each)), parent.plan)
                later = list(self.line(play, plan))
                bites = self.reply(later[-1]) not in (self.reply(parent), self.reply(root[-1]))
                if bites and self.keep(later[-1]) and len(play.defence) < DEEPEST:
                    queue.append((later, striking))

    def threats(self, plan: Play) -> Iterator[Script]:
        """Each opponent's quickest wins, were the hero and the others to wait.

        For one who plays after the hero, those that the hero's first card leaves come instead.
        """
        start, hero = self.opening.position, self.opening.hero
        first = next((step.after for step in plan.steps if step.colour == hero), start)
        follows = first.order[first.resolved :] if first.resolved > start.resolved else ()
        for colour in start.colours:
            if colour != hero:
                is_later = colour in follows and not start.has_resolved(hero)
                left = list(self.races(first, colour)) if is_later else []
                yield from left or self.races(start, colour)

    def races(self, position: Position, colour: str) -> Iterator[Script]:
        """One opponent's quickest wins from a position in the first slot."""
        entries = map(self.opening.position.player(colour).entry, range(self.length))
        alone = unopposed(Moment.opening(position.with_program(colour, entries), colour))
        for cards in Refuter(Oracle(alone, self.length, self.budget), self.length).threats():
            racer = Oracle(with_cards(alone, cards), self.length, self.budget)
            _, steps = racer.line(len(cards) + alone.ahead.start)
            yield _script(steps, self.opening.hero)

    def shortened(self, hardest: Play, plan: Plan) -> Iterator[Play]:
        """The longest defence, with ever fewer of the moves that don't make it longer."""
        script = _script(hardest.steps, self.opening.hero)
        for key in reversed(list(script)):
            fewer = {other: action for other, action in script.items() if other != key}
            play = self.end(Play(self.opening), plan, fewer)
            if play.moment.clock == self.length:
                script = fewer
                yield play


def _due(moment: Moment) -> str | None:
    return moment.position.next if moment.stage == "choose" else None


def _plan_of(steps: Sequence[Step], hero: str, program: Sequence[str]) -> Plan:
    plan: dict[tuple[int, str], Any] = {}
    for clock, step in zip(clocks(steps), steps, strict=True):
        position = step.before
        if step.colour == hero:
            plan[clock, "choose"] = step.action
            entries = position.player(hero).program[: position.slots_within(1)]
            plan[clock, "commit"] = [entry.card for entry in entries if entry.names_card]
    return plan | {(1, "commit"): program}


def _variation(group: Sequence[Play], plan: Play) -> Variation:
    steps = group[0].steps
    alike = (
        (a.colour, a.action) == (b.colour, b.action)
        for a, b in zip(steps, plan.steps, strict=False)
    )
    defences = tuple(dict.fromkeys(play.defence for play in group))
    return Variation(defences, group[0].moment.clock, steps, len(list(takewhile(bool, alike))))


def _in_order(groups: Sequence[list[Play]]) -> list[list[Play]]:
    """The longest, and the simplest of the rest. Those that begin alike stand together."""
    ranked = sorted(groups, key=lambda group: (-group[0].moment.clock, len(group[0].defence)))
    chosen = ranked[:1] + sorted(ranked[1:], key=lambda g: len(g[0].defence))[: MOST_SHOWN - 1]
    firsts = [group[0].defence[:1] for group in ranked if group in chosen]
    return sorted(chosen, key=lambda g: (firsts.index(g[0].defence[:1]), len(g[0].defence)))


def variations(
    oracle: Oracle, length: int, program: Sequence[str], longest: Sequence[Step]
) -> tuple[Variation, ...]:
    """Those that bite, the longest first, and then the plan. `longest` is a longest defence's line.

    There are none if the opponents have no choice in that line, or if even the plan is too hard.
    """
    opening, hero, search = oracle.opening, oracle.opening.hero, _Search(oracle, length)
    if not (choices := opponents_choices(opening.position, hero, longest)):
        return ()
    start, threats = Play(opening), dict[tuple[Action, ...], list[Play]]()
    effort = partial(oracle.budget.capped, "", nodes=MOST_NODES, work=MOST_WORK)
    with suppress(LimitError), effort():
        root = list(search.line(start, _plan_of(longest[: choices[0]], hero, program)))
        search.keep(root[-1])
        if opening.goal.survive:
            for script in search.threats(root[-1]):
                play = search.end(start, root[-1].plan, script)
                threats.setdefault(tuple(s.action for s in play.steps if s.colour == hero), [play])
        else:
            search.extend(root)
    if not search.groups:
        return ()
    (plan, *_), *biting = [*search.groups.values(), *threats.values()]
    if all(group[0].moment.clock < clocks(longest)[-1] for group in ([plan], *biting)):
        hardest = []
        with suppress(LimitError), effort():
            hardest = [search.end(start, _plan_of(longest, hero, program), _script(longest, hero))]
            for shorter in search.shortened(hardest[0], plan.plan):
                hardest = [shorter]
        if not hardest:
            return ()
        biting.append(hardest)
    shown = (_variation(group, plan) for group in _in_order(biting))
    return (*shown, Variation((), plan.moment.clock, plan.steps, 0))
