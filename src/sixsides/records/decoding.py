"""Bytes to text, by one rule and with no guessing.

A byte order mark decides. Else an SGF game's own CA does, game by game. Else the text is UTF-8, or
Latin-1 if it is not valid UTF-8.
"""

import re
from collections.abc import Iterator
from encodings import normalize_encoding
from encodings.aliases import aliases

from sixsides.records.nodes import RecordError
from sixsides.words import t

_BYTE_ORDER_MARK = "\ufeff"
_MARKED = ("utf_32_le", "utf_32_be", "utf_16_le", "utf_16_be", "utf_8")
"""UTF-32 comes first, as its mark begins with UTF-16's."""
_MARKS = {_BYTE_ORDER_MARK.encode(encoding): encoding for encoding in _MARKED}
_LATIN_1 = "cp1252"
"""What Windows saves under that name. It has quotes and œ in place of unused control codes."""
_SUPERSETS = {"shift_jis": "cp932", "gb2312": "gb18030", "gbk": "gb18030", "euc_kr": "cp949"}
"""Programs write the standard's name, and use its common extension."""
# Not codecs.lookup, which also knows codecs that are no character sets, such as unicode_escape.
_CHARSETS = {name: name for name in (*aliases.values(), "koi8_u", "cp874")} | aliases

ZIP = re.compile(rb"PK(?:\x03\x04|\x05\x06)")
GZIP = re.compile(rb"\x1f\x8b")
FORMATTED_DOCUMENT = t("this is a formatted document: save it as plain text")

_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a")
_OTHER_FILES = {
    ZIP: t("this is a ZIP archive: unpack it, or add it to your collection"),
    GZIP: t("this is compressed with gzip: unpack it, or add it to your collection"),
    re.compile(rb"BZh[1-9]1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd"): t(
        "this is compressed: unpack it first"
    ),
    _PICTURE: t("this is a picture, not a record"),
    re.compile(rb"%PDF-|\{\\rtf|\xd0\xcf\x11\xe0"): FORMATTED_DOCUMENT,
    re.compile(rb"[^\0]\0[^\0]\0|\0[^\0]\0[^\0]"): t(
        "this is not text, or UTF-16 with no byte order mark: use UTF-8"
    ),
}

# No character's second byte is `(` or `;`, so games can be found before they are decoded. Their
# values cannot be parsed yet: in Shift_JIS, GBK and Big5 a second byte may be `\` or `]`.
_OPENING = re.compile(rb"\(\s*+;(?=\s*+[A-Za-z]{2,64}+\s*+\[)")
_ROOT_PROPERTY = re.compile(rb"[];]\s*+(?:FF|GM|SZ|CA|AP|PB|PW)\s*+\[[^]\\]{0,100}+\]")
_DECLARATION = re.compile(rb"[];]\s*+CA\s*+\[\s*+([-\w:. ]{1,40}+)\]")
_MAY_DECLARE_OTHER = re.compile(rb"CA\s*+\[(?!(?i:utf-?8)\])")
_ADDED_GAME = b"(;FF[4]"


def marked_encoding(content: bytes) -> str | None:
    """The encoding that a byte order mark names."""
    return next((name for mark, name in _MARKS.items() if content.startswith(mark)), None)


def cannot_hold_games(content: bytes) -> bool:
    """Whether it is a picture, a sound or the like, which no way of saving makes a record."""
    if _PICTURE.match(content):
        return True
    is_binary = b"\0" in content[:256] and not marked_encoding(content)
    return is_binary and not any(signature.match(content) for signature in _OTHER_FILES)


def decode_undeclared(content: bytes) -> str:
    try:
        return content.decode()
    except UnicodeDecodeError:
        return content.decode(_LATIN_1, "replace")


def decode(content: bytes) -> list[str | RecordError]:
    """The text, with an error in the place of any game that cannot be decoded."""
    if encoding := marked_encoding(content):
        return _decode_marked(content, encoding)
    for signature, cause in _OTHER_FILES.items():
        if signature.match(content):
            return [RecordError(cause)]
    if not _MAY_DECLARE_OTHER.search(content):
        try:
            return [content.decode()]
        except UnicodeDecodeError:
            pass  # Only some of the games may be Latin-1.
    parts: list[str | RecordError] = []
    run: list[str] = []
    for game in map(_decode_game, _games(content)):
        if isinstance(game, str):
            run.append(game)
        else:
            parts += ["".join(run), game]
            run = []
    return [*parts, "".join(run)]


def _decode_marked(content: bytes, encoding: str) -> list[str | RecordError]:
    added = -1 if encoding == "utf_8" else content.find(_ADDED_GAME)
    if added < 0:
        return [content.decode(encoding, "replace")[1:]]
    # Such games would decode as a string of Chinese characters, and be passed over as prose.
    error = RecordError(
        t("the file changes its encoding at byte {byte:,}: split it there", byte=added + 1)
    )
    return [content[:added].decode(encoding, "replace")[1:], error]


def _games(content: bytes) -> Iterator[bytes]:
    """The content, cut before each game that has a header."""
    start = 0
    openings = (opening.start() for opening in _OPENING.finditer(content))
    opening = next(openings, None)
    while opening is not None:
        following = next(openings, None)
        if _ROOT_PROPERTY.search(content, opening, following or len(content)):
            yield content[start:opening]
            start = opening
        opening = following
    yield content[start:]


def _decode_game(game: bytes) -> str | RecordError:
    declared = _DECLARATION.search(game)
    name = declared[1].decode() if declared else "UTF-8"
    charset = _CHARSETS.get(normalize_encoding(name.lower()).replace("windows_874", "cp874"), "")
    # CA could be read as ASCII, so a game that claims UTF-16 has since been saved another way.
    if charset.startswith(("utf_8", "utf_16", "utf_32", "ascii")):
        return decode_undeclared(game)
    if charset in ("latin_1", _LATIN_1):
        return game.decode(_LATIN_1, "replace")
    try:
        return game.decode(_SUPERSETS.get(charset, charset))
    except LookupError:
        if game.isascii():
            return game.decode()
        return RecordError(
            t("CA is {name}, which is no known character set: correct it", name=repr(name))
        )
    except ValueError:
        return RecordError(
            t("CA is {name}, but the game's text is not in that character set", name=repr(name))
        )
