"""Scripts, styles and pictures, at addresses that change whenever any of them does.

So a browser may keep them for good, and an upgrade never mixes old scripts with new ones.
"""

from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from fastapi import APIRouter, HTTPException, Response

FOLDER = Path(__file__).with_name("static")
# Not from `mimetypes`: Windows' registry may call scripts plain text, which browsers refuse to run.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_FOR_GOOD = {"Cache-Control": "max-age=31536000, immutable"}

router = APIRouter(include_in_schema=False)


class _Edition(NamedTuple):
    name: str
    files: dict[str, bytes]


_editions: list[_Edition] = []
"""Only the latest, once the folder has been read."""


def address() -> str:
    """Where the files are as they now stand. Modules import each other by relative addresses."""
    return f"/static/{_refresh().name}/"


@router.api_route("/static/{path:path}", methods=["GET", "HEAD"])
async def asset(path: str) -> Response:
    """Without the current edition's name, the file comes all the same, but is not to be kept."""
    edition = _editions[0] if _editions else _refresh()
    named, _, rest = path.partition("/")
    name = path if path in edition.files else rest
    if name not in edition.files:
        raise HTTPException(404)
    headers = _FOR_GOOD if named == edition.name else None
    return Response(edition.files[name], headers=headers, media_type=_TYPES.get(Path(name).suffix))


def _refresh() -> _Edition:
    stats = ((path, path.stat()) for path in sorted(FOLDER.rglob("*")) if path.suffix in _TYPES)
    edition = _read(tuple((path, s.st_ctime_ns, s.st_mtime_ns, s.st_size) for path, s in stats))
    _editions[:] = [edition]
    return edition


@lru_cache(maxsize=1)
def _read(stamps: tuple[tuple[Path, int, int, int], ...]) -> _Edition:
    files = {path.relative_to(FOLDER).as_posix(): path.read_bytes() for path, *_ in stamps}
    return _Edition(sha256(repr(files).encode()).hexdigest()[:12], files)
