import webbrowser
from threading import Thread
from typing import Annotated

import typer

from sixsides.thinking.engines import ENGINES, EVERYTHING

DEFAULT_PORT = 6466
"""Fixed, because a browser keeps saved games by port."""


def command(
    host: Annotated[
        str, typer.Option(help="The address to listen on. 0.0.0.0 lets other devices join.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = DEFAULT_PORT,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open one.")] = False,
) -> None:
    """Open the game in your browser."""
    from sixsides.web.listening import is_shared, listen, page_address

    listener = listen(host, port)
    if listener is None:
        print(f"Sixsides is already running at {page_address(host, port)}")
        if is_shared(host):
            print("If that one was started without --host, stop it first, so that others can join.")
        if not no_browser:
            webbrowser.open(page_address(host, port))
        return

    ENGINES.compile_ahead(*EVERYTHING)
    # The port already accepts connections, so the browser can start while the server loads.
    port = listener.getsockname()[1]
    print(f"Sixsides is at {page_address(host, port)} (Ctrl-C stops it)", flush=True)
    if is_shared(host):
        print(invitation(host, port), flush=True)
    if not no_browser:
        Thread(target=webbrowser.open, args=[page_address(host, port)], daemon=True).start()
    from sixsides.web.server import serve

    serve(listener, host)


def invitation(host: str, port: int) -> str:
    from sixsides.web.listening import network_addresses, page_address

    addresses = [page_address(address, port) for address in network_addresses(host)]
    if not addresses:
        return "This machine is on no network, so no other device can join yet."
    return "On phones and computers in the same network, open " + "\n  or ".join(addresses)
