"""The game as a PettingZoo environment, on `GameState`. It needs `rdsolve[pettingzoo]`."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from rdsolve.api.positions import new_puzzle, picture
from rdsolve.errors import GameOverError, InputError, UnsupportedError
from rdsolve.files.fields import Field
from rdsolve.files.puzzles import Puzzle, main_game
from rdsolve.model.actions import Action, Lost
from rdsolve.model.cards import card_names
from rdsolve.model.graphs import span_graph
from rdsolve.model.pieces import Laid, Plank
from rdsolve.model.position import Position
from rdsolve.play.state import GameState

try:
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}; install the extra: rdsolve[pettingzoo]") from None

__all__ = ["RiverDragonsEnv", "env"]

Observation = dict[str, Any]


def _planks(start: Position) -> list[Plank]:
    held = [plank for player in start.players for plank in player.reserve]
    return sorted([*held, *(laid.plank for laid in start.planks)])


def _placements(start: Position) -> list[Laid]:
    edges = [edge for _, _, edge in span_graph(start.board).edges(data=True)]
    return [
        Laid(p, edge["span"]) for p in _planks(start) for edge in edges if edge["size"] <= p.size
    ]


def _decisions(start: Position) -> tuple[str, ...]:
    """Every decision that may ever be legal in a game from this position."""
    planks, islands = _planks(start), [island.name for island in start.board.islands]
    parts = *islands, *start.board.seats, *planks, *_placements(start), *map(Lost, planks)
    return *card_names(start.colours), *map(str, parts), "none", "falls", "stays"


def _features(start: Position) -> Iterator[str]:
    """Every fact that `_facts` may ever give."""
    colours, cards, planks = start.colours, card_names(start.colours), _planks(start)
    slots = range(1, start.rules.slots + 1)
    for columns in (
        (("me", "first", "choosing", "forfeited"), colours),
        (["slot"], slots),
        (["stone"], [island.name for island in start.board.islands]),
        (["plank"], _placements(start)),
        (["reserve"], colours, planks),
        (["pawn"], colours, [*start.board.seats, *planks]),
        (["played"], colours, cards),
        (["card"], colours, slots, cards),
        (["chosen"], _decisions(start)[len(cards) :]),
    ):
        yield from (" ".join(map(str, words)) for words in product(*columns))


def _facts(view: Position, colour: str, resolving: Action | None) -> Iterator[str]:
    yield from (f"me {colour}", f"first {view.first}", f"slot {view.slot}")
    yield from (f"stone {name}" for name in view.stones)
    yield from (f"plank {laid}" for laid in view.planks)
    for player in view.players:
        yield f"pawn {player.colour} {player.pawn}"
        yield from (f"reserve {player.colour} {plank}" for plank in player.reserve)
        yield from (f"played {player.colour} {card}" for card in player.played)
        yield from [f"forfeited {player.colour}"] * player.forfeited
        entries = enumerate(player.program, view.slot)
        yield from (f"card {player.colour} {n} {e.card}" for n, e in entries if e.names_card)
    if resolving:
        yield f"choosing {view.next}"
        yield from [f"chosen {resolving.last_choice}"] if resolving.parts else ()


class RiverDragonsEnv(AECEnv[str, Observation, Any]):
    """The agents are the colours. An action is a place in `decisions`, and an observation has a 1
    for each of `features` that holds in the agent's view. `game` is the referee's `GameState`.
    """

    metadata: dict[str, Any] = {  # noqa: RUF012
        "name": "river_dragons_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        puzzle: Puzzle | Position | int = 2,
        max_turns: int = 30,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        given = new_puzzle(puzzle) if isinstance(puzzle, int) else main_game(puzzle, "PettingZoo")
        self._start = self.game = GameState(given)
        start = self._start.start
        if start.rules.free_stones:
            raise UnsupportedError("the environment needs every stone at an island's centre")
        if not self.game.player:
            raise GameOverError("the game is over before it starts")
        self.max_turns = Field(max_turns, "max_turns").whole(1, 10**9)
        modes = self.metadata["render_modes"]
        self.render_mode = render_mode and Field(render_mode, "render_mode").one_of(modes)
        self.decisions, self.features = _decisions(start), tuple(_features(start))
        self._actions = {name: number for number, name in enumerate(self.decisions)}
        self._columns = {name: number for number, name in enumerate(self.features)}
        self.possible_agents = list(start.colours)
        self.action_spaces = {c: spaces.Discrete(len(self.decisions)) for c in start.colours}
        sizes = {"observation": len(self.features), "action_mask": len(self.decisions)}
        self.observation_spaces = {
            colour: spaces.Dict({key: spaces.Box(0, 1, (sizes[key],), np.int8) for key in sizes})
            for colour in start.colours
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The game has no chance in it, so the seed changes nothing."""
        self.game, self.agents = self._start.copy(), self.possible_agents.copy()
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos = {agent: {} for agent in self.agents}
        self._follow_game()

    def step(self, action: int | None) -> None:
        """An action outside the mask raises, with any rule that it breaks, and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or action not in range(len(self.decisions)):
            raise InputError(f"an action is a number below {len(self.decisions)}, not {action!r}")
        decision = self.decisions[int(action)]
        try:
            self.game.push(decision)
        except InputError as error:
            due = self.game.action
            wanted = f"the choices for {due.card}" if due else "a card"
            raise InputError(
                f'action {action}, "{decision}", is outside the mask: {agent} must give {wanted}'
            ) from error
        self._follow_game()
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def _follow_game(self) -> None:
        """The winner gets 1, and the others share a loss of 1."""
        game, agents = self.game, self.agents
        loss = -1 / max(len(agents) - 1, 1) if game.winner else 0.0
        self.rewards = {agent: 1.0 if agent == game.winner else loss for agent in agents}
        self.terminations = dict.fromkeys(agents, game.player is None)
        self.truncations = dict.fromkeys(agents, game.turn > self.max_turns)
        self.agent_selection = game.player or agents[0]

    def observe(self, agent: str) -> Observation:
        game = self.game
        seen, mask = np.zeros(len(self.features), np.int8), np.zeros(len(self.decisions), np.int8)
        seen[[self._columns[fact] for fact in _facts(game.view(agent), agent, game.action)]] = 1
        if agent == game.player:
            mask[[self._actions[decision] for decision in game.legal_decisions()]] = 1
        return {"observation": seen, "action_mask": mask}

    def render(self) -> str | None:
        """What an onlooker sees, as text."""
        text = picture(self.game.view())
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Nothing is held open."""


def env(
    puzzle: Puzzle | Position | int = 2, max_turns: int = 30, render_mode: str | None = None
) -> AECEnv[str, Observation, Any]:
    """A new game of that many players, or a game from a puzzle's position."""
    return OrderEnforcingWrapper(RiverDragonsEnv(puzzle, max_turns, render_mode))
