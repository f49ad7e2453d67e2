import re

import pytest

from sixsides.web.http.assets import ASSETS


@pytest.mark.parametrize("path", ["/", "/learn/rules", "/study", "/chemhex", "/collection"])
def test_a_page_is_always_fresh_and_its_files_are_kept_for_good(client, path):
    page = client.get(path)
    assert (page.headers["Cache-Control"], page.headers["Content-Encoding"]) == ("no-cache", "gzip")
    addresses = re.findall(r'"(/static/[^"]+)"', page.text)
    assert len(addresses) > 4
    for address in addresses:
        assert "immutable" in client.get(address).headers["Cache-Control"]


def test_an_upgrade_moves_every_file_to_a_new_address(client, monkeypatch, tmp_path):
    monkeypatch.setattr(ASSETS, "directory", tmp_path)
    monkeypatch.setattr(ASSETS, "all_directories", [tmp_path])
    script, addresses = tmp_path / "main.js", []
    for text in ["older", "new"]:
        script.write_text(text)
        addresses.append(ASSETS.address() + script.name)
    stale, current = map(client.get, addresses)
    assert (stale.text, stale.headers["Cache-Control"]) == ("new", "no-cache")
    assert "immutable" in current.headers["Cache-Control"]
    assert current.headers["Content-Type"].startswith("text/javascript")


@pytest.mark.parametrize("path", ["", "shared", "%2e%2e/app.py", "x/%2e%2e/%2e%2e/app.py", "%00"])
def test_nothing_else_is_served(client, path):
    assert client.get(f"/static/{path}").status_code == 404


def test_an_unknown_address_gives_a_browser_a_page_and_a_program_json(client):
    page, other = (client.get("/nope", headers={"Accept": kind}) for kind in ("text/html", "*/*"))
    assert page.status_code == other.status_code == 404
    assert 'href="/learn"' in page.text
    assert other.json() == {"detail": "there is nothing at this address"}
