"""Bring the catalogues up to date with the source: `python -m sixsides.web.languages.update`.

Name a language's code, such as `de`, to begin its catalogue.
"""

import json
import re
import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from sixsides.web.languages.catalogue import CODES, ENGLISH, FOLDER

SOURCE = Path(__file__).parents[2]
_HEADER = "# The words of Sixsides' pages. docs/languages.md says how to correct them."
_KEYWORDS = {"t": (1,), "tn": (1, 2), "tc": ((1, "c"), 2)}
_READERS = [("**.py", "python"), ("**.html", "jinja2")]
_OPTIONS = {"**.html": {"silent": "false"}}
_LITERAL = r'\s*("(?:[^"\\]|\\.)*")'
_CALL = re.compile(rf"\b(?:t\({_LITERAL}|t([nc])\({_LITERAL},{_LITERAL})")


def extract() -> Catalog:
    template = Catalog()
    found = extract_from_dir(SOURCE, _READERS, _OPTIONS, _KEYWORDS)
    for place, _, message, _, context in found:
        template.add(message, locations=[(place, 0)], context=context)
    # Babel's reader of scripts misses a message among another's values.
    for path in sorted(SOURCE.rglob("*.js")):
        places = [(path.relative_to(SOURCE).as_posix(), 0)]
        for plain, kind, *literals in _CALL.findall(path.read_text(encoding="utf-8")):
            first, second = (json.loads(literal or plain) for literal in literals)
            context = first if kind == "c" else None
            template.add(
                (first, second) if kind == "n" else second, locations=places, context=context
            )
    return template


def update(code: str, template: Catalog) -> int:
    """Gives the number of messages that still need translating."""
    path, catalog = FOLDER / f"{code}.po", Catalog(code, project="Sixsides", fuzzy=False)
    catalog.header_comment = _HEADER
    catalog.version = catalog.msgid_bugs_address = catalog.last_translator = "-"
    catalog.language_team = "-"
    if path.exists():
        with path.open("rb") as file:
            catalog = read_po(file, code)
    catalog.update(template, no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as file:
        write_po(file, catalog, width=0, ignore_obsolete=True, include_lineno=False)
    strings = (message.string for message in catalog if message.id)
    return sum(not (all(it) if isinstance(it, tuple) else it) for it in strings)


if __name__ == "__main__":
    template = extract()
    for code in sys.argv[1:] or [code for code in CODES if code != ENGLISH]:
        print(f"{code}: {update(code, template)} of {len(template)} to translate")
