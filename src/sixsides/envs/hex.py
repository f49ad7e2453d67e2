"""Hex as a PettingZoo environment, in the manner of its classic games."""

from operator import index
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from sixsides.drawing.text import draw_text
from sixsides.envs.pictures import paint_hex
from sixsides.envs.rendering import METADATA, Frame, check_render_mode, render
from sixsides.hex import DEFAULT_SIZE, EMPTY, Action, Colour, Game, IllegalMoveError, Move, Position

COLOURS = {"player_0": Colour.RED, "player_1": Colour.BLUE}
_AGENTS = {colour: agent for agent, colour in COLOURS.items()}

# For each colour, the planes of a cell that is empty, red or blue.
_PLANES = {
    Colour.RED: np.array([[0, 0, 1], [1, 0, 1], [0, 1, 1]], np.int8),
    Colour.BLUE: np.array([[0, 0, 0], [0, 1, 0], [1, 0, 0]], np.int8),
}


def hex_env(
    width: int = DEFAULT_SIZE,
    height: int | None = None,
    *,
    swap_rule: bool = False,
    render_mode: str | None = None,
) -> AECEnv:
    """A HexEnv in the classic games' wrappers, where an illegal move ends the game and costs 1."""
    env = HexEnv(width, height, swap_rule=swap_rule, render_mode=render_mode)
    env = wrappers.TerminateIllegalWrapper(env, illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(env))


class HexEnv(AECEnv):  # type: ignore[misc]
    """An action is a cell, `row * width + column`, or with the swap rule one more for the swap.

    An agent sees three planes: its stones, the other's, and ones if it joins top to bottom.
    An illegal move raises IllegalMoveError and changes nothing.
    """

    metadata = {**METADATA, "name": "hex_v0", "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        width: int = DEFAULT_SIZE,
        height: int | None = None,
        *,
        swap_rule: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self.render_mode = check_render_mode(render_mode)
        self.game = Game.new(width, height, swap_rule=swap_rule)
        self._board = self.game.start
        self._moves: tuple[Move, ...] = self._board.cells + (Action.SWAP,) * swap_rule
        self.possible_agents = list(COLOURS)
        self.action_spaces = {agent: spaces.Discrete(len(self._moves)) for agent in COLOURS}
        shapes = {
            "observation": (self._board.height, self._board.width, 3),
            "action_mask": (len(self._moves),),
        }
        self.observation_spaces = {
            agent: spaces.Dict({key: spaces.Box(0, 1, shapes[key], np.int8) for key in shapes})
            for agent in COLOURS
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Hex has no chance in it, so the seed is for the agents' `action_space.sample`."""
        if seed is not None:
            for offset, space in enumerate(self.action_spaces.values()):
                space.seed(len(COLOURS) * seed + offset)
        self.game = Game.from_position(self._board, swap_rule=self.game.swap_rule)
        self.agents = list(COLOURS)
        self.agent_selection = _AGENTS[self.game.to_move]
        self.rewards = dict.fromkeys(COLOURS, 0)
        self._cumulative_rewards = dict.fromkeys(COLOURS, 0)
        self.terminations = dict.fromkeys(COLOURS, False)
        self.truncations = dict.fromkeys(COLOURS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in COLOURS}

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        shown, game = self._shown(), self.game
        stones = np.frombuffer(shown.stones, np.int8)
        mask = np.zeros(len(self._moves), np.int8)
        if COLOURS[agent] is game.to_move and not self.terminations.get(agent, True):
            mask[: len(stones)] = stones == EMPTY
            mask[len(stones) :] = game.can_swap
        colour = COLOURS[agent].opponent if self._is_turned else COLOURS[agent]
        planes = _PLANES[colour].take(stones, 0).reshape(shown.height, shown.width, -1)
        return {"observation": planes, "action_mask": mask}

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise IllegalMoveError(f"{agent} must move")
        self.game = self.game.play(self.move_of(action))
        self.agent_selection = _AGENTS[self.game.to_move]
        if self.game.is_over:
            self.rewards = {agent: 1, self.agent_selection: -1}
            self.terminations = dict.fromkeys(COLOURS, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def move_of(self, action: int) -> Move:
        """The move in `game` that an action makes now."""
        if not 0 <= index(action) < len(self._moves):
            raise IllegalMoveError(f"an action is from 0 to {len(self._moves) - 1}, not {action}")
        return self._turned(self._moves[action])

    def action_of(self, move: Move) -> int:
        """The action for a move in `game`, such as a level's choice."""
        if (shown := self._turned(move)) not in self._moves:
            raise IllegalMoveError(f"{move} is no action of this environment")
        return self._moves.index(shown)

    def render(self) -> Frame:
        shown = self._shown()
        return render(self.render_mode, lambda: draw_text(shown), lambda: paint_hex(shown))

    def close(self) -> None:
        """It holds nothing, but PettingZoo asks for this of any environment that renders."""

    @property
    def _is_turned(self) -> bool:
        """A swap mirrors the board, but a rectangle's spaces must keep their shape.

        So it is shown mirrored back: the stone stays, and the agents exchange edges.
        """
        return self.game.position.width != self._board.width

    def _shown(self) -> Position:
        return self.game.position.mirrored() if self._is_turned else self.game.position

    def _turned(self, move: Move) -> Move:
        return move.mirrored() if self._is_turned and not isinstance(move, Action) else move
