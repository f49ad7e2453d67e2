"""Codes that a child can read off a projector and type."""

import re
import secrets
import unicodedata

CLUB_CODE_LENGTH = 6
MEMBER_CODE_LENGTH = 8

_LETTERS = "23456789CDFHJKMNPQRTVWXY"
"""None that look alike, and no vowels, so that no code is a word."""


def new_code(length: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


def tidied(typed: str) -> str:
    """
    >>> tidied(" k7m-2qx "), tidied("\uff4b7")
    ('K7M2QX', 'K7')
    """
    return re.sub("[^A-Z0-9]", "", unicodedata.normalize("NFKC", typed).upper())
