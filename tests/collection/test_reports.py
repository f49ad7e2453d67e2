import json
from functools import partial

from collection.games import add
from processes import in_process
from sixsides.collection import deck, reviews
from sixsides.collection.career import Career
from sixsides.collection.held import held_games
from sixsides.collection.report import Phase, Report
from sixsides.collection.reviews import Judged
from sixsides.collection.search import Search
from sixsides.hex import Colour
from sixsides.online.clocks import DAY

GAMES = """(;SZ[7]PB[Ann]PW[Bo]DT[2024]RE[B+R];B[a2];W[swap-pieces];B[c3])
(;SZ[7]PB[Ann]PW[Bo]DT[2025]RE[W+R];B[g6];W[c3])
(;SZ[7]PB[Bo]PW[Ann]RE[W+R]AP[Sixsides];B[d4];W[swap-sides];W[c3])
(;SZ[7]PB[Bo]PW[Ann];B[d4];W[c3])"""


def review(collection, number, *moves):
    """Each move is its number, its maker, and the chance before and after it."""
    judged = [Judged(n, n, maker, "a1", "b2", *rates, n == 2) for n, maker, *rates in moves]
    [game] = collection.games([number])
    collection.store.write(lambda it: reviews.save(it, collection.owner, game, 100, judged))


def of_ann(collection, work):
    return collection.read(lambda shelf: work(Career(shelf, Search(player="Ann"))))


def test_a_report_counts_the_players_own_moves_and_results(collection):
    add(collection, GAMES)
    red, blue = Colour
    review(collection, 1, (1, red, 0.5, 0.45), (2, blue, 0.9, 0.1), (7, red, 0.5, 0.2))
    review(collection, 2, (15, red, 0.6, 0.5), (17, red, 0.05, 0.05))
    review(collection, 3, (2, red, 0.8, 0.8))
    report = of_ann(collection, Report.of)
    assert (report.score, report.reviewed) == ((4, 2, 1), 3)
    assert report.accuracy[:2] == (4, 0.5)
    assert [report.phases[phase][:2] for phase in Phase] == [(2, 1), (1, 0), (1, 0)]
    rates = [(period.last, period.accuracy.rate) for period in report.periods]
    assert rates == [(None, 1), ("2024", 0.5), ("2025", 0)]
    assert [(str(o.move), o.score, o.swapped) for o in report.openings] == [("a2", (2, 1, 1), 1)]
    assert [(str(s.move), *s[2:]) for s in report.swaps] == [("d4", (1, 1, 0), (1, 0, 0))]
    assert report.swap_accuracy[:2] == (1, 1)
    assert [(game, move.node) for game, move in report.mistakes] == [(1, 7), (2, 15), (1, 1)]


def test_a_failed_card_comes_back_until_it_has_been_passed_three_times(collection):
    add(collection, GAMES)
    review(collection, 1, (3, Colour.RED, 0.9, 0.1), (5, Colour.RED, 0.9, 0.5))

    def after(now, node=None, passed=True):
        if node:
            collection.store.write(lambda it: deck.note_attempt(it, "local", 1, node, passed, now))
        found = of_ann(collection, partial(deck.deck_of, now=now))
        return [card.mistake.node for card in found.cards], found.resting, found.learnt

    assert after(0) == ([3, 5], 0, 0)
    assert after(0, 3, passed=False) == ([5, 3], 0, 0)
    assert after(100) == ([3, 5], 0, 0)
    assert after(100, 5) == ([3], 0, 1)
    assert after(100, 3) == after(101, 3) == ([], 1, 1)
    assert after(2 * DAY) == ([3], 0, 1)
    assert after(2 * DAY, 3) == ([], 1, 1)
    assert after(7 * DAY, 3) == ([], 0, 2)


def test_a_card_that_turns_out_to_be_no_mistake_never_comes_back(collection):
    add(collection, GAMES)
    review(collection, 1, (3, Colour.RED, 0.9, 0.1))
    note = partial(deck.note_attempt, owner="local", game=1, node=3, now=0)
    collection.store.write(partial(note, passed=False))
    collection.store.write(partial(note, passed=True, waived=True))
    assert of_ann(collection, partial(deck.deck_of, now=9 * DAY)) == ([], 0, 1)


def test_a_fuller_record_keeps_the_review_and_cards_unless_its_moves_differ(collection):
    start = "(;SZ[5]PB[Ann]PC[https://playhex.org/games/1];B[a2];W[c3]"

    def kept():
        [game] = collection.store.read(lambda it: held_games(it, "local", 0, 9))
        return bool(game["review"]), len(game["cards"])

    add(collection, f"{start})")
    review(collection, 1, (1, Colour.RED, 0.9, 0.1))
    collection.store.write(lambda it: deck.note_attempt(it, "local", 1, 1, False, 0))
    add(collection, f"{start}C[Bold])")
    assert "Bold" in next(collection.games([1])).sgf
    assert kept() == (True, 1)
    add(collection, f"{start}C[Bold];B[d4])")
    assert (kept(), collection.state().games) == ((False, 0), 1)


def test_a_review_does_not_replace_a_deeper_one(collection):
    add(collection, GAMES)
    [game] = collection.games([1])
    for visits in (100, 800, 100):
        collection.store.write(
            partial(reviews.save, owner="local", game=game, visits=visits, moves=[])
        )
    assert collection.read(partial(reviews.reviewed, visits=800)) == {1}


def test_analysis_after_the_end_is_nobodys_play(collection):
    add(collection, "(;SZ[4]RE[B+R];B[a1];W[d4];B[b3];W[resign];W[d1];B[a4];W[b1])")
    [game], [listed] = collection.games([1]), collection.listed([1])
    assert listed.moves == 3
    assert 3 <= max(move.node for move in reviews.judge_in_a_worker(game, 4)) <= 4


def test_the_commands_go_from_files_to_a_report(tmp_path, monkeypatch):
    monkeypatch.setenv("SIXSIDES_DATA", str(tmp_path))
    run = partial(in_process, "collection")

    def lines(*arguments):
        return [*map(json.loads, run(*arguments, "--json").stdout.splitlines())]

    lost = "(;SZ[4]PB[Ann]PW[Bo];B[b3];W[c1];B[d4];W[b2];B[a1];W[a3])"
    (file := tmp_path / "games.sgf").write_text(f"{GAMES}{lost}(;B[z9])")
    added = run("add", file, "--json")
    assert json.loads(added.stdout) == {"added": 5, "duplicates": 0, "bad": 1, "games": 5}
    assert (added.returncode, "game 6, move 1: z9 is off" in added.stderr) == (1, True)
    assert lines("explore", "", "--size", 7) == [
        {"move": "a2", "games": 2, "wins": 1, "losses": 1, "twin": "g6"},
        {"move": "d4", "games": 2, "wins": 0, "losses": 1, "twin": None},
    ]
    assert "a2 = g6" in run("explore", "", "--size", 7, "--player", "ann").stdout
    assert [game["number"] for game in lines("list", "--position", "d4", "--size", 7)] == [4, 3]

    reviewing = "review", "--visits", 20, "--jobs", 1
    assert lines(*reviewing, "--size", 4) == [{"reviewed": 1, "reviewed_before": 0}]
    assert lines(*reviewing, 5, 4) == [{"reviewed": 1, "reviewed_before": 1}]
    [report] = lines("report", "Ann", "--size", 4)
    assert (report["games"], report["reviewed"]) == (1, 1)
    assert (report["mistakes"][0]["before"], report["mistakes"][0]["after"]) == (1, 0)
    assert "Game 5, move" in run("report").stdout

    file.write_text(run("export").stdout)
    assert lines("add", file)[0]["duplicates"] == 5
    assert run("export", 2, "--to", "moves").stdout == "g6 c3\n"
    for arguments, cause in [
        (["remove", "--size", 7], "add --all to remove 4 games"),
        (["remove", 1, 99], "no game 99"),
        (["list", "--player", "Anne"], "no game of 'Anne': try 'Ann'"),
        (["list", "--since", "soon"], "not a date"),
        (["list", "--owner", "nobody"], "no such player"),
        (["list", "--database", tmp_path / "typo.db"], "there is no database"),
    ]:
        assert cause in run(*arguments).stderr
    assert lines("remove", "--size", 7, "--all") == [{"removed": 4}]
    assert [game["reviewed"] for game in lines("list")] == [True]
