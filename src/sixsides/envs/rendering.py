"""The render modes, which both environments share."""

from collections.abc import Callable
from typing import Any

import gymnasium

from sixsides.envs.pictures import Picture
from sixsides.errors import SixsidesError

Frame = str | Picture | None

RENDER_MODES = ["human", "ansi", "rgb_array"]
METADATA: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": 2}


def check_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise SixsidesError(f"there is no render mode {mode!r}: use {', '.join(RENDER_MODES)}")
    return mode


def render(mode: str | None, text: Callable[[], str], picture: Callable[[], Picture]) -> Frame:
    """`human` prints, so that no mode needs a window."""
    match mode:
        case "ansi":
            return text()
        case "rgb_array":
            return picture()
        case "human":
            print(text(), end="\n\n")
        case _:
            gymnasium.logger.warn("Nothing is rendered, since the environment has no render_mode.")
    return None
