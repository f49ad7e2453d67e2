"""Pages from templates. They read files, so their handlers are plain functions, run in threads."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from sixsides.chemhex.lesson import LESSON_SEED
from sixsides.chemhex.molecules import REAL_MOLECULES
from sixsides.hex import DEFAULT_SIZE, MAX_SIZE, MIN_SIZE
from sixsides.players import DEFAULT_LEVEL, DEFAULT_SECONDS, LEVELS
from sixsides.web import assets
from sixsides.web.intake import MAX_BODY_BYTES

_TEMPLATES = Environment(
    loader=PackageLoader("sixsides.web"), autoescape=True, undefined=StrictUndefined
)
_HEX_CHOICES = {"levels": LEVELS, "default_level": DEFAULT_LEVEL, "default_size": DEFAULT_SIZE}

router = APIRouter(include_in_schema=False)


def render_page(template: str, status: int = 200, /, **values: object) -> HTMLResponse:
    page = _TEMPLATES.get_template(template).render(values, template=template)
    return HTMLResponse(page.replace('="/static/', f'="{assets.address()}'), status)


@router.get("/")
def play() -> HTMLResponse:
    return render_page(
        "play.html",
        default_seconds=DEFAULT_SECONDS,
        sizes=range(2, MAX_SIZE + 1),
        **_HEX_CHOICES,
    )


@router.get("/study")
def study() -> HTMLResponse:
    return render_page(
        "study.html",
        most_bytes=MAX_BODY_BYTES,
        sizes=range(MIN_SIZE, MAX_SIZE + 1),
        **_HEX_CHOICES,
    )


@router.get("/chemhex")
def chemhex() -> HTMLResponse:
    return render_page("chemhex.html", lesson_seed=LESSON_SEED, real_molecules=len(REAL_MOLECULES))
