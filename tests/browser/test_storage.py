"""Exporting and importing, and each page with storage that is full, blocked or damaged."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from playing import cell, confirm, play, press, saved_games, stones, visit

# As format 1 writes it. Every later release must import this unchanged.
BACKUP = Path(__file__).with_name("backup_format_1.json").read_text(encoding="utf-8")
ENTRIES = json.loads(BACKUP)["entries"]
CONTENTS = "2 Hex games, 1 study, 1 ChemHex game, 1 molecule, 1 tick and 3 settings"
RELEASED = Path(__file__).parents[1] / "released"

BLOCK = """for (const area of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, area, { get() { throw new Error("blocked"); } })"""
FILL = """() => {
    for (let size = 2 ** 22; size >= 1; size /= 2)
        try { localStorage[size] = "x".repeat(size); } catch {}
    try { for (let key = "y"; ; key += "y") localStorage[key] = ""; } catch {}
}"""


def stored(page):
    items = page.evaluate("Object.entries(localStorage).filter(([key]) => key[0] === 's')")
    return {key.removeprefix("sixsides."): text for key, text in items}


def import_file(page, content):
    """From the open Settings. Gives what the page says."""
    outcome = page.locator("#backup-outcome")
    outcome.evaluate("it => it.replaceChildren()")
    buffer = content.encode() if isinstance(content, str) else content
    page.locator("#import-file").set_input_files(
        {"name": "backup.json", "mimeType": "application/json", "buffer": buffer}
    )
    expect(outcome).not_to_be_empty()
    return outcome.inner_text()


def export(page):
    with page.expect_download() as download:
        press(page, "Export")
    return Path(download.value.path()).read_text(encoding="utf-8")


def work_on(page, name):
    """Do something that is worth keeping, and give the start of its key."""
    if name == "play":
        play(visit(page, "size=5&opponent=friend"), "c3")
        return "hex.game."
    if name == "study":
        page.route("**/analysis", lambda _: None)
        page.goto("/study#v=1&size=3")
        cell(page, "b2").click()
        return "study.game."
    if name == "chemhex":
        page.goto("/chemhex")
        page.locator('[data-cell="30"]').click()
        return "chemhex.game."
    page.goto("/learn/counting")
    page.get_by_label("Moves", exact=True).fill("100")
    return "learn.done."


def test_format_1_is_imported_shown_on_every_page_and_exported_as_it_was(page):
    page.goto("/learn")
    assert not page.evaluate("isSecureContext")
    press(page, "Settings")
    assert import_file(page, BACKUP) == f"Added {CONTENTS}."
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator(".contents .tick").first).to_have_text("Done")
    for encoding in ("utf-8-sig", "utf-16"):
        saved_again = BACKUP.replace("\n", "\r\n").encode(encoding)
        assert import_file(page, saved_again) == f"Nothing was added. Already here: {CONTENTS}."
    assert export(page) == BACKUP

    assert stones(visit(page)) == {"c3": "red"}
    assert saved_games(page)[1] == "Cannot be opened\nIts text is damaged"
    page.route("**/analysis", lambda _: None)
    page.goto("/study")
    expect(page.locator("#red-name")).to_have_text("<b>Zoë</b>")
    page.goto("/chemhex")
    expect(page.locator("#code")).to_have_text("K7M2QX")
    press(page, "Notebook")
    expect(page.locator("#notebook")).to_contain_text("HydrogenH₂")


def test_an_import_knows_a_game_at_another_stage_and_keeps_both_where_they_differ(page):
    press(visit(page), "Settings")
    import_file(page, BACKUP)
    page.keyboard.press("Escape")
    press(page, "Your games")
    press(page, "Resume: Unfinished")
    expect(page.locator(".cell")).to_have_count(25)
    play(page, "a1")
    before = stored(page)
    press(page, "Settings")
    assert import_file(page, BACKUP).startswith("Nothing was added.")
    assert stored(page) == before

    def backup_with(*moves):
        saved = json.loads(before["hex.game.7"])
        saved["game"]["moves"] = [*moves]
        saved["revision"] = "-".join(moves)
        return json.dumps(json.loads(BACKUP) | {"entries": {"hex.game.7": json.dumps(saved)}})

    moves = json.loads(before["hex.game.7"])["game"]["moves"]
    assert import_file(page, backup_with(*moves, "e5")) == "Brought 1 Hex game up to date."
    expect(cell(page, "e5")).to_have_attribute("data-stone", "red")
    assert stored(page).keys() == before.keys()
    before = stored(page)
    assert import_file(page, backup_with("c3", "b2")) == "Added 1 Hex game."
    assert import_file(page, backup_with("c3", "b2")).startswith("Nothing was added.")
    assert stored(page).items() > before.items()


def test_a_game_exported_before_and_after_its_resignation_is_imported_as_one(page):
    play(visit(page, "size=5&opponent=friend"), "c3")
    press(page, "Settings")
    running = export(page)
    page.keyboard.press("Escape")
    press(page, "Resign")
    confirm(page, "Resign")
    play(page)
    press(page, "Settings")
    resigned = export(page)
    assert import_file(page, running) == "Nothing was added. Already here: 1 Hex game."
    page.evaluate("localStorage.clear()")
    assert import_file(page, running) == "Added 1 Hex game."
    assert import_file(page, resigned) == "Brought 1 Hex game up to date."
    assert stored(page) == json.loads(resigned)["entries"]


def test_the_released_versions_backup_opens_whole_and_looking_changes_none_of_it(page):
    backup = (RELEASED / "backup-93b4737.json").read_text(encoding="utf-8")
    entries = json.loads(backup)["entries"]
    press(visit(page), "Settings")
    assert import_file(page, backup).startswith("Added 7 Hex games")
    expect(page.locator("#red-name")).to_have_text("Expert")
    assert len(stones(page)) == 1
    page.keyboard.press("Escape")
    saved = [json.loads(text) for key, text in entries.items() if key.startswith("hex.game.")]
    for row, entry in enumerate(sorted(saved, key=lambda entry: -entry["time"])):
        moves = entry["game"]["moves"]
        press(page, "Your games")
        page.locator("#games li").nth(row).get_by_role("button").first.click()
        page.wait_for_url(f"**moves={'-'.join(moves)}")
        assert len(stones(page)) == len(moves) - moves.count("swap")
        expect(page.locator("#back")).to_be_visible(visible=bool(entry["game"]["winner"]))
    assert stored(page) == entries


def test_the_released_versions_links_open_whole(page):
    played, set_up, *_ = (RELEASED / "links-93b4737.txt").read_text(encoding="utf-8").splitlines()
    page.goto(played)
    expect(page.locator("#status")).to_have_text("You win by resignation")
    assert stones(page) == {"c1": "blue", "f6": "red"}
    page.goto(set_up)
    expect(page.locator(".cell")).to_have_count(35)
    assert stones(page) == {"a1": "red", "b2": "red", "c3": "blue", "d4": "blue"}


def test_a_setting_that_differs_is_kept_and_said_so_and_the_files_can_be_taken(page):
    page.goto("/learn")
    press(page, "Settings")
    page.get_by_label("Light").check()
    said = import_file(page, BACKUP)
    assert said.endswith("and 2 settings. Kept this browser’s own choice for 1 setting.")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    press(page, "Use the file’s settings")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert stored(page) == ENTRIES


def test_an_imported_level_is_played_and_outlives_a_reload(page):
    choice = json.dumps({"version": 1, "opponent": "computer", "level": "hard", "seconds": "1"})
    press(visit(page), "Settings")
    import_file(page, json.dumps(json.loads(BACKUP) | {"entries": {"hex.opponent-form": choice}}))
    expect(page.locator("#blue-name")).to_have_text("Hard")
    page.reload()
    expect(page.locator("#blue-name")).to_have_text("Hard")
    press(page, "New game")
    expect(page.get_by_label("Level")).to_have_value("hard")


def test_a_bad_file_is_refused_whole(page, tmp_path):
    page.goto("/learn")
    press(page, "Settings")
    for content, cause in (
        ("", "it was not made by Export"),
        ("(;SZ[5];B[c3])", "it was not made by Export"),
        ("null", "it was not made by Export"),
        (BACKUP[:-40], "it is damaged or cut short"),
        (BACKUP.replace('"version": 1', '"version": 2'), "it was made by a newer Sixsides"),
        (json.dumps(json.loads(BACKUP) | {"entries": ENTRIES | {"z": 1}}), "it is damaged"),
    ):
        said = import_file(page, content)
        assert said == f"That file cannot be imported: {cause}. Nothing has changed."
    with (large := tmp_path / "large.json").open("wb") as file:
        file.truncate(50_000_001)
    page.locator("#import-file").set_input_files(large)
    expect(page.locator("#backup-outcome")).to_contain_text("it is larger than 50 MB")
    assert stored(page) == {}


def test_storage_that_fills_during_an_import_is_reported_and_a_second_try_completes_it(page):
    page.goto("/learn")
    page.evaluate("Object.assign(localStorage, {a: 'x'.repeat(300), b: 'x'.repeat(5000)})")
    page.evaluate(FILL)
    page.evaluate("delete localStorage.a")
    press(page, "Settings")
    assert import_file(page, BACKUP).startswith(
        "Added 1 ChemHex game and 2 settings. Storage is full or blocked, "
        "and did not take 2 Hex games, 1 study, 1 molecule, 1 tick and 1 setting."
    )
    assert len(stored(page)) == 3
    page.evaluate("delete localStorage.b")
    import_file(page, BACKUP)
    assert stored(page) == ENTRIES


@pytest.mark.parametrize("name", ["play", "learn", "study", "chemhex"])
def test_work_that_cannot_be_stored_is_reported_and_can_be_exported(page, name):
    page.goto("/static/shared/logo.svg")
    page.evaluate(FILL)
    for is_blocked in (False, True):
        if is_blocked:
            page.goto("/static/shared/logo.svg")
            page.add_init_script(BLOCK)
        start = work_on(page, name)
        expect(page.locator("#notice")).to_contain_text("full or blocked. To keep your work")
        press(page, "Settings")
        expect(page.locator("#stored")).to_contain_text("keeps nothing yet. It could not save 1")
        [key] = json.loads(export(page))["entries"]
        assert key.startswith(start)
    if name == "play":  # The address still keeps the game.
        page.reload()
        assert stones(page) == {"c3": "red"}


def test_an_unsaved_game_outlives_a_reload_and_is_saved_once_there_is_room(page):
    page.goto("/static/shared/logo.svg")
    page.evaluate("localStorage['sixsides.hex.game.9'] = 'x'.repeat(500)")
    page.evaluate(FILL)
    work_on(page, "play")
    page.reload()
    expect(page.locator("#notice")).to_contain_text("full or blocked")
    press(page, "Dismiss")
    play(page, "a1")
    expect(page.locator("#notice-text")).to_be_empty()
    assert saved_games(page)[0].endswith("2 moves\nnot saved")
    press(page, "Your games")
    press(page, "Delete: Cannot be opened")
    confirm(page, "Delete")
    [text] = stored(page).values()
    assert json.loads(text)["game"]["moves"] == ["c3", "a1"]


def test_the_warning_about_storage_lasts_as_long_as_its_cause(page):
    page.goto("/static/shared/logo.svg")
    page.evaluate("localStorage.ballast = 'x'.repeat(5000)")
    page.evaluate(FILL)
    work_on(page, "play")
    saved_games(page)
    expect(page.locator("#notice")).to_contain_text("full or blocked")
    page.evaluate("delete localStorage.ballast")
    play(page, "a1")
    expect(page.locator("#notice-text")).to_be_empty()


def test_every_page_works_with_damaged_entries_and_leaves_its_games_alone(page):
    def edited(key, old, new):
        assert old in ENTRIES[key]
        return ENTRIES[key].replace(old, new)

    unprintable = '{"toString": 1}'
    games = {
        "hex.game.1": edited("hex.game.7", "1800000000000", "1e99"),
        "study.game.1": edited("study.game.7", '"move":"b2"', '"setup":null'),
        "study.game.2": "null",
        "chemhex.game.1": edited("chemhex.game.7", '"P220V0"', "[]"),
    }
    others = {
        "appearance": edited("appearance", '"dark"', unprintable),
        "hex.display-form": edited("hex.display-form", '"flat"', unprintable),
        "study.tab-form": "[",
        "chemhex.lesson": "",
        "chemhex.notebook.Water": '{"version": 1, "parts": 3}',
    }
    page.goto("/static/shared/logo.svg")
    page.evaluate(
        """entries => {
            for (const [key, text] of entries) localStorage[`sixsides.${key}`] = text;
            for (const name of ["hex", "study", "chemhex"])
                sessionStorage[`sixsides.${name}.current`] = '{"version": 1, "game": 1}';
            sessionStorage["sixsides.learn.game.puzzle-1"] = '{"version": 1, "moves": ["z9"]}';
        }""",
        [*(games | others).items()],
    )
    for name, opener in (
        ("play", "Your games"),
        ("study", "Open a game"),
        ("chemhex", "Best scores"),
    ):
        work_on(page, name)
        press(page, opener)
        expect(page.get_by_role("dialog")).to_contain_text("Cannot be opened")
    page.keyboard.press("Escape")
    press(page, "Notebook")
    expect(page.locator("#notebook")).to_contain_text("Its picture is damaged")
    page.goto("/learn/puzzles")
    expect(page.locator("#puzzle-status")).to_have_text("You are Red. Your move.")
    assert stored(page).items() > games.items()
