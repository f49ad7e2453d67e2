"""How commands report: results on stdout, progress on stderr."""

import json
import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

Item = TypeVar("Item")


def print_json(fields: Mapping[str, Any]) -> None:
    """One line of strict JSON, in which a number that is not finite becomes null."""
    print(json.dumps(_finite(fields)), flush=True)


def with_progress(items: Iterable[Item], total: int, description: str) -> Iterator[Item]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    if not console.is_terminal:
        for done, item in enumerate(items, start=1):
            if total > 10 and done % math.ceil(total / 10) == 0:
                console.print(f"{description}: {done} of {total}")
            yield item
        return
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as progress:
        yield from progress.track(items, total, description=description)


def _finite(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {name: _finite(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
