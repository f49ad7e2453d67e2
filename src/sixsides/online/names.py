"""What people may call themselves, and the random names of things."""

import base64
import hashlib
import re
import secrets
import unicodedata

from sixsides.errors import SixsidesError
from sixsides.words import t

MAX_NAME_LENGTH = 40
ID = re.compile("[a-z2-7]{20}")

_JOINERS = "\u200c\u200d"
"""Persian, Indian scripts and emoji need these. Other invisible characters only deceive."""
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def checked_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if len(name) > MAX_NAME_LENGTH:
        raise SixsidesError(t("a name may have {most} characters at most", most=MAX_NAME_LENGTH))
    kinds = {letter: unicodedata.category(letter) for letter in name if letter not in _JOINERS}
    for letter, kind in kinds.items():
        if kind in ("Cc", "Cf", "Cs") or letter in _BLANK_LETTERS:
            code = f"U+{ord(letter):04X}"
            raise SixsidesError(t("a name cannot hold the invisible character {code}", code=code))
    if all(kind[0] in "MZ" for kind in kinds.values()):
        raise SixsidesError(t("a name needs at least one letter"))
    return name


def likeness(name: str) -> str:
    """The same for names that differ only in case, or in what cannot be seen."""
    return "".join(letter for letter in name.casefold() if letter not in _JOINERS)


def new_token() -> str:
    return secrets.token_hex(24)


def hashed(token: str) -> str:
    """Tokens are random, so a slow hash would add nothing."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def new_id(secret: str | None = None) -> str:
    """100 unguessable bits. The same secret gives the same id."""
    bits = hashlib.sha256(f"id {secret or new_token()}".encode(errors="replace")).digest()
    return base64.b32encode(bits)[:20].decode().lower()
