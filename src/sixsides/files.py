"""Where Sixsides keeps its own files, and how it writes any."""

import os
from pathlib import Path


def cache_folder() -> Path:
    if chosen := os.environ.get("SIXSIDES_CACHE"):
        return Path(chosen)
    import platformdirs  # Only here, so that a bare training machine can do without it.

    return platformdirs.user_cache_path("sixsides")


def write_atomically(path: Path, content: bytes) -> None:
    """An interruption leaves the old file or the new one, and never half of either."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.draft")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
