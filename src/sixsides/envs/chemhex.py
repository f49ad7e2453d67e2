"""ChemHex as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from sixsides.chemhex import Atom, Game, Move, PlacementError
from sixsides.chemhex.atoms import ALL_SIDES
from sixsides.chemhex.deal import DEALT_ELEMENTS
from sixsides.chemhex.grid import CELLS, COORDINATES, RADIUS, SIDES
from sixsides.envs.pictures import paint_chemhex
from sixsides.envs.rendering import METADATA, Frame, check_render_mode, render

Action = int | np.int64
Observation = dict[str, Any]

ACTIONS = len(CELLS) * len(SIDES)
_BOND_FLAGS = np.array([[b >> side & 1 for side in SIDES] for b in range(ALL_SIDES + 1)], np.int8)
_CELL_WIDTH = 8


class ChemHexEnv(gymnasium.Env[Observation, Action]):
    """An action is `cell * 6 + turns`, and its reward is the points that it scores.

    One that does not fit changes nothing, and has `illegal` in its info.
    """

    metadata = METADATA

    def __init__(self, render_mode: str | None = None) -> None:
        self.render_mode = check_render_mode(render_mode)
        self.action_space = spaces.Discrete(ACTIONS)
        self.observation_space = spaces.Dict(
            board=spaces.MultiBinary((len(CELLS), len(SIDES))),
            element=spaces.Discrete(len(DEALT_ELEMENTS)),
            held=spaces.MultiBinary(len(SIDES)),
            odds=spaces.Box(0, 1, (len(DEALT_ELEMENTS),), np.float32),
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """The option `code` gives the deals of that game code on the page."""
        super().reset(seed=seed)
        code = (options or {}).get("code")
        self._take(Game.new(str(self.np_random.integers(2**63) if code is None else code)))
        return self._observe(), self._info(illegal=False)

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        before, move = self.game, self.move_of(action)
        try:
            after = before.play(move)
        except PlacementError:
            after = before
        self._take(after)
        reward, is_over = float(after.score - before.score), not self._mask.any()
        return self._observe(), reward, is_over, False, self._info(illegal=after is before)

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that sb3-contrib's MaskablePPO looks for."""
        return self._mask.astype(np.bool_)

    def move_of(self, action: Action) -> Move:
        if not 0 <= action < ACTIONS:
            raise PlacementError(f"an action is from 0 to {ACTIONS - 1}, not {action}")
        return Move(*divmod(int(action), len(SIDES)))

    def action_of(self, move: Move) -> int:
        return move.cell * len(SIDES) + move.turns % len(SIDES)

    def render(self) -> Frame:
        return render(self.render_mode, self._text, lambda: paint_chemhex(self.game))

    def _take(self, game: Game) -> None:
        self.game = game
        self._mask = np.zeros(ACTIONS, np.int8)
        placements = game.board.placements(game.held)
        self._mask[[cell * len(SIDES) + turns for cell, turns in placements]] = 1
        if self.render_mode == "human":
            self.render()

    def _observe(self) -> Observation:
        game, bonds = self.game, bytearray(len(CELLS))
        for cell, sides in game.board.atoms.items():
            bonds[cell] = sides
        return {
            "board": _BOND_FLAGS.take(np.frombuffer(bonds, np.uint8), 0),
            "element": np.int64(DEALT_ELEMENTS.index(game.held.element)),
            "held": _BOND_FLAGS[game.held.bonds].copy(),
            "odds": np.array(game.weights, np.float32) / sum(game.weights),
        }

    def _info(self, *, illegal: bool) -> dict[str, Any]:
        return {"action_mask": self._mask.copy(), "score": self.game.score, "illegal": illegal}

    def _text(self) -> str:
        game = self.game
        rows = {row: " " * (abs(row) * _CELL_WIDTH // 2) for row in range(-RADIUS, RADIUS + 1)}
        for cell, (_, row) in enumerate(COORDINATES):
            bonds = game.board.atoms.get(cell)
            rows[row] += str(Atom.with_bonds(bonds) if bonds else ".").center(_CELL_WIDTH)
        return "\n".join(
            [*map(str.rstrip, rows.values()), f"Score {game.score}. Held: {game.held}"]
        )
