"""Finding words that a page could show, but that are in no catalogue.

`python tests/web/bypasses.py [FILE...]` lists them. A line that ends in `Not words.` is let off.
"""

import ast
import re
import sys
from html.parser import HTMLParser
from pathlib import Path

from jinja2 import Environment, nodes

SOURCE = Path(__file__).parents[2] / "src/sixsides"
SHOWN_PYTHON = (
    "chemhex",
    "clubs",
    "collection",
    "hex",
    "lessons",
    "online",
    "records",
    "review",
    "web",
)
"""The packages whose errors reach a page."""
FOR_COMMANDS = (
    "records/appending.py",
    "records/loading.py",
    "review/dataset/",
    "web/listening.py",
    "web/http/visitors.py",
)
CALLS = {"t", "tn", "tc"}
NAMES = re.compile(r"\b(Sixsides|ChemHex|Hex|SGF|PNG|SVG|CSV|HexWorld|A4)\b")
PROSE = re.compile(r"[A-Za-z’]{2,},? [a-z]{2,}|^\W*[A-Z][a-z’]+\b|^ [a-z]{2,}|[a-z]{2,}[,:]? $")
KEYS_AND_HEADERS = re.compile(r"Home|End|Tab|Shift|Enter|Escape|Delete|Backspace|\w+-[A-Z]\w+")
TAKE_CODE = re.compile(
    r"(querySelector(All)?|closest|matches|matchMedia|boxesOf|ask|#send)\(\s*$"
    r"|\b(class|kind|transform|viewBox|d|className)\s*[:=]\s*$"
)
SCRIPT_TOKEN = re.compile(
    r"//.*|/\*[\s\S]*?\*/|[`{}]"
    r"""|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
    r"|(?<=[(\[=,!&|] |.[(\[!])/(?:[^/\\\[\n]|\\.|\[.*?\])+/"
)
TEMPLATE_PIECE = re.compile(r"((?:[^`\\]|\\.)*?)(`|\$\{)")
SHOWN_ATTRIBUTES = {"aria-label", "title", "placeholder", "alt", "label", "aria-description"}


def bypasses(path):
    text = path.read_text(encoding="utf-8")
    lines = text.splitlines()
    finder = {".js": _in_script, ".html": _in_template, ".py": _in_python}[path.suffix]
    return [
        f"{path}:{line}: {' '.join(words.split())[:80]}"
        for line, words in finder(text)
        if "Not words." not in lines[line - 1]
    ]


def shown_files():
    python = (path for package in SHOWN_PYTHON for path in (SOURCE / package).rglob("*.py"))
    pages = [*SOURCE.rglob("*.js"), *SOURCE.rglob("*.html")]
    return [
        *pages,
        *(p for p in python if not p.relative_to(SOURCE).as_posix().startswith(FOR_COMMANDS)),
    ]


def _is_prose(text):
    return PROSE.search(NAMES.sub("_", text)) and not KEYS_AND_HEADERS.fullmatch(text)


def _literals(text):
    """Each string, and each piece of a template string, with its place and that of its start."""
    at, open_braces = 0, []
    while token := SCRIPT_TOKEN.search(text, at):
        at, word = token.end(), token[0]
        if word == "{":
            open_braces.append(None)
        elif word[0] in "\"'":
            yield token.start(), token.start(), word[1:-1]
        elif word in "`}":
            start = token.start() if word == "`" else open_braces.pop()
            if start is not None:
                piece = TEMPLATE_PIECE.match(text, at)
                yield at, start, piece[1]
                open_braces += [start] if piece[2] == "${" else []
                at = piece.end()


def _in_script(text):
    for at, start, words in _literals(text):
        before = text[max(0, start - 400) : start]
        is_message = text[start] == '"' and re.search(r'\b(t\(|t[nc]\((\s*".*",)?)\s*$', before)
        if _is_prose(words) and not (is_message or TAKE_CODE.search(before)):
            yield text.count("\n", 0, at) + 1, words


class _Markup(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found, self._is_code = [], False

    def handle_starttag(self, tag, attributes):
        self._is_code = tag == "code"
        for name, value in attributes:
            if name in SHOWN_ATTRIBUTES:
                self.handle_data(value or "")

    def handle_data(self, data):
        if not self._is_code and re.search("[A-Za-z]{2}", NAMES.sub("", data)):
            self.found.append((self.getpos()[0], data))
        self._is_code = False


def _in_template(text):
    tags = re.compile(r"\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}", re.DOTALL)
    (markup := _Markup()).feed(tags.sub(lambda tag: "\n" * tag[0].count("\n"), text))
    yield from markup.found
    tree = Environment().parse(text)
    calls = (c for c in tree.find_all(nodes.Call) if getattr(c.node, "name", "") in CALLS)
    messages = {id(argument) for call in calls for argument in call.args}
    for constant in tree.find_all(nodes.Const):
        if isinstance(constant.value, str) and id(constant) not in messages:
            yield from [(constant.lineno, constant.value)] if _is_prose(constant.value) else ()


def _in_python(text):
    for call in ast.walk(ast.parse(text)):
        name = getattr(getattr(call, "func", None), "id", "")
        is_refusal = name.endswith("Error") or name in ("HTTPException", "unavailable")
        if is_refusal and name not in ("TypeError", "RuntimeError", "AssertionError", "KeyError"):
            for argument in call.args:
                if isinstance(argument, ast.JoinedStr | ast.BinOp) or (
                    isinstance(argument, ast.Constant) and isinstance(argument.value, str)
                ):
                    yield argument.lineno, ast.unparse(argument)


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]) if sys.argv[1:] else shown_files():
        for found in bypasses(path):
            print(found)
