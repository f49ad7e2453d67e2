"""Adding files, folders and a browser's saved games to the collection."""

import gzip

from playwright.sync_api import expect

from browser.collecting import choose, file_of, found, game, join, open_collection, outcome
from browser.layout import check_layout
from playing import confirm, hold_requests, play, press, visit
from processes import Server

UPLOADS = "**/api/collection/games?*"
DROP = """text => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "dropped.json"));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def uploads_of(page):
    sent = []
    page.on("request", lambda request: "/games?" in request.url and sent.append(request.url))
    return sent


def test_looking_makes_no_database_and_adding_needs_no_name_at_home(page, tmp_path, monkeypatch):
    monkeypatch.setenv("SIXSIDES_DATA", str(tmp_path))
    with Server() as server:
        open_collection(page, "player=Ann&view=report", server.url)
        expect(page.locator("#empty")).to_be_visible()
        expect(page.locator("#holdings")).to_contain_text("on this computer")
        assert [*tmp_path.iterdir()] == []
        page.evaluate(DROP, game(1))
        assert "1 game was added." in outcome(page)
        expect(page.locator("#report-score")).to_contain_text("Ann won 1 and lost 0")


def test_a_shared_server_asks_for_a_name_and_keeps_the_games_to_it(page, violations):
    open_collection(page)
    expect(page.locator("#holdings")).to_contain_text("No other player")
    assert violations(page) == []
    check_layout(page)
    choose(page, file_of("one.json", game(1)))
    name = page.get_by_role("textbox", name="Your name")
    expect(name).to_be_focused()
    press(page, "Cancel")
    assert page.context.cookies() == []
    choose(page, file_of("one.json", game(1)))
    name.fill(" ")
    press(page, "Add the games")
    expect(page.locator("#adding-ending")).to_contain_text("name")
    assert violations(page) == []
    check_layout(page)
    name.fill("Ann")
    press(page, "Add the games")
    assert "1 game was added." in outcome(page)
    found(page, 1).context.clear_cookies()
    page.reload()
    expect(page.locator("#empty")).to_be_visible()


def test_each_bad_file_is_named_and_a_huge_one_is_not_sent(page, tmp_path, violations):
    texts = {"a.json": game(1), "b.json": game(1), "c.sgf": "(;SZ[5];B[a1];W[a1])", "d.txt": "Hi"}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    with (tmp_path / "huge.sgf").open("wb") as huge:
        huge.truncate(32 * 2**20 + 1)
    sent = uploads_of(join(page))
    choose(page, *tmp_path.iterdir())
    expect(page.locator("#adding-problems li")).to_contain_text(
        ["a1 is already taken", "no game in it", "huge.sgf: it is larger than 32 MB"]
    )
    assert violations(page) == []
    check_layout(page)
    assert "1 game was added. 1 was there already. 3 could not be added:" in outcome(page)
    assert len(sent) == 4


def test_a_folder_takes_one_request_and_one_for_each_archive(page, tmp_path):
    folder, long_name = tmp_path / "club", "é" * 60 + ".sgf"
    (folder / ".git").mkdir(parents=True)
    for number in range(30):
        (folder / f"{number}.json").write_text(game(number), "utf-16" if number else "utf-8")
    (folder / "old").write_bytes(gzip.compress(game(30).encode()))
    (folder / ".git" / "hidden").write_bytes(gzip.compress(game(31).encode()))
    (folder / "notes.txt").write_text("Bring biscuits")
    (folder / long_name).write_text("(;SZ[5];B[z9])")
    sent = uploads_of(join(page))
    page.locator("#choose-folder-file").set_input_files(folder)
    said = outcome(page)
    assert "31 games were added. 1 could not be added:" in said
    assert f"'club/{long_name}'" in said
    assert len(sent) == 2


def test_a_list_of_moves_is_read_on_the_chosen_board(page):
    press(join(page), "Add games")
    check_layout(page)
    page.get_by_label("Board for lists of moves").select_option("13")
    choose(page, file_of("moves.txt", "a3 m13"))
    outcome(page)
    expect(page.locator("#games li")).to_contain_text("13×13")


def test_adding_can_be_stopped_and_ends_at_a_full_quota(page):
    files = [file_of(f"{number}.json", game(number)) for number in range(3)]
    held = hold_requests(join(page), UPLOADS)
    with page.expect_request(UPLOADS):
        choose(page, *files)
    press(page, "Stop")
    assert "Stopped." in outcome(page)
    assert len(held) == 1
    full = {"added": 2, "duplicates": 0, "bad": 0, "problems": [], "is_full": True}
    page.route(UPLOADS, lambda route: route.fulfill(json=full))
    choose(page, *files)
    said = outcome(page)
    assert "2 games were added." in said
    assert "Your collection is full" in said


def test_saved_games_get_the_persons_name_and_come_only_once(page):
    for fields in (
        "size=5&opponent=friend&moves=a1-b2",
        "size=2&opponent=friend&moves=a1-b1-a2",
        "size=5&height=4&red=c3&first=red&opponent=easy&you=red&moves=a1-b2",
        "size=5&swap=1&opponent=easy&you=blue&moves=a1-swap-c3",
    ):
        page.goto("about:blank")
        play(visit(page, fields))
        if "easy" in fields:
            press(page, "Resign")
            confirm(page, "Resign")
            play(page)
    press(page, "Analyse")
    expect(page.locator("#moves")).to_contain_text("c3")
    page.goto("/study#v=1&size=7&line=Rd4.Bc5")
    expect(page.locator("#moves")).to_contain_text("c5")

    press(visit(page), "Your games")
    page.get_by_role("link", name="collection", exact=True).click()
    for expected in ("4 games were added. 1 was there already.", "5 were there already."):
        press(page, "Add games")
        press(page, "Add this browser’s saved games")
        expect(page.locator("#saved-form")).to_contain_text("3 finished games from Play")
        if "added" in expected:
            check_layout(page)
            page.get_by_role("textbox", name="Your name").fill("Zoë")
        press(page, "Add the games")
        assert expected in outcome(page)
        found(page, 4)
    found(open_collection(page, "player=Zoë&result=lost"), 2)
    expect(page.locator("#games li")).to_contain_text(["Easy", "Easy"])
    expect(page.locator("#games")).to_contain_text("5×4")
