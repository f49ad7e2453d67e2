"""The `sixsides` command: gathers the subcommands, and reports bad input in one line."""

import pkgutil
import signal
import sys
from importlib import import_module

import typer

from sixsides.cli import commands
from sixsides.errors import SixsidesError

_HELP_OPTIONS = ["-h", "--help"]


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Play, learn and analyse Hex. With no command, opens the game in your browser.",
        add_completion=False,
        context_settings={"help_option_names": _HELP_OPTIONS},
        pretty_exceptions_enable=False,
    )
    for module in pkgutil.iter_modules(commands.__path__):
        command = import_module(f"{commands.__name__}.{module.name}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=module.name)
        else:
            app.command(module.name)(command)
    app.callback()(lambda: None)  # Without one, Typer would fold a lone command into the app.
    return app


def main() -> None:
    arguments = sys.argv[1:]
    if arguments == ["--version"]:
        from importlib.metadata import version

        print(f"sixsides {version('sixsides')}")
        return
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in _HELP_OPTIONS):
        arguments.insert(0, "serve")
    # Being killed, or losing the terminal, unwinds as Ctrl-C does, and so ends child processes too.
    for name in {"SIGTERM", "SIGHUP"} & signal.Signals.__members__.keys():
        if signal.getsignal(signal.Signals[name]) is signal.SIG_DFL:
            signal.signal(signal.Signals[name], signal.default_int_handler)
    try:
        status = build_app()(arguments, prog_name="sixsides", standalone_mode=False)
    except typer.TyperException as error:
        sys.exit(f"sixsides: {error.format_message()}")
    except (SixsidesError, OSError) as error:
        sys.exit(f"sixsides: {error}")
    sys.exit(status)
