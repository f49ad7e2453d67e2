"""The files in a ZIP, gzip or tar archive, within the limits. Nothing is written to disk."""

import gzip
import io
import re
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from sixsides.records.decoding import FORMATTED_DOCUMENT, GZIP, ZIP
from sixsides.records.folders import is_clutter, natural_order
from sixsides.records.loading import MAX_ARCHIVE_FILES, MAX_UNPACKED_BYTES, PIECE_BYTES
from sixsides.records.nodes import RecordError
from sixsides.words import t

CUT_OFF = t("this archive is cut off, so its last games are missing: download it again")

_DAMAGED_ARCHIVE = t("this archive is damaged or cut off: download or pack it again")
_DAMAGED_FILE = t("this file is damaged in the archive")
_DAMAGE = (
    zipfile.BadZipFile,
    tarfile.TarError,
    zlib.error,
    struct.error,
    EOFError,
    OSError,
    OverflowError,
    RuntimeError,
    IndexError,
    ValueError,
)
"""What the standard library raises at bytes that make no sense."""

_TAR = re.compile(rb".{257}ustar(?:  )?\0", re.DOTALL)
_DIRECTORY_ENTRY = b"PK\x01\x02"
_ENTRIES_PER_FILE = 3
"""Folders have entries too."""
_ENCRYPTED, _NAMED_IN_UTF_8 = 0x1, 0x800
_OFFICE_PARTS = {"[Content_Types].xml", "META-INF/manifest.xml"}
"""Word's, Excel's and LibreOffice's documents are ZIP archives that hold one of these."""


class Member(NamedTuple):
    name: str
    """Empty for the one file that gzip holds."""
    read: Callable[[], bytes]
    """Raises RecordError."""
    is_cut_off: bool = False


def is_archive(head: bytes) -> bool:
    """By a file's first bytes. ZIP and gzip show in 4, and a bare tar in 265."""
    return bool(ZIP.match(head) or GZIP.match(head) or _TAR.match(head))


def unpack(content: bytes) -> Iterator[Member]:
    """Raises RecordError: past a limit before any member, and at damage after the sound ones."""
    if ZIP.match(content):
        yield from _in_order(_zip_members(content))
        return
    content, is_cut_off = _gunzip(content) if GZIP.match(content) else (content, False)
    if not _TAR.match(content):
        yield Member("", lambda: content, is_cut_off)
        return
    members, is_whole = _tar_members(content)
    yield from _in_order(members)
    if is_cut_off or not is_whole:
        raise RecordError(CUT_OFF if is_cut_off else _DAMAGED_ARCHIVE)


def _in_order(members: list[Member]) -> list[Member]:
    kept = (member for member in members if not is_clutter(member.name))
    return sorted(kept, key=lambda member: natural_order(member.name))


def _check_limits(*, files: int = 0, unpacked: int = 0) -> None:
    if files > MAX_ARCHIVE_FILES:
        raise RecordError(
            t("an archive can hold at most {most:,} files: split it", most=MAX_ARCHIVE_FILES)
        )
    if unpacked > MAX_UNPACKED_BYTES:
        most = MAX_UNPACKED_BYTES // 2**20
        raise RecordError(t("an archive can hold at most {most} MB unpacked: split it", most=most))


def _gunzip(packed: bytes) -> tuple[bytes, bool]:
    """The content, and whether it is cut off. Only counting can tell its size."""
    content = io.BytesIO()
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(packed)) as file:
            while content.tell() <= MAX_UNPACKED_BYTES and (piece := file.read1(PIECE_BYTES)):
                content.write(piece)
    except EOFError:
        return content.getvalue(), True
    except _DAMAGE:  # The one checksum is at the end, so no part can be trusted.
        raise RecordError(_DAMAGED_ARCHIVE) from None
    _check_limits(unpacked=content.tell())
    return content.getvalue(), False


def _zip_members(content: bytes) -> list[Member]:
    # zipfile would take minutes and gigabytes to list millions of entries.
    _check_limits(files=content.count(_DIRECTORY_ENTRY) // _ENTRIES_PER_FILE)
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except _DAMAGE:
        raise RecordError(_DAMAGED_ARCHIVE) from None
    files = [entry for entry in archive.infolist() if not entry.filename.endswith(("/", "\\"))]
    _check_limits(files=len(files), unpacked=sum(entry.file_size for entry in files))
    if sum(entry.compress_size for entry in files) > len(content):  # They would overlap.
        raise RecordError(_DAMAGED_ARCHIVE)
    if any(entry.filename in _OFFICE_PARTS for entry in files):
        raise RecordError(FORMATTED_DOCUMENT)
    if files and all(entry.flag_bits & _ENCRYPTED for entry in files):
        raise RecordError(t("this archive needs a password: unpack it first"))
    return [Member(_zip_name(entry), partial(_read_zipped, archive, entry)) for entry in files]


def _zip_name(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _NAMED_IN_UTF_8 and not name.isascii():
        with suppress(UnicodeError):  # macOS writes UTF-8 and does not say so.
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _read_zipped(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.flag_bits & _ENCRYPTED:
        raise RecordError(t("this file needs a password: unpack it first"))
    # zipfile can bound the output of no other method.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise RecordError(t("this file is packed by a method other than Deflate: unpack it first"))
    try:
        with archive.open(entry) as file:
            # No more than the directory admits to. If that was a lie, the checksum fails.
            return file.read(entry.file_size + 1)
    except _DAMAGE:
        raise RecordError(_DAMAGED_FILE) from None


def _tar_members(content: bytes) -> tuple[list[Member], bool]:
    """Its plain files, and whether they are all."""
    members: list[Member] = []
    unpacked, is_whole = 0, False
    with suppress(*_DAMAGE):
        archive = tarfile.TarFile(fileobj=io.BytesIO(content), encoding="utf-8")
        while len(members) <= MAX_ARCHIVE_FILES and (entry := archive.next()):
            if entry.size < 0 or archive.offset <= entry.offset:  # It would go round for ever.
                break
            if entry.isfile():
                name = entry.name.removeprefix("./")
                members.append(Member(name, partial(_read_tarred, archive, entry)))
                unpacked += entry.size
        # tarfile takes a damaged header for the end, where there should be only zeros.
        is_whole = content.startswith(bytes(tarfile.BLOCKSIZE), archive.offset)
    _check_limits(files=len(members), unpacked=unpacked)
    return members, is_whole


def _read_tarred(archive: tarfile.TarFile, entry: tarfile.TarInfo) -> bytes:
    try:
        file = archive.extractfile(entry)
        return file.read() if file else b""
    except _DAMAGE:
        raise RecordError(_DAMAGED_FILE) from None
