"""A hero who has only `solve`'s answer as JSON, against every defence on the reference.

It uses no search, and none of the code that finds or proves variations.
"""

from functools import cache

from rdsolve.model.actions import Action
from rdsolve.questions.duel import Moment
from tests.minimax import TooLargeError


class Reader:
    """Lines count from 1, and 0 is the plan. Without `adapting`, they are taken literally."""

    def __init__(self, question, record, adapting=True, positions=3000):
        self.question, self.key, self.length = question, record["program"], record["length"]
        self.lines = [record["variations"][-1], *record["variations"][:-1]]
        self.adapting, self.left = adapting, positions
        self.wins = cache(self.wins)

    def always_wins(self):
        question = self.question
        opening = Moment.opening(question.position, question.hero, question.goal)
        return self.wins(opening.commit(self.key), 0)

    def wins(self, moment, line):
        if moment.is_over or moment.clock > self.length:
            return moment.met and moment.clock <= self.length
        self.left -= 1
        if self.left < 0:
            raise TooLargeError
        if moment.stage == "reveal":
            return all(self.wins(later, line) for _, later in moment.reveals())
        if not moment.for_hero:
            return all(self.wins(moment.play(action)[1], line) for action in moment.actions())
        now = self.question.position.turns_spanned(moment.clock), moment.position.slot
        fitting = [n for n in range(len(self.lines)) if self.fits(n, line, moment, now)]
        line = max(fitting, default=line)
        own = [s for s in self.lines[line]["steps"] if s["colour"] == moment.hero]
        if moment.stage == "commit":
            cards = [s["action"].split()[0] for s in own if s["turn"] == now[0]]
            if self.lines[line]["steps"][-1]["turn"] == now[0]:
                cards += self.lines[line]["unplayed"]
            return self.wins(moment.commit(cards), line)
        shown = [self.read(s, moment.position) for s in own if (s["turn"], s["slot"]) == now]
        if shown and shown[0] and (later := moment.attempt(shown[0])):
            return self.wins(later, line)
        ways = [moment.play(action)[1] for action in moment.actions()]
        may = self.adapting or not moment.has_choice
        return may and bool(ways) and all(self.wins(later, line) for later in ways)

    def read(self, step, position):
        """The text names each plank that is stepped on or taken with its span: "red3 (6-11)"."""
        card, *words = step["action"].split()
        if self.adapting and not position.rules.parallel_planks:
            lying = {str(span): str(plank) for plank, span in position.planks}
            for k, word in enumerate(words):
                if f"{word} (" in step["text"]:
                    words[k] = lying.get(step["text"].split(f"{word} (")[1].split(")")[0])
        return None if None in words else Action(" ".join([card, *words]))

    def fits(self, number, line, moment, now):
        when = self.lines[number]["when"]
        return (
            when
            and self.lines[number]["parent"] == line
            and (when["turn"], when["slot"], when["commits"]) == (*now, moment.stage == "commit")
            and any(all(is_so(moment.position, **fact) for fact in facts) for facts in when["any"])
        )


def is_so(position, kind, who, what):
    spans = {str(plank): str(span) for plank, span in position.planks}
    if kind == "plays":
        return position.player(who).entry().card == what
    if kind == "stands":
        pawn = str(position.player(who).pawn)
        return spans.get(pawn, pawn) == what
    if kind == "lies":
        return spans.get(who) == what
    return (what in (*spans.values(), *position.stones)) != kind.startswith("no")
