"""Translating into the language of the request in hand."""

import json
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from functools import cache, cached_property
from gettext import c2py
from hashlib import sha256
from pathlib import Path
from string import Formatter
from typing import Any

from babel import Locale
from babel.messages import Catalog
from babel.messages.pofile import read_po
from babel.numbers import format_decimal
from markupsafe import Markup, escape

from sixsides.words import Text

FOLDER = Path(__file__).parent
ENGLISH = "en"
CODES = [ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po"))]
"""Such as `fr`, or `pt_BR`."""

LANGUAGE = ContextVar("language", default=ENGLISH)


class Catalogue(Formatter):
    def __init__(self, code: str) -> None:
        self.code, self.locale = code, Locale.parse(code)
        self._catalog = Catalog(ENGLISH)
        if code != ENGLISH:
            with (FOLDER / f"{code}.po").open("rb") as file:
                self._catalog = read_po(file, code)
        self._plural: Callable[[int], int] = c2py(self._catalog.plural_expr)

    def translate(self, text: object) -> str:
        """A Text, or an error that holds one. Anything else stays as it is."""
        text = _text_in(text)
        if not isinstance(text, Text):
            return str(text)
        pattern = self._pattern(text)
        return self.vformat(pattern, (), text.values) if pattern else str(text)

    def markup(self, text: Text, english: str) -> Markup:
        """For templates, whose messages may hold tags. Their values stay text."""
        values = {name: _escaped(self, value) for name, value in text.values.items()}
        return Markup(self.vformat(self._pattern(text) or english, (), values))

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == ",":
            return format_decimal(value, locale=self.locale)
        return self.translate(value) if not format_spec else format(value, format_spec)

    @cached_property
    def script(self) -> str:
        """For static/shared/language.js. The templates' own messages are left out."""
        messages = {
            f"{message.context}\4{key}" if message.context else key: message.string
            for message in self._catalog
            if (key := message.id if isinstance(message.id, str) else message.id[0])
            and not message.fuzzy
            and any(not place.endswith(".html") for place, _ in message.locations)
        }
        # Every language's rule repeats from 100 on, and the pages may run no text as code.
        forms = [*map(self._plural, range(200))]
        catalogue = json.dumps({"messages": messages, "forms": forms}, ensure_ascii=False)
        return f"globalThis.catalogue = {catalogue};\n"

    @cached_property
    def edition(self) -> str:
        return sha256(self.script.encode()).hexdigest()[:12]

    def _pattern(self, text: Text) -> str | None:
        message = self._catalog.get(text.message, text.context)
        if not message or message.fuzzy or not message.string:
            return None
        if isinstance(message.string, str):
            return message.string
        return message.string[self._plural(text.number or 0)]


@cache
def catalogue_of(code: str) -> Catalogue:
    return Catalogue(code)


def current() -> Catalogue:
    return catalogue_of(LANGUAGE.get())


def translate(text: object) -> str:
    return str(text) if LANGUAGE.get() == ENGLISH else current().translate(text)


@cache
def names() -> Mapping[str, str]:
    """Each language, in its own words."""
    found = {code: Locale.parse(code).get_display_name() or code for code in CODES}
    return {code: name[0].upper() + name[1:] for code, name in found.items()}


def choose(chosen: str | None, accepted: str) -> str:
    """The one from Settings, or else the first in a browser's Accept-Language that there is."""
    wishes = [wish.split(";")[0].strip().replace("-", "_") for wish in accepted.split(",")[:20]]
    for wish in [chosen or "", *wishes]:
        kin = [code for code in CODES if code.split("_")[0] == wish.split("_")[0].lower()]
        if kin:
            return wish if wish in kin else kin[0]
    return ENGLISH


def _text_in(value: object) -> object:
    if isinstance(value, Exception) and len(value.args) == 1:
        return value.args[0]
    return getattr(value, "text", value)  # As a Colour has.


def _escaped(catalogue: Catalogue, value: object) -> object:
    if isinstance(value, int | float | Markup):
        return value
    return escape(catalogue.translate(value))
