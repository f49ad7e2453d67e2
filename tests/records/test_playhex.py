"""PlayHex's export, and the header fields of our own JSON."""

import json

import pytest

from sixsides.records import RecordError, read_record, read_records, write_json, write_moves


def exported(**changes):
    return {
        "id": "17",
        "url": "https://playhex.org/games/17",
        "boardsize": 5,
        "timeControl": {"family": "fischer", "options": {"initialTime": 60000}},
        "movesCount": 4,
        "moves": "a2 swap-pieces pass c3",
        "playerRed": "Zoë 🐝",
        "playerBlue": 'Bo (;B[a1]) {"id": {',
        "playerRedRating": 1716.5,
        "playerBlueRating": 1500,
        "playerRedRatingDeviation": 63.9,
        "playerBlueRatingDeviation": 350,
        "winner": "blue",
        "outcome": "time",
        "allowSwap": True,
        "startedAt": "2025-12-27T23:52:10.070Z",
        "endedAt": "2025-12-28T00:06:04.251Z",
    } | changes


def shown(source):
    return [str(g) if isinstance(g, RecordError) else write_moves(g) for g in read_records(source)]


LAYOUTS = pytest.mark.parametrize(
    "layout", [{"separators": (",", ":")}, {"indent": 2}, {"sort_keys": True}]
)


@LAYOUTS
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_game_has_the_header_of_its_sgf(layout, encoding):
    text = json.dumps([exported()] * 2, ensure_ascii=False, **layout)
    _, record = read_records(text.encode(encoding))
    assert write_moves(record) == "a2 swap-pieces pass c3"
    assert (record.width, record.swap_rule) == (5, True)
    assert {name: value for name, [value] in record.root.properties.items()} == {
        "PC": "https://playhex.org/games/17",
        "GN": "17",
        "PB": "Zoë 🐝",
        "PW": 'Bo (;B[a1]) {"id": {',
        "BR": "1717",
        "WR": "1500?",
        "DT": "2025-12-27",
        "RE": "W+Time",
    }


@pytest.mark.parametrize(
    ("moves", "outcome", "reason"),
    [("a1", "path", "connection"), ("", "resign", "resignation"), ("", "forfeit", "forfeit")],
)
def test_a_game_on_a_line_of_its_own_keeps_how_it_ended(moves, outcome, reason):
    fields = exported(boardsize=1, moves=moves, winner="red", outcome=outcome, allowSwap=False)
    record = read_record(json.dumps(fields))
    assert (str(record.winner()), record.result().reason) == ("red", reason)
    assert not record.swap_rule


@LAYOUTS
@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (('"b2"', '"b2 b2"'), "already taken"),
        (('"b2"', '"b2'), "cannot be read"),
        (('"b2"', "null"), "`moves` as text"),
        (("5,", "24,"), "19"),
        (('"blue"', '"green"'), "not a colour"),
        (("{", ""), "cannot be read"),
    ],
)
def test_a_bad_game_costs_only_itself(layout, place, damage, cause):
    games = [json.dumps(exported(moves="a1"), **layout)] * 2
    games.insert(place, json.dumps(exported(moves="b2"), **layout).replace(*damage, 1))
    found = shown(f"[{','.join(games)}]".encode())
    error = found.pop(place)
    assert found == ["a1", "a1"]
    assert error.startswith(f"game {place + 1}")
    assert cause in error


@pytest.mark.parametrize("started", ["2025-12-28T05:22:10+05:30", 1766879530070])
def test_an_export_that_a_tool_has_saved_again(started):
    fields = exported(boardsize=5.0, playerRedRating="1716.5", startedAt=started)
    record = read_record(json.dumps([fields | {"playerBlueRating": float("nan")}]))
    assert [record.header(name) for name in ("DT", "BR", "WR")] == ["2025-12-27", "1717", ""]


def test_other_records_may_follow_an_export():
    export = json.dumps([exported(moves="a1")])
    assert shown(f"{export}\n{export}\n(;B[c3])") == ["a1", "a1", "c3"]


def test_our_own_json_has_a_date_and_may_state_the_swap_rule():
    fields = {"width": 3, "moves": ["a1"], "date": "2026-01-02T10:00:00Z", "swap_rule": True}
    record = read_record(json.dumps(fields))
    assert record.game().can_swap
    assert record.header("DT") == json.loads(write_json(record))["date"] == "2026-01-02"
    for name in ("date", "swap_rule"):
        assert f"`{name}` must be" in shown(json.dumps(fields | {name: 7}))[0]
