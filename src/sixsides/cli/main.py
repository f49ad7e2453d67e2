"""The `sixsides` command: gathers the subcommands, and reports bad input in one line.

It imports little at the top, so that Ctrl-C is handled from the first moments.
"""

import gc
import os
import sys
from importlib import import_module
from typing import TYPE_CHECKING

from sixsides.cli import commands
from sixsides.cli.ending import run_to_the_end
from sixsides.errors import SixsidesError

if TYPE_CHECKING:
    import typer

_HELP_OPTIONS = ["-h", "--help"]


def main() -> None:
    _hasten_the_start()
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if (stream := getattr(sys, name)) is None:  # The caller closed it.
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
        else:  # A player's name may not fit the locale.
            stream.reconfigure(errors="replace")
    run_to_the_end(lambda: run(sys.argv[1:]))


def run(arguments: list[str]) -> int:
    """Carry out a command line, and give its exit status."""
    import typer

    try:
        status = _dispatch(arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # The reader, such as `head`, has all that it wants.
        return 1
    except SystemExit as leaving:  # Typer's way to say the same.
        return int(leaving.code or 0)
    except typer.TyperException as error:
        cause = error.format_message()
    except SixsidesError as error:
        cause = str(error)
    except OSError as error:
        cause = str(error).removeprefix(f"[Errno {error.errno}] ")
    except MemoryError:
        cause = "there is not enough memory"
    else:
        return status or 0
    if cause:  # A group that is given no command has printed its help instead.
        print(f"sixsides: {cause}", file=sys.stderr)
    return 1


def build_app(wanted: str = "") -> "typer.Typer":
    """All the commands or, which is quicker, only the one that is `wanted`."""
    import pkgutil

    import typer

    app = typer.Typer(
        help="Play, learn and analyse Hex. With no command, opens the game in your browser.",
        add_completion=False,
        context_settings={"help_option_names": _HELP_OPTIONS},
        pretty_exceptions_enable=False,
    )
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    for name in [wanted] if wanted in names else names:
        command = import_module(f"{commands.__name__}.{name}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    app.callback()(lambda: None)  # Without one, Typer would fold a lone command into the app.
    return app


def _hasten_the_start() -> None:
    gc.set_threshold(100_000)  # By default, looking for garbage is a fifth of an engine's start.
    # Where SciPy is installed, Numba spends 0.12 s on loading this, and no kernel uses it.
    sys.modules.setdefault("scipy.linalg.cython_blas", None)  # type: ignore[arg-type]


def _dispatch(arguments: list[str]) -> int | None:
    if arguments == ["--version"]:
        from importlib.metadata import version

        print(f"sixsides {version('sixsides')}")
        return 0
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in _HELP_OPTIONS):
        arguments = ["serve", *arguments]
    app = build_app(arguments[0])
    status: int | None = app(arguments, prog_name="sixsides", standalone_mode=False)
    return status
