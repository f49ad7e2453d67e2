"""The docs' Caddyfiles, in a real Caddy on loopback, with a certificate of its own making."""

import json
import os
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx2
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from databases import free_port
from online.people import Person, begin, eventually
from processes import Server

HOSTING = (Path(__file__).parents[2] / "docs/hosting.md").read_text(encoding="utf-8")
ONE_PROCESS, TWO_PROCESSES = re.findall(r"```caddyfile\n(.*?)```", HOSTING, re.DOTALL)
KEEP_TO_ITSELF = """{
	admin off
	local_certs
	skip_install_trust
	auto_https disable_redirects
	default_bind 127.0.0.1
}
"""
FEW_PLAYERS = """
from sixsides.web.online import allowances
allowances.A_DAY["players"] = 2
"""

pytestmark = pytest.mark.skipif(not shutil.which("caddy"), reason="the proxy's tests need Caddy")


@contextmanager
def site(caddyfile, folder, database, **options):
    """Its address, its servers, and the TLS settings that trust it."""
    port = free_port()
    address, root = f"https://localhost:{port}", folder / "caddy/pki/authorities/local/root.crt"
    with ExitStack() as stack:
        servers = {
            upstream: stack.enter_context(
                Server("--public-url", address, "--database", database, **options)
            )
            for upstream in re.findall(r"127.0.0.1:\d+", caddyfile)
        }
        caddyfile = re.sub(
            r"127.0.0.1:\d+", lambda it: f"127.0.0.1:{servers[it[0]].port}", caddyfile
        )
        (folder / "Caddyfile").write_text(
            KEEP_TO_ITSELF + caddyfile.replace("hex.example.org", address)
        )
        homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
        caddy = subprocess.Popen(
            ["caddy", "run"],
            cwd=folder,
            env={"PATH": os.environ["PATH"], **homes},
            stderr=subprocess.DEVNULL,
        )
        stack.callback(caddy.wait)
        stack.callback(caddy.kill)
        eventually(lambda: [*folder.glob("caddy/certificates/*/localhost/*.json")])
        tls = ssl.create_default_context(cafile=root)
        eventually(lambda: answers(port, tls))
        yield address, [*servers.values()], tls


def answers(port, tls):
    try:
        with socket.create_connection(("127.0.0.1", port)) as plain:
            tls.wrap_socket(plain, server_hostname="localhost").close()
    except OSError:
        return False
    return True


def visitor(address, tls, source="127.0.0.1", **headers):
    transport = httpx2.HTTPTransport(verify=tls, local_address=source)
    return httpx2.Client(
        base_url=address, transport=transport, timeout=120, headers=headers, trust_env=False
    )


def test_a_game_is_played_through_tls_and_each_visitor_is_counted_apart(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(FEW_PLAYERS)
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    with (
        site(ONE_PROCESS, tmp_path, f"{tmp_path}/hex.db", env=env) as (address, _, tls),
        visitor(address, tls, Origin=address) as client,
    ):
        assert "Sixsides" in client.get("/").text
        cookie = client.post("/api/online/players", json={"name": "Ann"}).headers.get_list(
            "set-cookie"
        )[0]
        assert cookie.startswith("__Host-")
        assert {"Secure", "HttpOnly"} <= set(cookie.split("; "))
        ann, bo = Person(client, token=re.search("=(.*?);", cookie)[1]), Person(client, "Bo")
        path = begin(ann, bo)
        assert ann.get(f"{path}/link")["link"] == f"{address}/#v=1&game={path.split('/')[-1]}"

        news = f"{address.replace('https', 'wss')}/api/online/news"
        as_ann = {"additional_headers": {"Cookie": cookie.split(";")[0]}, "ssl": tls, "proxy": None}
        with connect(news, origin=address, **as_ann) as heard:
            heard.recv(60)
            ann.post(f"{path}/moves", ply=0, move="c3")
            assert eventually(lambda: json.loads(heard.recv(60)).get("game"))["moves"] == ["c3"]
        for origin in ("https://other.example", address.replace("https", "http")):
            with pytest.raises(InvalidStatus, match="403"):
                connect(news, origin=origin, **as_ann)
            assert client.get("/api/online/me", headers={"Origin": origin}).status_code == 403

        with visitor(address, tls, **{"X-Forwarded-For": "127.0.0.9"}) as disguised:
            assert Person(disguised).refusal("/players", name="Cy")[0] == 429
        with visitor(address, tls, source="127.0.0.2") as neighbour:
            assert Person(neighbour, "Cy").id


def test_the_site_goes_on_when_one_of_its_processes_is_killed(tmp_path, postgres):
    with (
        site(TWO_PROCESSES, tmp_path, postgres.new_database()) as (address, servers, tls),
        visitor(address, tls) as client,
    ):
        ann, bo = Person(client, "Ann"), Person(client, "Bo")
        path = begin(ann, bo, "c3 b2")
        servers[0].stop()
        eventually(lambda: ann.send("POST", f"{path}/moves", {"ply": 2, "move": "a1"}).is_success)
        eventually(lambda: bo.send("POST", f"{path}/moves", {"ply": 3, "move": "a2"}).is_success)
        assert ann.get(path)["moves"] == ["c3", "b2", "a1", "a2"]
