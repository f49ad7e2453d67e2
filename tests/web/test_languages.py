"""The catalogues are whole and sound, and nothing that a page shows goes round them."""

import re

import pytest
from babel.messages.pofile import read_po

from sixsides.web.languages.catalogue import CODES, FOLDER, catalogue_of, choose
from sixsides.web.languages.update import extract
from sixsides.words import t, tn
from web.bypasses import bypasses, shown_files

UPDATE = "run `python -m sixsides.web.languages.update`, and translate what is new"


@pytest.fixture(scope="module")
def source():
    return {(message.context, message.id): message for message in extract() if message.id}


def fixed_parts(text):
    """What a translation may move, but neither change nor drop nor add."""
    stray = re.findall(r'[<>{}"]|&(?!\w+;)', re.sub(r"\{\w+(:,)?\}|</?\w[^<>]*>", "", text))
    return (
        {*re.findall(r"\{\w+(?::,)?\}", text)},
        sorted(re.findall(r"</?\w[^<>]*>", text)),
        {*stray},
    )


def is_faithful(message):
    if isinstance(message.id, str):
        pairs = [(message.string, [message.id])]
    else:  # One form may stand for both of English's, and its singular may leave the count out.
        pairs = [
            (form, message.id[at > 0 or len(message.string) == 1 :])
            for at, form in enumerate(message.string)
        ]
    return not message.fuzzy and all(
        form and any(agrees(fixed_parts(form), fixed_parts(it)) for it in english)
        for form, english in pairs
    )


def agrees(translated, english):
    return translated[:2] == english[:2] and translated[2] <= english[2]


@pytest.mark.parametrize("code", CODES[1:])
def test_a_catalogue_has_every_message_with_its_placeholders_and_tags(code, source):
    with (FOLDER / f"{code}.po").open("rb") as file:
        messages = {(it.context, it.id): it for it in read_po(file, code) if it.id}
    assert messages.keys() == source.keys(), UPDATE
    places = {key: {place for place, _ in it.locations} for key, it in messages.items()}
    assert [key for key in source if places[key] != {p for p, _ in source[key].locations}] == [], (
        UPDATE
    )
    assert [message.id for message in messages.values() if not is_faithful(message)] == []


def test_no_words_bypass_the_catalogue():
    assert [found for path in shown_files() for found in bypasses(path)] == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.js", 'notify("Well done");'),
        ("a.js", "say(`${name} wins`);"),
        ("a.js", 't("{name} wins", { name: "The computer" });'),
        ("a.html", "<p>Hello</p>"),
        ("a.html", '<img alt="A board">'),
        ("a.html", '{{ dialog("id", "Your games") }}'),
        ("a.py", 'raise ConflictError(f"{cell} is taken")'),
    ],
)
def test_the_check_finds_each_kind_of_bypass(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert len(bypasses(tmp_path / name)) == 1


@pytest.mark.parametrize(
    ("chosen", "accepted", "code"),
    [
        (None, "fr-CA,fr;q=0.9,en;q=0.8", "fr"),
        (None, "de-DE,de;q=0.9,ES;q=0.8", "es"),
        (None, "zh-Hans-CN", "zh"),
        (None, "en-GB,fr", "en"),
        ("en", "fr", "en"),
        ("../x", "", "en"),
    ],
)
def test_the_setting_comes_before_the_browsers_wishes(chosen, accepted, code):
    assert choose(chosen, accepted) == code


def test_plurals_and_numbers_follow_the_language():
    def members(code, count):
        return catalogue_of(code).translate(tn("{count:,} member", "{count:,} members", count))

    assert [members("fr", n) for n in (0, 2, 1200)] == [
        "0 membre",
        "2 membres",
        "1\u202f200 membres",
    ]
    assert members("es", 0) == "0 miembros"
    assert catalogue_of("fr").translate(t("In no catalogue: {x}", x=1)) == "In no catalogue: 1"


def test_errors_are_translated_through_their_wrappers_and_values_stay_text(client):
    asked, chinese = {"size": 3, "moves": ["a1", "a1"]}, {"Accept-Language": "zh-CN"}
    assert "already taken" in client.post("/api/hex/view", json=asked).json()["detail"]
    detail = client.post("/api/hex/view", json=asked, headers=chinese).json()["detail"]
    assert re.findall("[a-z]+", detail) == ["a"]
    page = client.get("/paper", params={"puzzles": "<b>{x}"}, headers=chinese).text
    assert '<html lang="zh">' in page
    assert "<b>{x}" not in page
