"""Errors that say where in a record their cause is."""

from sixsides.errors import SixsidesError
from sixsides.records.nodes import RecordError
from sixsides.words import t

Cause = str | SixsidesError

_OPENINGS = ("move ", "after ", "before ", "setup ")
"""How an error that has a place begins, in English."""


def in_file(name: str, cause: Cause) -> RecordError:
    """A long path loses its middle, and control characters are spelled out."""
    shown = name if len(name) <= 200 else f"{name[:80]}...{name[-117:]}"
    return RecordError(t("{name}: {cause}", name=repr(shown), cause=_words(cause)))


def in_game(number: int, cause: Cause) -> RecordError:
    if str(cause).startswith(_OPENINGS):
        return RecordError(t("game {number}, {cause}", number=number, cause=_words(cause)))
    return RecordError(t("game {number}: {cause}", number=number, cause=_words(cause)))


def at_move(number: int, cause: Cause, in_variation: bool = False) -> RecordError:
    values = {"number": number, "cause": _words(cause)}
    if in_variation:
        return RecordError(t("move {number} of a variation: {cause}", **values))
    return RecordError(t("move {number}: {cause}", **values))


def after_move(number: int, cause: Cause, in_variation: bool) -> RecordError:
    values = {"number": number, "cause": _words(cause)}
    if not number:
        return RecordError(t("before move 1: {cause}", **values))
    if in_variation:
        return RecordError(t("after move {number} of a variation: {cause}", **values))
    return RecordError(t("after move {number}: {cause}", **values))


def in_setup(next_move: int, cause: Cause, in_variation: bool) -> RecordError:
    values = {"number": next_move, "cause": _words(cause)}
    if in_variation:
        return RecordError(t("setup before move {number} of a variation: {cause}", **values))
    return RecordError(t("setup before move {number}: {cause}", **values))


def _words(cause: Cause) -> object:
    """An error itself would keep its traceback in memory, and with that the whole game."""
    return cause if isinstance(cause, str) else cause.args[0]
