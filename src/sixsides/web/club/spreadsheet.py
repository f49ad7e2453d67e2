"""The grid of progress, as CSV that a spreadsheet opens right."""

import csv
import io

from babel.numbers import get_decimal_symbol

from sixsides.clubs.progress import State
from sixsides.web.club.tasks import CHEMHEX
from sixsides.web.club.views import ClubView, TaskStanding, TaskView
from sixsides.web.languages.catalogue import current, translate
from sixsides.words import t

_TRUTHS = ("true", "false", "vrai", "faux", "verdadero", "falso")
_STATES = {
    State.NOT_BEGUN: t("Not begun"),
    State.BEGUN: t("Begun"),
    State.STUCK: t("Stuck"),
    State.DONE: t("Done"),
}


def progress_csv(club: ClubView) -> bytes:
    # Excel reads UTF-8 only after a byte order mark, and parts by ; where a decimal has a comma.
    delimiter = ";" if get_decimal_symbol(current().locale) == "," else ","
    writer = csv.writer(text := io.StringIO(), delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    headings = (heading for task in club.tasks for heading in _cells(task, None))
    writer.writerow(map(translate, [t("Name"), *headings]))
    for member in sorted(club.members, key=lambda member: member.name.casefold()):
        pairs = zip(club.tasks, member.standings, strict=True)
        writer.writerow(
            [_as_text(member.name), *(cell for pair in pairs for cell in _cells(*pair))]
        )
    return text.getvalue().encode("utf-8-sig")


def _cells(task: TaskView, standing: TaskStanding | None) -> list[object]:
    """Without a standing, the headings."""
    cells: dict[str, object] = {task.title: standing and translate(_STATES[standing.state])}
    if task.parts > 1:
        heading = t("{task}: activities done, of {count}", task=task.title, count=task.parts)
        cells[heading] = standing and standing.parts_done
    if task.id.startswith(CHEMHEX):
        cells[t("{task}: score", task=task.title)] = standing and standing.score
    else:
        cells[t("{task}: wrong moves", task=task.title)] = standing and standing.slips
    return [*cells.values()] if standing else [*cells]


def _as_text(name: str) -> str:
    """An apostrophe keeps a name from being taken for a formula, a number, a date or a truth."""
    is_plain = name[0].isalpha() and not any(map(str.isdigit, name))
    return name if is_plain and name.casefold() not in _TRUTHS else f"'{name}"
