"""Hex for PettingZoo and ChemHex for Gymnasium. Importing this registers both."""

from sixsides.runtime.extras import needs_extra

with needs_extra("rl"):
    import gymnasium
    import pettingzoo

from sixsides.chemhex.game import MAX_MOVES
from sixsides.envs.chemhex import ChemHexEnv
from sixsides.envs.hex import HexEnv, hex_env

__all__ = ["ChemHexEnv", "HexEnv", "hex_env"]

pettingzoo.register("aec", "sixsides/hex-v0", "sixsides.envs:hex_env")
gymnasium.register("sixsides/ChemHex-v0", "sixsides.envs:ChemHexEnv", max_episode_steps=MAX_MOVES)
