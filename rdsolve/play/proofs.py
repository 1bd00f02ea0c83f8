"""All that advice can prove of one turn."""

from dataclasses import replace

from rdsolve.play.forced_wins import ForcedWin, completed, find_forced_win
from rdsolve.play.odds import Odds, odds, secret_opponents
from rdsolve.play.secret_cards import in_secret
from rdsolve.play.threats import find_threats, left_alone
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment
from rdsolve.questions.goals import WIN, Goal

THIS_TURN_NODES, NEXT_TURN_NODES = 6_000_000, 200_000
DEFENCE_NODES, CHECK_NODES = 500_000, 50_000
ODDS_NODES = 3_000_000
"""For the odds of survival and those of a win together."""


class Proofs:
    """What exact searches settle within their allowances."""

    def __init__(self, moment: Moment, budget: Budget) -> None:
        self._moment, self._budget = moment, budget
        position = moment.position
        self.threats = find_threats(moment, budget)
        self.win = find_forced_win(moment, budget.child(), THIS_TURN_NODES, NEXT_TURN_NODES)
        self.defence: ForcedWin | None = None
        self.odds: Odds | None = None
        self.survival: Odds | None = None
        self._quickest: tuple[str, ...] = ()
        if isinstance(self.win, ForcedWin):
            return
        if self.threats and self.threats[0].forced:
            return
        alone, spent = left_alone(moment, moment.hero, budget), 0
        if self.threats:
            survive = Goal(survive=position.slots_within(1))
            surviving = in_secret(position, moment.hero, survive)
            defence = find_forced_win(surviving, budget.child(), DEFENCE_NODES)
            if isinstance(defence, ForcedWin):
                self.defence = defence
            else:
                share = budget.child(nodes=ODDS_NODES // (2 if alone else 1))
                self.survival, spent = self._odds(survive, share), share.nodes
        if alone:
            self._quickest = completed(moment, [step.action.card for step in alone[1]])
            self.odds = self._odds(WIN, budget.child(nodes=ODDS_NODES - spent))

    def _odds(self, goal: Goal, budget: Budget) -> Odds | None:
        moment = self._moment
        if len(secret_opponents(moment)) > 1:
            return None
        found = odds(moment.position, moment.hero, goal, budget)
        self._budget.poll()
        return replace(found, seconds=0.0)

    def programs(self) -> list[tuple[str, tuple[str, ...]]]:
        """Each program that a proof gives, and whose it is."""
        hero = self._moment.hero
        found = [(threat.colour, threat.program) for threat in self.threats if threat.forced]
        found += [(hero, self.defence.program())] if self.defence else []
        found += [(hero, self._quickest)] if self._quickest else []
        for each in (self.odds, self.survival):
            if each is not None:
                found += [(hero, program) for program, _ in each.programs]
                found += [(each.opponent, cards) for cards, _ in each.defences if each.opponent]
        return found

    def is_safe(self, committed: Moment) -> bool:
        if not self.defence:
            return False
        oracle, limit = self.defence
        surviving = oracle.opening._replace(position=committed.position)
        return bool(oracle.wins_within(surviving, limit, CHECK_NODES))
