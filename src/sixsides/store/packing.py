"""Many columns, fetched as one.

Python's SQLite driver gives up the GIL for every column of every row, and on a busy server waits up
to a millisecond each time to get it back.
"""

from typing import Any

from sqlalchemy import JSON
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement


class Packed(FunctionElement[list[Any]]):
    """A list of its arguments' values. From SQLite, a truth value comes as 0 or 1."""

    type = JSON()
    inherit_cache = True


@compiles(Packed)
def _spell(packed: Packed, compiler: SQLCompiler, **options: Any) -> str:
    function = "json_array" if compiler.dialect.name == "sqlite" else "json_build_array"
    return f"{function}({compiler.process(packed.clauses, **options)})"
