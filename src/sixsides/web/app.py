"""The app: its routes, and how errors are answered."""

from importlib.metadata import version

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import JSONResponse
from pydantic import BaseModel

from sixsides.errors import SixsidesError
from sixsides.players import LEVELS
from sixsides.players.levels import kernels_of
from sixsides.store.connecting import UnavailableError, locate
from sixsides.thinking.engines import ENGINES
from sixsides.web.chemhex import api as chemhex
from sixsides.web.club import members_api, organisers_api, tournaments_api
from sixsides.web.collection import games_api as collection
from sixsides.web.collection import reviews_api, uploads
from sixsides.web.http import pages
from sixsides.web.http.assets import ASSETS
from sixsides.web.http.guard import Guard
from sixsides.web.http.pool import EnginePool
from sixsides.web.http.schema import PROBLEMS, describe_fault, encodable
from sixsides.web.http.visitors import Site
from sixsides.web.languages.catalogue import translate
from sixsides.web.learn import boards, chapters, duels, figures
from sixsides.web.online import games_api, lists_api, news, players_api
from sixsides.web.online.allowances import Allowances
from sixsides.web.online.database import Database
from sixsides.web.online.routing import STATUSES
from sixsides.web.online.steward import Steward
from sixsides.web.paper import pages as paper  # noqa: F401  It adds its page to `pages.router`.
from sixsides.web.play import api as play
from sixsides.web.study import api as study
from sixsides.web.study import streams
from sixsides.words import t

_ONE_PACKET = 1400


class About(BaseModel):
    name: str
    version: str
    levels: list[str]
    ready_levels: list[str]
    """The others are still compiling, and take longer over their first move."""


def create_app(
    pool: EnginePool, site: Site | None = None, database: Database | None = None
) -> FastAPI:
    site, database = site or Site(), database or Database(locate(None))
    steward = Steward(database, pool)
    # FastAPI's own documentation pages would load scripts from another host.
    app = FastAPI(
        title="Sixsides", version=version("sixsides"), openapi_url=None, lifespan=steward.on_duty
    )
    app.state.site, app.state.allowances = site, Allowances()
    app.state.database, app.state.steward = database, steward
    app.state.pool, app.state.large_bytes_in_hand = pool, 0
    app.add_middleware(GZipMiddleware, minimum_size=_ONE_PACKET, compresslevel=3)
    app.add_middleware(Guard, site=site)
    for module in (games_api, players_api, lists_api, news):  # First, for the sake of moves.
        app.include_router(module.router)
    for module in (members_api, organisers_api, tournaments_api, collection, reviews_api, uploads):
        app.include_router(module.router)
    for module in (play, chemhex, study, streams, duels, boards, figures, pages, chapters):
        app.include_router(module.router)
    app.include_router(study.whole_tree_router)
    app.mount("/static", ASSETS)

    @app.get("/api/about", responses={403: PROBLEMS[403]})
    async def about() -> About:
        """The version and the levels."""
        return About(
            name="sixsides",
            version=app.version,
            levels=[*LEVELS],
            ready_levels=[name for name in LEVELS if ENGINES.has_loaded(*kernels_of(name))],
        )

    @app.get("/api/openapi.json", include_in_schema=False)
    def schema() -> JSONResponse:
        """FastAPI's own route would build it on the event loop, which takes 0.2 s."""
        return JSONResponse(app.openapi())

    @app.exception_handler(404)
    def refuse_unknown_address(request: Request, _: Exception) -> Response:
        if "text/html" in request.headers.get("accept", ""):
            return pages.render_page("missing.html", 404)
        return JSONResponse({"detail": translate(t("there is nothing at this address"))}, 404)

    @app.exception_handler(HTTPException)
    async def refuse(_: Request, error: HTTPException) -> JSONResponse:
        return JSONResponse({"detail": translate(error.detail)}, error.status_code, error.headers)

    @app.exception_handler(SixsidesError)
    async def refuse_bad_input(_: Request, error: SixsidesError) -> JSONResponse:
        status = STATUSES.get(type(error), 422)
        headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
        return JSONResponse({"detail": encodable(translate(error))}, status, headers)

    @app.exception_handler(UnavailableError)
    async def refuse_for_now(_: Request, error: UnavailableError) -> JSONResponse:
        return JSONResponse({"detail": translate(error.cause)}, 503, {"Retry-After": "1"})

    @app.exception_handler(RequestValidationError)
    async def refuse_bad_request(_: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        if isinstance(first["input"], bytes):
            return _refusal("the request needs the header Content-Type: application/json")
        return _refusal(describe_fault(first["loc"][1:], first["msg"]))

    return app


def _refusal(cause: str) -> JSONResponse:
    return JSONResponse({"detail": encodable(cause)}, 422)
