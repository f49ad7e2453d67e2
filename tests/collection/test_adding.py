import json
import random
import subprocess

import pytest

from collection.games import add, explored, place_of, random_sgf
from processes import SIXSIDES, in_process
from sixsides.collection import entries
from sixsides.collection.collection import Collection
from sixsides.collection.dates import date_in, parse_period
from sixsides.collection.search import Search
from sixsides.collection.shelves import Stored
from sixsides.errors import SixsidesError
from sixsides.records import read_record, read_records, write_hexworld, write_json
from sixsides.records.archives import read_path
from sixsides.store.connecting import locate
from sixsides.store.copying import copy
from sixsides.store.store import Store

GAME = "(;SZ[5]PB[Ann]PW[Bo]DT[2024-03-15]RE[B+R];B[a2];W[swap-pieces];B[c3]C[Bold])"


def texts_of(collection):
    return [game.exported() for game in collection.games(sorted(collection.numbers(Search())))]


def test_a_game_is_there_once_in_whichever_format_it_comes(collection):
    record = read_record(GAME)
    link = write_hexworld(record).removesuffix(":rw")
    assert add(collection, f"{link}\n{link}") == (1, 1, [])
    assert add(collection, "\n".join([GAME, write_json(record), link, "", GAME])) == (0, 4, [])
    [kept] = texts_of(collection)
    assert "PB[Ann]" in kept
    assert "C[Bold]" in kept
    assert collection.numbers(Search(player="Ann", since=20240000)) == [1]
    assert collection.state().bytes == entries.Entry.of(read_record(kept)).stored_bytes


@pytest.mark.parametrize("change", [("Bo]", "Cy]"), ("-15", "-16"), ("B+R", "W+T")])
def test_the_same_moves_on_another_occasion_are_another_game(collection, change):
    both = GAME + GAME.replace(*change)
    assert add(collection, both) == (2, 0, [])
    assert add(collection, both) == (0, 2, [])
    assert sum(collection.remove([1])) == 1
    assert add(collection, both) == (1, 1, [])


def test_a_game_that_was_saved_while_it_ran_gives_way_to_its_end(collection):
    start = "(;SZ[5]PB[Ann]PW[Bo]PC[https://playhex.org/games/1];B[a2]"
    assert add(collection, f"{start})") == (1, 0, [])
    assert add(collection, f"{start};W[c3];B[resign]){start})") == (0, 2, [])
    assert explored(collection, place_of("a2")) == (1, {"c3": (1, 1, 0)})


def test_running_games_of_one_opening_give_way_in_one_import(collection):
    def game(number, moves):
        return f"(;SZ[5]PC[https://playhex.org/games/{number}]{moves})"

    add(collection, game(1, ";B[a2]") + game(2, ";B[a2];W[c3]"))
    later = game(2, ";B[a2];W[c3];B[d4]") + game(1, ";B[a2];W[c3]")
    assert add(collection, later) == (0, 2, [])
    assert explored(collection, place_of("a2 c3")) == (2, {"d4": (1, 0, 0)})


def test_games_that_share_an_address_are_not_all_read_again_for_each_new_one(
    collection, monkeypatch
):
    def game(move):
        return f"(;SZ[5]PC[https://club.example/games/hex];B[{move}])"

    add(collection, game("a1") + game("a2") + game("a3"))
    assert [bool(stored.address) for stored in collection.games([1, 2, 3])] == [True, False, False]
    read, record = [], Stored.record
    monkeypatch.setattr(Stored, "record", lambda it: read.append(it.number) or record(it))
    assert add(collection, game("b1") + game("b2") + game("a3")) == (2, 1, [])
    assert read == [1]


def test_bad_games_are_named_and_the_rest_kept(collection, monkeypatch):
    monkeypatch.setattr(entries, "MAX_GAME_BYTES", 200)
    text = f"(;SZ[5];B[a1];W[a1])(;SZ[5])(;PB[Cy];B[a1]C[{'x' * 200}]){GAME}"
    added, _, problems = add(collection, text)
    assert added == 1
    assert problems == [
        "game 1, move 2: a1 is already taken by red",
        "game 2: it has no moves",
        "game 3: a game may take 200 bytes at most",
    ]


def test_a_game_that_only_the_collection_refuses_is_named_by_its_file(collection, tmp_path):
    (folder := tmp_path / "club").mkdir()
    (folder / "a.sgf").write_text(GAME)
    (folder / "b.sgf").write_text("(;SZ[5];B[a1])(;SZ[5])")
    problems = []
    *_, tally = collection.add(read_path(folder, name="club"), problems.append)
    assert (tally.added, [*map(str, problems)]) == (2, ["'club/b.sgf': game 2: it has no moves"])


def test_any_name_can_be_stored_and_found(collection):
    name = "<b>Ré\u0301 \0\x1b[2J\ud800'%"
    assert add(collection, json.dumps({"width": 5, "moves": ["a1"], "red_player": name}))[0] == 1
    [game] = collection.listed([1])
    assert game.red.isprintable()
    assert collection.numbers(Search(player=game.red.upper())) == [1]


def test_a_quota_stops_the_adding_and_removing_makes_room(collection):
    text = "".join(random_sgf(random.Random(n), n, 5, 5, 6) for n in range(20))
    *_, tally = collection.add(read_records(text), print, quota=3000)
    assert tally.is_full
    assert 2500 < collection.state().bytes <= 3000
    assert collection.state().games == tally.added
    assert sum(collection.remove(range(1, 21))) == tally.added
    assert collection.state()[2:4] == (0, 0)
    assert explored(collection, place_of("")) == (0, {})


def test_a_killed_import_leaves_whole_games_and_can_be_run_again(
    collection, database_url, tmp_path
):
    rng, file = random.Random(0), tmp_path / "many.sgf"
    file.write_text("".join(random_sgf(rng, n, 7, 7, 20) for n in range(4000)))
    adding = ["collection", "add", file, "--database", database_url, "--json"]
    with subprocess.Popen([*SIXSIDES, *adding], stdout=subprocess.DEVNULL) as process:
        while not collection.state().games and process.poll() is None:
            pass
        process.kill()
    kept = collection.state().games
    assert kept == len(texts_of(collection)) == explored(collection, place_of("", 7))[0] > 0
    again = json.loads(in_process(*adding).stdout)
    assert again == {"added": 4000 - kept, "duplicates": kept, "bad": 0, "games": 4000}
    assert explored(collection, place_of("", 7))[0] == 4000


def test_a_backup_holds_the_collection(collection, database_url, tmp_path):
    add(collection, GAME)
    copy(locate(database_url), backup := locate(f"{tmp_path}/backup.db"))
    restored = Collection(Store(backup))
    assert texts_of(restored) == texts_of(collection)
    assert explored(restored, place_of("")) == (1, {"a2": (1, 1, 0)})
    restored.store.close()


def test_dates_are_read_as_records_and_people_write_them():
    written = ["2024-03-15,16", "2024/3/5", "2024-03", "2024", "2024-02-30", "15.03.2024", ""]
    assert [*map(date_in, written)] == [20240315, 20240305, 20240300, 20240000, 0, 0, 0]
    assert date_in("2024-00-15") == 20240000
    assert parse_period("2024") == (20240000, 20249999)
    for text in ("2024-13", "yesterday", "2024-03-15x"):
        with pytest.raises(SixsidesError, match="not a date"):
            parse_period(text)
