"""An error loses its translation if any step on its way makes a plain string of it."""

import re

import pytest

from sixsides.records import read_record, read_records
from sixsides.records.captions import caption
from sixsides.web.languages.catalogue import Catalogue


class Wordless(Catalogue):
    """Its messages have only their values, so any words that remain were not translated."""

    def _pattern(self, text):
        return " ".join(["#", *re.findall(r"\{.*?\}", text.message)])


def words_left(text):
    unquoted = re.sub("'.*'", "", Wordless("en").translate(text))
    return re.findall("[A-Za-z]{3,}", unquoted)


@pytest.mark.parametrize(
    "source",
    [
        b"\x89PNG",
        b"(;FF[4]CA[nonsense]PB[\xff])",
        "(;SZ[30])",
        "(;SZ[3]?)",
        "(;SZ[3];B[a1]",
        "(;SZ[3];B[?])",
        "(;SZ[3]AB[d4])",
        "(;SZ[3];B[a1];W[a1])",
        "(;SZ[3];B[a1](;W[a2])(;W[a1]))",
        "(;SZ[3];B[a1](;W[a2])(;AB[d4]))",
        "(;SZ[3];B[a1](;W[a2])(;W[a3]C[))",
        "hello",
        "a1 b2 swap",
        "1. blue a1",
        "a1 b2\nwhat\nc3",
        "https://example.org/game",
        "https://hexworld.org/board/#3,a1a1",
        "/#v=1&size=1&moves=a1-a1",
        "/#v=1&seed=1",
        '{"width": }',
        '{"width": "3',
        '{"width": 3, "moves": ["a1"], "red": [], "blue": []}',
    ],
)
def test_all_of_an_error_is_translated(source):
    assert words_left(next(read_records(source))) == []


def test_all_of_a_caption_but_the_names_is_translated():
    record = read_record("(;SZ[3]PB[Ann]PW[Bob]RE[W+Time];B[a1])")
    assert words_left(caption(record, record.main_line())) == ["Ann", "Bob", "Bob"]
    assert words_left(record.result()) == []
