"""Adding a file to a collection. A large one is read in another process, to spare live games."""

from collections.abc import Callable
from concurrent.futures import BrokenExecutor, wait
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Semaphore
from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel

from sixsides.collection.files import Outcome, add_file, add_file_at
from sixsides.hex import DEFAULT_SIZE
from sixsides.records import parse_size
from sixsides.records.archives import is_archive
from sixsides.runtime.budget import Budget
from sixsides.runtime.workers.local import start_processes
from sixsides.web.collection import owners
from sixsides.web.http.intake import pieces_of
from sixsides.web.http.pool import Lane, Pool, unavailable
from sixsides.web.http.schema import TAKES_A_FILE, encodable
from sixsides.web.languages.catalogue import translate
from sixsides.web.online.routing import allowances_of, online_router
from sixsides.words import t

MAX_UPLOAD_BYTES = 32 * 2**20
_SMALL_BYTES = 200_000
"""Less is read sooner than a process starts."""
_PROCESSES = Semaphore(2)
_POLL_SECONDS = 0.01
_ALLOWANCE = "collected bytes"

router = APIRouter(prefix="/api/collection", responses=online_router().responses)


class Added(BaseModel):
    added: int
    duplicates: int
    bad: int
    problems: list[str]
    """What is wrong with the first few bad games."""
    is_full: bool
    """The quota was reached, and the games from there on were not read."""


@router.post("/games", openapi_extra=TAKES_A_FILE)
async def upload(
    request: Request,
    pool: Pool,
    name: Annotated[str, Query(max_length=1000)] = "",
    size: Annotated[str, Query(examples=["7x5"])] = str(DEFAULT_SIZE),
) -> Added:
    """Add the games of a file or an archive. If it is cut short, send it again.

    Only a move list needs `size`. `name` is for messages.
    """
    board, collection = parse_size(size), await owners.collection_of(request)
    with TemporaryDirectory(prefix="sixsides-upload-", ignore_cleanup_errors=True) as folder:
        path = Path(folder, "upload")
        is_large = await _receive(request, path)
        job = path, name or t("the file"), board, owners.quota_of(request)

        def add(budget: Budget) -> Outcome | None:
            if not is_large:
                return add_file(collection, *job)
            return _apart(
                partial(add_file_at, collection.store.url, collection.owner, *job), budget
            )

        outcome = await pool.run(request, add, Lane.BULK)
    assert outcome
    tally, problems = outcome
    allowances_of(request).charge(request.state.visitor, _ALLOWANCE, max(tally.bytes, 0))
    return Added(**vars(tally), problems=[encodable(translate(error)) for error in problems])


async def _receive(request: Request, path: Path) -> bool:
    """Says whether it is large, or may be once it is unpacked."""
    with path.open("w+b") as file:
        async for piece in pieces_of(request, MAX_UPLOAD_BYTES):
            # As it comes, so that uploads which never end cannot fill the disk either.
            allowances_of(request).check(request.state.visitor, _ALLOWANCE)
            allowances_of(request).charge(request.state.visitor, _ALLOWANCE, len(piece))
            file.write(piece)
        is_large = file.tell() > _SMALL_BYTES
        file.seek(0)
        return is_large or is_archive(file.read(512))


def _apart(task: Callable[[], Outcome], budget: Budget) -> Outcome | None:
    """None if the budget is stopped first, which ends the process."""
    with ExitStack() as held:
        while not _PROCESSES.acquire(timeout=_POLL_SECONDS):
            budget.give_way()
            if budget.has_ended:
                return None
        held.callback(_PROCESSES.release)
        running = held.enter_context(start_processes(1)).submit(task)
        while not wait([running], _POLL_SECONDS).done:
            budget.give_way()
            if budget.has_ended:
                return None
    if isinstance(running.exception(), BrokenExecutor):
        raise unavailable(t("the server is short of memory"))
    return running.result()
