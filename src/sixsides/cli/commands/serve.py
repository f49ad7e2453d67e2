import webbrowser
from threading import Thread
from typing import TYPE_CHECKING, Annotated

import typer

from sixsides.cli.options import DatabaseUrl
from sixsides.errors import SixsidesError
from sixsides.thinking.engines import ENGINES, EVERYTHING

if TYPE_CHECKING:
    from sixsides.web.online.database import Database

DEFAULT_PORT = 6466
"""Fixed, because a browser keeps saved games by port."""


def command(
    host: Annotated[
        str | None,
        typer.Option(help="The address to listen on: 127.0.0.1, or 0.0.0.0 to let others join."),
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = DEFAULT_PORT,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open one.")] = False,
    for_class: Annotated[
        bool, typer.Option("--class", help="Let other devices join, and open the club page.")
    ] = False,
    database: DatabaseUrl = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Where a proxy serves this to the world.")
    ] = None,
    collection_quota: Annotated[
        int | None,
        typer.Option(
            min=0, metavar="MB", help="For each player of a shared server: 50 by default."
        ),
    ] = None,
) -> None:
    """Open the game in your browser."""
    from sixsides.web.http.visitors import Site, origin_of
    from sixsides.web.listening import is_shared, listen, page_address

    if host is None:
        host = "0.0.0.0" if for_class else "127.0.0.1"
    page = "club" if for_class else ""
    site = Site(host, origin_of(public_url) if public_url is not None else None)
    if collection_quota is not None:
        site = site._replace(collection_bytes=collection_quota * 2**20)
    listener = listen(host, port)
    if listener is None and (database or public_url):
        raise SixsidesError(f"another Sixsides has port {port}: stop it, or choose with --port")
    if listener is None:
        print(f"Sixsides is already running at {page_address(host, port)}")
        if is_shared(host):
            print("If that one was started without --host, stop it first, so that others can join.")
        if not no_browser:
            webbrowser.open(page_address(host, port) + page)
        return

    # One that was asked for is opened first, so that a fault in it stops the command.
    chosen = _database_at(database) if database or public_url else None
    if chosen:
        chosen.open()
    ENGINES.compile_ahead(*EVERYTHING)
    # The port already accepts connections, so the browser can start while the server loads.
    port = listener.getsockname()[1]
    print(f"Sixsides is at {page_address(host, port)} (Ctrl-C stops it)", flush=True)
    if site.public_origin:
        print(f"Its pages work only through the proxy, at {site.public_origin}/", flush=True)
    elif is_shared(host):
        print(invitation(host, port), flush=True)
    if not (no_browser or site.public_origin):
        Thread(target=webbrowser.open, args=[page_address(host, port) + page], daemon=True).start()
    from sixsides.web.server import serve

    serve(listener, site, chosen or _database_at(None))


def _database_at(url: str | None) -> "Database":
    from sixsides.store.connecting import locate
    from sixsides.web.online.database import Database

    return Database(locate(url))


def invitation(host: str, port: int) -> str:
    from sixsides.web.listening import network_addresses, page_address

    addresses = [page_address(address, port) for address in network_addresses(host)]
    if not addresses:
        return "This machine is on no network, so no other device can join yet."
    return "On phones and computers in the same network, open " + "\n  or ".join(addresses)
