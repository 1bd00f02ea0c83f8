"""The moments that decided a game. Each decision is judged on what its player could know."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rdsolve.errors import LimitError
from rdsolve.model.actions import WAIT
from rdsolve.model.position import Position
from rdsolve.play.decisions import Decision, decisions
from rdsolve.play.forced_play import DEFENCE, WIN_NOW, WIN_SOON, Aim, ForcedPlay
from rdsolve.play.lost_chances import lost_chances
from rdsolve.play.lost_odds import lost_odds
from rdsolve.play.mistakes import Mistake
from rdsolve.play.sampling import ADVICE
from rdsolve.questions.budget import Budget
from rdsolve.questions.goals import WIN, Goal
from rdsolve.rules.turns import Step

REVIEW = replace(ADVICE, name="review", goals=frozenset({"win"}))


@dataclass(frozen=True)
class Review:
    """`moments` are in the order of play. If `undecided`, they are those found before the limit.

    `unsettled` names each decision at which a forced win or defence was too hard to rule out.
    With any such, a review that has no moments is `undecided` too: the game is not shown clean.
    """

    status: Literal["done", "undecided"]
    moments: tuple[Mistake, ...]
    winner: str | None
    turns: int
    unsettled: tuple[str, ...] = ()
    reason: str = ""
    seed: int = 0


class _Reviewer:
    def __init__(self, steps: Sequence[Step], end: Position, budget: Budget) -> None:
        self._budget, self._winner = budget, end.winner
        self.turns = 1 + sum(step.ends_turn for step in steps[:-1]) if steps else 0
        self._finished = self.turns - (not (end.winner or (steps and steps[-1].ends_turn)))
        # One who never plays a card is a puzzle's bystander.
        players = {step.colour for step in steps if step.action.names_card}
        self.decisions = [each for each in decisions(steps, end) if each.colour in players]
        self.mistakes: dict[Decision, Mistake] = {}
        self.unsettled: dict[Decision, Aim] = {}
        self._winning: set[Decision] = set()
        """The decisions that kept a forced win, or led to a win in the same turn."""

    def _has_won(self, colour: str, turn: int) -> bool:
        return self._winner == colour and self.turns <= turn

    def _follow(self, own: list[Decision], aim: Aim, has_failed: bool) -> bool:
        """Judge one player's decisions in one turn, and say if the aim was ever open to it."""
        judged = []
        for decision in own:
            judged.append(play := ForcedPlay(decision, aim, self._budget))
            if aim == WIN_SOON and not play.was_kept:
                break  # It is dear to look so far, so only a win that is in hand is followed.
        missed = [play for play in judged if play.was_open and play.was_kept is False]
        if has_failed and not missed and WAIT in own[0].played and judged[0].was_open:
            missed = judged[:1]  # The search has no `wait`, but the game shows that it failed.
        for play in missed:
            if play.decision not in self.mistakes:
                self.mistakes[play.decision] = play.mistake()
        for play in judged:
            if play.was_kept is None and aim != WIN_SOON:
                self.unsettled[play.decision] = aim
            if play.was_kept and aim != DEFENCE:
                self._winning.add(play.decision)
        return any(play.was_open for play in judged)

    def prove(self, turn: int) -> None:
        """A slip decides nothing if its player won in time anyway, or nobody could punish it."""
        by_player: dict[str, list[Decision]] = {}
        for decision in self.decisions:
            if decision.turn == turn:
                by_player.setdefault(decision.colour, []).append(decision)
        winner = self._winner if turn == self.turns else None
        threats = {winner} - {None}
        for colour, own in by_player.items():
            if colour == winner:
                self._winning.update(own)
            elif self._follow(own, WIN_NOW, has_failed=turn <= self._finished):
                threats.add(colour)
        for colour, own in by_player.items():
            if colour != winner and threats - {colour}:
                self._follow(own, DEFENCE, has_failed=winner is not None)
            if not self._has_won(colour, turn + 1):
                self._follow(own, WIN_SOON, has_failed=False)

    def estimate(self, decision: Decision, seed: int) -> None:
        is_judged = decision in self.mistakes or decision in self._winning
        is_contest = len(decision.position.players) > 1 and WAIT not in decision.played
        if is_contest and not is_judged:
            found = self._lost_odds(decision) or lost_chances(decision, seed, self._budget)
            if found:
                self.mistakes[decision] = found

    def _lost_odds(self, decision: Decision) -> Mistake | None:
        """A turn's odds stand for the game's only if its player lost in that turn or the next."""
        if self._winner in (None, decision.colour) or decision.turn < self.turns - 1:
            return None
        survive = Goal(survive=decision.position.slots_within(1))
        goals = (survive, WIN) if decision.turn == self.turns else (WIN,)
        return next(filter(None, (lost_odds(decision, g, self._budget) for g in goals)), None)


def _unsettled(decision: Decision, aim: Aim) -> str:
    where = f"turn {decision.turn}, slot {decision.position.slot}"
    what = "defence" if aim == DEFENCE else "win"
    return f"{where}: whether {decision.colour}'s {decision.kind} missed a forced {what}"


def review(
    steps: Sequence[Step], end: Position, colour: str | None, seed: int, budget: Budget
) -> Review:
    """Of one colour's play, or of everyone's. Proofs come first, from the last turn back."""
    reviewer, reason = _Reviewer(steps, end, budget), ""
    wanted = [each for each in reviewer.decisions if colour in (None, each.colour)]
    try:
        for turn in range(reviewer.turns, 0, -1):
            reviewer.prove(turn)
        for decision in reversed(wanted):
            reviewer.estimate(decision, seed)
    except LimitError as error:
        reason = str(error)
    moments = tuple(reviewer.mistakes[each] for each in wanted if each in reviewer.mistakes)
    unsettled = tuple(
        _unsettled(each, reviewer.unsettled[each]) for each in wanted if each in reviewer.unsettled
    )
    if unsettled and not (moments or reason):
        reason = "some searches were too hard to settle"
    return Review(
        "undecided" if reason else "done",
        moments,
        end.winner,
        reviewer.turns,
        unsettled,
        reason,
        seed,
    )
