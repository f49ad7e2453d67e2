import os
import webbrowser
from threading import Thread
from typing import Annotated

import typer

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
    from sixsides.web.listening import listen, page_address

    listener = listen(host, port)
    if listener is None:
        print(f"Sixsides is already running at {page_address(host, port)}")
        if not no_browser:
            webbrowser.open(page_address(host, port))
        return

    # The port already accepts connections, so the browser can start while the server loads.
    address = page_address(host, listener.getsockname()[1])
    print(f"Sixsides is at {address} (Ctrl-C stops it)", flush=True)
    if not no_browser:
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
    from sixsides.web.server import serve

    serve(listener, host)
    os._exit(0)  # The server holds nothing to save, so do not wait for a kernel that is compiling.
