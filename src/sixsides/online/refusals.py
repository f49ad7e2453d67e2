"""Why a well-formed request is refused. Each kind has its own HTTP status."""

from sixsides.errors import SixsidesError


class StrangerError(SixsidesError):
    """There is no token, or it is nobody's."""


class ForbiddenError(SixsidesError):
    """This player may not do that."""


class NotFoundError(SixsidesError):
    """No game or player has that id."""


class ConflictError(SixsidesError):
    """Not as things now stand: something else came first."""
