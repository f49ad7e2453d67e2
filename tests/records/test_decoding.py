import bz2
import gzip
import io
import zipfile

import pytest

from recorded import fault, moves_of
from sixsides.records import read_record, read_records

NAMES = [
    ("windows-1251", "cp1251", "Ольга"),
    ("KOI8-R", "koi8_r", "Ольга"),
    ("ISO-8859-2", "iso8859_2", "Győző"),
    ("ISO-8859-1", "latin_1", "Ã©"),  # These bytes are valid UTF-8 too.
    ("Shift_JIS", "cp932", "①能"),  # In these three the last byte is a backslash.
    ("Big5", "big5", "許功"),
    ("gb2312", "gbk", "乗"),
    ("GBK", "gbk", "乚"),  # And here it is a closing bracket.
    ("EUC-KR", "euc_kr", "민수"),
    ("ISO-2022-JP", "iso2022_jp", "太郎"),
    ("utf-8", "utf_8", "棋"),
]


def game(name, charset=""):
    declaration = f"CA[{charset}]" if charset else ""
    return f"(;FF[4]PB[{name}]{declaration}SZ[3];B[a1](;C[{name}];W[b2])(;W[c3]))\n"


def names_in(content):
    return [
        (record.header("PB"), record.line([0, 0])[-1].comment) for record in read_records(content)
    ]


def test_each_game_of_a_file_is_read_in_its_own_character_set():
    saved = [game(name, charset).encode(codec) for charset, codec, name in NAMES]
    saved += [game("Zoë").encode(), game("Åsa").encode("latin_1")]
    expected = [(name, name) for name in [*(name for *_, name in NAMES), "Zoë", "Åsa"]]
    assert names_in(b"".join(saved)) == expected
    assert names_in(b"".join(reversed(saved))) == expected[::-1]


@pytest.mark.parametrize("codec", ["utf_8", "utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"])
def test_a_byte_order_mark_overrules_the_game(codec):
    assert read_record(f"\ufeff{game('Ольга', 'KOI8-R')}".encode(codec)).header("PB") == "Ольга"


def test_text_is_not_decoded_again():
    assert read_record(game("Ольга", "KOI8-R")).header("PB") == "Ольга"


@pytest.mark.parametrize(
    ("charset", "cause"),
    [
        ("Klingon", "no known character set"),
        ("unicode_escape", "no known character set"),
        ("base64", "no known character set"),
        ("EUC-KR", "not in that character set"),
    ],
)
def test_a_game_that_cannot_be_decoded_costs_only_itself(charset, cause):
    plain = game("Ann", charset).encode()
    first, error, last = moves_of(plain + game("\xff", charset).encode("latin_1") + plain)
    assert (first, last) == ("a1 b2", "a1 b2")
    assert error.startswith(f"game 2: CA is '{charset}'")
    assert cause in error


def test_games_that_were_added_to_a_utf_16_file_in_utf_8_do_not_vanish():
    _, error = moves_of(game("Ann").encode("utf_16") + game("Bo").encode())
    assert "changes its encoding at byte" in error


def zipped(content):
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as files:
        files.writestr("game.sgf", content)
    return archive.getvalue()


@pytest.mark.parametrize(
    ("pack", "cause"),
    [
        (zipped, "a ZIP archive: unpack it, or add it to your collection"),
        (gzip.compress, "compressed with gzip: unpack it, or add it to your collection"),
        (bz2.compress, "compressed: unpack it first"),
        (lambda content: b"{\\rtf1 " + content, "save it as plain text"),
        (lambda content: content.decode().encode("utf_16_le"), "no byte order mark"),
    ],
)
def test_a_file_that_is_not_plain_text_is_called_what_it_is(pack, cause):
    assert cause in fault(pack(game("Ann").encode()))
