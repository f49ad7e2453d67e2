"""Scripts, styles and pictures, at addresses that change whenever any of them does.

So a browser may keep them for good, and an upgrade never mixes old scripts with new ones.
"""

import mimetypes
import re
from hashlib import sha256
from pathlib import Path

from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

FOLDER = Path(__file__).parents[1] / "static"
FOR_GOOD = "max-age=31536000, immutable"
# Windows' registry may call scripts plain text, which browsers refuse to run.
mimetypes.add_type("text/javascript", ".js")


class Assets(StaticFiles):
    _edition = ""

    def address(self) -> str:
        """Where the files are as they now stand. Modules import each other by relative address."""
        files = sorted(Path(str(self.directory)).rglob("*.*"))
        stamps = [(path, (stat := path.stat()).st_ctime_ns, stat.st_size) for path in files]
        self._edition = sha256(repr(stamps).encode()).hexdigest()[:12]
        return f"/static/{self._edition}/"

    async def get_response(self, path: str, scope: Scope) -> Response:
        """Without the current edition's name, a file comes all the same, but is not to be kept."""
        response = await super().get_response(re.sub(r"^[0-9a-f]{12}.", "", path), scope)
        if path[:12] == self._edition:
            response.headers["Cache-Control"] = FOR_GOOD
        return response


ASSETS = Assets(directory=FOLDER)
