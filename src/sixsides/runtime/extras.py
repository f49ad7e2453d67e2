"""The optional parts of an install."""

from collections.abc import Iterator
from contextlib import contextmanager

from sixsides.errors import SixsidesError


class MissingExtraError(SixsidesError, ImportError):
    """A library that comes only with an extra is not installed."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Put this round the imports of an extra's libraries."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f'{error.name} is not installed: run `pip install ".[{extra}]"` in the Sixsides folder'
        ) from None
