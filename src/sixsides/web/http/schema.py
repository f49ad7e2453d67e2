"""What all of the API's models share."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, ConfigDict, Field

from sixsides.hex import MAX_SIZE, MIN_SIZE
from sixsides.words import t

MAX_SECONDS = 60
"""The most thinking that one request may ask for."""

Seconds = Annotated[float, Field(gt=0, le=MAX_SECONDS)]
Seed = Annotated[int, Field(ge=0)] | None


def spelt(*words: str) -> Any:
    """For the schema: a cell's name, or one of `words`."""
    return Field(json_schema_extra={"pattern": f"^({'|'.join(['[a-s]1?[0-9]', *words])})$"})


# The schema describes these, but the rules refuse them, and say why in their own words.
Side = Annotated[int, Field(json_schema_extra={"minimum": MIN_SIZE, "maximum": MAX_SIZE})]
CellName = Annotated[str, spelt()]
Cells = Annotated[list[CellName], Field(max_length=MAX_SIZE**2, fail_fast=True)]

_FILE = {"schema": {"type": "string", "format": "binary"}, "example": "(;SZ[5];B[c3];W[b4])"}
TAKES_A_FILE = {"requestBody": {"content": {"application/octet-stream": _FILE}}}
"""For the schema of a route whose body is a file of games."""

STRICT = ConfigDict(extra="forbid", strict=True)
"""A misspelt field is refused, since ignoring it would answer another question."""


def _show_example(schema: dict[str, Any], model: type["Input"]) -> None:
    if model.example:
        schema["examples"] = [model.example]


class Input(BaseModel):
    model_config = STRICT | ConfigDict(json_schema_extra=_show_example)
    example: ClassVar[dict[str, Any]] = {}


class Problem(BaseModel):
    detail: str


PROBLEMS: dict[int | str, dict[str, Any]] = {
    403: {"model": Problem, "description": "The Host or Origin header is foreign."},
    413: {"model": Problem, "description": "The request is too large."},
    422: {"model": Problem, "description": "Bad input. `detail` names the cause."},
    503: {
        "model": Problem,
        "description": "Busy or stopping.",
        "headers": {"Retry-After": {"required": True, "schema": {"type": "integer"}}},
    },
}


def describe_fault(place: Sequence[int | str], message: str) -> str:
    field = ".".join(map(str, place))[:80]
    return f"{field}: {message}" if field else t("the request: {cause}", cause=message)


def encodable(text: str) -> str:
    """For text from a request: JSON can spell half a character, which UTF-8 cannot."""
    return text.encode(errors="replace").decode()
