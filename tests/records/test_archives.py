"""Folders and archives as people make them, and as they break."""

import gzip
import io
import os
import random
import struct
import tarfile
import tracemalloc
import zipfile

import pytest

import sixsides
from sixsides.records import RecordError, write_moves
from sixsides.records.archives import is_archive, read_path


def game(cell):
    return f"(;FF[4]SZ[11];B[{cell}])\n".encode()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def tarred(files):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(f"./{name}")
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return packed.getvalue()


def tarred_and_gzipped(files):
    return gzip.compress(tarred(files))


def with_entry_field(archive, offset, form, value):
    """The ZIP with a field of its directory's first entry changed."""
    changed = bytearray(archive)
    struct.pack_into(form, changed, archive.index(b"PK\x01\x02") + offset, value)
    return bytes(changed)


def shown(games):
    return [str(g) if isinstance(g, RecordError) else write_moves(g) for g in games]


@pytest.fixture
def read(tmp_path):
    """Bytes are a file, and a dictionary is a folder."""

    def read(given):
        if isinstance(given, bytes):
            (path := tmp_path / "upload").write_bytes(given)
            return shown(read_path(path, name="mine"))
        for name, content in given.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content)
        return shown(read_path(tmp_path, name="mine"))

    return read


ARCHIVES = pytest.mark.parametrize("pack", [zipped, tarred, tarred_and_gzipped])
CONTAINERS = pytest.mark.parametrize("pack", [dict, zipped, tarred, tarred_and_gzipped])


@CONTAINERS
def test_games_come_in_natural_order_and_a_bad_one_is_named(read, pack):
    files = {
        "Game 10.sgf": game("a4") + game("z9"),
        "game 9": b"a3",
        "2/deep/x.hsgf": game("a1"),
        "10/x.json": b'{"width": 3, "moves": ["a2"]}',
    }
    *games, error = read(pack(files))
    assert games == ["a1", "a2", "a3", "a4"]
    assert error.startswith("'mine/Game 10.sgf': game 2, move 1: z9")


@CONTAINERS
def test_what_is_no_record_is_passed_over(read, pack):
    clutter = ["__MACOSX/a.sgf", "x/._a.sgf", ".DS_Store", "x/Thumbs.db", ".git/a", "README.md"]
    files = dict.fromkeys(clutter, b"b1 b2") | {
        "notes.txt": b"Our club's games.\n\nSee https://example.org for more.\n",
        "blank.txt": b"\r\n",
        "empty": b"",
        "photo.png": b"\x89PNG(;",
        "song.mp3": b"ID3\x03\0\0\0(;",
        "utf-16.txt": "a1".encode("utf-16"),
    }
    assert read(pack(files)) == ["a1"]


@CONTAINERS
def test_a_file_that_should_hold_games_is_named(read, pack):
    files = {"a.sgf": b"", "b.SGF": b"Not found", "c.docx": b"{\\rtf1 a1}", "d.txt": b"a1 b2 a1"}
    errors = read(pack(files))
    assert [error.split("'")[1] for error in errors] == [f"mine/{name}" for name in files]


@pytest.mark.parametrize(
    "given", [{}, b"\n", b"Dear Ann", zipped({}), zipped({"a.txt": "Hi"}), gzip.compress(b"")]
)
def test_nothing_is_never_an_empty_game(read, given):
    assert read(given) == ["'mine': there is no game in it"]


def test_a_missing_file_goes_by_its_given_name(tmp_path):
    assert shown(read_path(tmp_path / "gone", name="mine")) == [
        "cannot load the file 'mine': No such file or directory"
    ]


@ARCHIVES
def test_an_archive_is_read_in_a_folder_but_not_in_an_archive(read, pack):
    inner = pack({"a.sgf": game("a1")})
    assert is_archive(inner[:512])
    assert read({"inner": inner}) == ["a1"]
    error, kept = read(pack({"inner": inner, "z.sgf": game("a2")}))
    assert error.startswith("'mine/inner': an archive inside another")
    assert kept == "a2"


def test_links_and_pipes_in_a_folder(read, tmp_path):
    (tmp_path / "back").symlink_to(tmp_path)
    (tmp_path / "up").symlink_to(tmp_path.parent)
    (tmp_path / "round").symlink_to(tmp_path / "round")
    os.mkfifo(tmp_path / "pipe.sgf")
    kept, error = read({"a.sgf": game("a1")})
    assert kept == "a1"
    assert error.startswith("cannot load the file 'mine/round'")


def test_names_are_readable_and_cannot_steer_a_terminal(read):
    from_a_mac = zipped({"Zoë\x1b[2J\n.sgf": b"?"})
    [error] = read(with_entry_field(from_a_mac, 8, "<H", 0).replace(b"\0\x08\x08", b"\0\0\x08", 1))
    assert error == "'mine/Zoë\\x1b[2J\\n.sgf': there is no game in it"
    from_dos = zipped({"dir\\Zo?.sgf": b"?"}).replace(b"Zo?", b"Zo\x89")
    assert read(from_dos) == ["'mine/dir/Zoë.sgf': there is no game in it"]


@pytest.mark.parametrize(
    ("field", "cause"),
    [
        ((8, "<H", 1), "needs a password"),
        ((10, "<H", 9), "other than Deflate"),
        ((16, "<I", 0), "is damaged"),
    ],
)
def test_a_member_that_cannot_be_read_costs_only_itself(read, field, cause):
    error, kept = read(with_entry_field(zipped({"a": game("a1"), "b": game("a2")}), *field))
    assert (error[:9], kept) == ("'mine/a':", "a2")
    assert cause in error


def test_a_word_document_is_no_archive_of_games(read):
    assert "save it as plain text" in read(zipped({"[Content_Types].xml": "<a/>"}))[0]


def test_gzip_files_may_be_joined(read):
    assert read(gzip.compress(game("a1")) + gzip.compress(game("a2"))) == ["a1", "a2"]


def test_a_download_that_is_cut_off_gives_whole_games_only(read):
    *games, error = read(gzip.compress(b"a1 b2 c3 d4\n\n" * 3, compresslevel=0)[:-15])
    assert games == ["a1 b2 c3 d4"] * 2
    assert "cut off" in error
    files = {"a": game("a1"), "b": game("a2")}
    for cut in (tarred(files)[:-9000], zipped(files)[:-30]):
        assert "cut off" in read(cut)[-1]
    assert read(tarred(files)[:-9000])[0] == "a1"


@ARCHIVES
def test_an_archive_past_a_limit_is_refused_whole(read, pack, monkeypatch):
    monkeypatch.setattr("sixsides.records.unpacking.MAX_ARCHIVE_FILES", 3)
    monkeypatch.setattr("sixsides.records.unpacking.MAX_UNPACKED_BYTES", 2**20)
    assert read(pack({name: game("a1") for name in "abc"})) == ["a1"] * 3
    assert read(pack({name: game("a1") for name in "abcd"})) == [
        "'mine': an archive can hold at most 3 files: split it"
    ]
    assert read(pack({"a": game("a1"), "b": b" " * 2**20})) == [
        "'mine': an archive can hold at most 1 MB unpacked: split it"
    ]


def test_a_size_that_lies_unpacks_nothing_more(read):
    archive = with_entry_field(zipped({"a": b" " * 2**24}), 24, "<I", 10)
    tracemalloc.start()
    errors = read(archive)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert errors == ["'mine/a': this file is damaged in the archive"]
    assert peak < 2**21


@ARCHIVES
def test_any_damage_raises_nothing(read, pack):
    chance, archive = random.Random(0), pack({"a/é.sgf": game("a1"), "b": game("a2")})
    for _ in range(300):
        damaged = bytearray(archive)
        for _ in range(chance.randint(1, 3)):
            damaged[chance.randrange(4, min(len(damaged), 3000))] = chance.choice([0, 1, 128, 255])
        assert read(bytes(damaged))


def test_the_library_reads_folders_and_archives(tmp_path):
    (tmp_path / "a.zip").write_bytes(archive := zipped({"a": b"a1", "b": b"a2"}))
    for source in (tmp_path, tmp_path / "a.zip", archive):
        assert shown(sixsides.read_records(source)) == ["a1", "a2"]
        assert sixsides.read_record(source, 5).width == 5
