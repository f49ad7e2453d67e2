"""Pages from templates. They read files, so their handlers are plain functions, run in threads."""

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from sixsides import words
from sixsides.hex import DEFAULT_SIZE
from sixsides.players import DEFAULT_LEVEL, LEVELS
from sixsides.web.http.assets import ASSETS, FOR_GOOD
from sixsides.web.languages import catalogue

HEX_CHOICES = {"levels": LEVELS, "default_level": DEFAULT_LEVEL, "default_size": DEFAULT_SIZE}

router = APIRouter(include_in_schema=False)
"""Each page adds its address to this."""


def _in_template(message: str, /, **values: object) -> Markup:
    return catalogue.current().markup(words.t(message, **values), message)


def _counted_in_template(one: str, many: str, count: int, /, **values: object) -> Markup:
    text = words.tn(one, many, count, **values)
    return catalogue.current().markup(text, one if count == 1 else many)


def _with_context_in_template(context: str, message: str, /, **values: object) -> Markup:
    return catalogue.current().markup(words.tc(context, message, **values), message)


def _translated(value: object) -> object:
    """So a Text from Python, such as a level's title, needs no call in the template."""
    return catalogue.translate(value) if isinstance(value, words.Text) else value


_TEMPLATES = Environment(
    loader=PackageLoader("sixsides.web"),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=_translated,
)
_TEMPLATES.globals.update(t=_in_template, tn=_counted_in_template, tc=_with_context_in_template)


def render_page(template: str, status: int = 200, /, **values: object) -> HTMLResponse:
    language = {"language": catalogue.current(), "languages": catalogue.names()}
    page = _TEMPLATES.get_template(template).render(values, template=template, **language)
    return HTMLResponse(page.replace('="/static/', f'="{ASSETS.address()}'), status)


@router.get("/words/{code}.{edition}.js")
def script_of_words(code: str, edition: str) -> Response:
    if code not in catalogue.CODES:
        raise HTTPException(404)
    wanted = catalogue.catalogue_of(code)
    headers = {"Cache-Control": FOR_GOOD} if edition == wanted.edition else {}
    return Response(wanted.script, headers=headers, media_type="text/javascript")
