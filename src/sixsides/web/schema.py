"""What all of the API's models share."""

from typing import Any

from pydantic import BaseModel, ConfigDict


class Input(BaseModel):
    """A misspelt field is refused, since ignoring it would answer another question."""

    model_config = ConfigDict(extra="forbid", strict=True)


class Problem(BaseModel):
    detail: str


PROBLEMS: dict[int | str, dict[str, Any]] = {
    400: {"model": Problem, "description": "The body is not text."},
    413: {"model": Problem, "description": "The request is too large."},
    422: {"model": Problem, "description": "Bad input. `detail` names the cause."},
    503: {"model": Problem, "description": "Busy or stopping. Retry after `Retry-After`."},
}
