"""Pages from templates. They read files, so their handlers are plain functions, run in threads."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from sixsides.hex import DEFAULT_SIZE
from sixsides.players import DEFAULT_LEVEL, LEVELS
from sixsides.web.http.assets import ASSETS

_TEMPLATES = Environment(
    loader=PackageLoader("sixsides.web"), autoescape=True, undefined=StrictUndefined
)
HEX_CHOICES = {"levels": LEVELS, "default_level": DEFAULT_LEVEL, "default_size": DEFAULT_SIZE}

router = APIRouter(include_in_schema=False)
"""Each page adds its address to this."""


def render_page(template: str, status: int = 200, /, **values: object) -> HTMLResponse:
    page = _TEMPLATES.get_template(template).render(values, template=template)
    return HTMLResponse(page.replace('="/static/', f'="{ASSETS.address()}'), status)
