#!/usr/bin/env python3
"""Set Sixsides up in .venv, then start it or check it.

python3 run.py [ARGUMENTS]   runs `sixsides ARGUMENTS`; with none, the game opens
python3 run.py check         runs every check; with --no-skips, a skipped one fails
"""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
MYPY = [str(SCRIPTS / "mypy"), "--strict"]
SYSTEMS = ("linux", "darwin", "win32")
PIP_INSTALL = [str(PYTHON), "-m", "pip", "install", "--quiet", "--editable"]
API_SCHEMA = ROOT / "build/api.json"
PRINT_OPENAPI = """
import json
from sixsides.web.app import create_app
from sixsides.web.http.pool import EnginePool
print(json.dumps(create_app(EnginePool()).openapi()))
"""


def run_if_changed(name: str, source: Path, folder: Path, commands: list[list[str]]) -> None:
    """Run set-up commands that fill `folder`, unless they last succeeded on this same `source`."""
    stamp = folder / f".{name}-installed"
    digest = hashlib.sha256(source.read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == digest:
        return
    print(f"Installing {name}. This takes a minute, once.", file=sys.stderr, flush=True)
    for command in commands:
        if subprocess.run(
            command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr
        ).returncode:
            sys.exit(f"Set-up failed at: {' '.join(command)}")
    stamp.write_text(digest)


def install() -> None:
    create = [sys.executable, "-m", "venv", str(VENV)]
    run_if_changed("sixsides", ROOT / "pyproject.toml", VENV, [create, [*PIP_INSTALL, "."]])


def write_api_types(npm: str) -> bool:
    """Turn the server's schema into the types that the pages' scripts import from "#api"."""
    printed = subprocess.run([PYTHON, "-c", PRINT_OPENAPI], cwd=ROOT, stdout=subprocess.PIPE)
    if printed.returncode:
        return False
    api = json.loads(printed.stdout, object_hook=for_generator)
    for name, model in api["components"]["schemas"].items():
        model["title"] = name
    routes = {
        f"{method.upper()} {path}".removeprefix("POST "): route_of(operation)
        for path, operations in api["paths"].items()
        for method, operation in operations.items()
        if "422" in operation["responses"]
    }
    schema = object_of(routes) | {"title": "Routes", "components": api["components"]}
    API_SCHEMA.parent.mkdir(exist_ok=True)
    API_SCHEMA.write_text(json.dumps(schema))
    # openapi-typescript would need no help, but it calls a compiler API that TypeScript 7 lacks.
    generate = [npm, "exec", "--no", "--", "json2ts", API_SCHEMA, API_SCHEMA.with_suffix(".d.ts")]
    return not subprocess.run([*generate, "--no-additionalProperties"], cwd=ROOT).returncode


def route_of(operation: dict) -> dict:
    """What a route takes and gives. A stream's reports come without the Problem that may end it."""
    [reply], [refusal] = (operation["responses"][c]["content"].values() for c in ("200", "422"))
    schema = reply.get("schema", {})
    report = schema.get("anyOf", [schema])[0]
    content = operation.get("requestBody", {}).get("content", {})
    body = content.get("application/json", {"schema": {}})["schema"]
    return object_of({"body": body, "reply": report, "refusal": refusal["schema"]})


def for_generator(part: dict) -> dict:
    """Respell one part of the schema for json-schema-to-typescript, which reads an older draft."""
    if isinstance(part.get("title"), str):  # Or each field would get a named type of its own.
        del part["title"]
    if "prefixItems" in part:
        part["items"] = part.pop("prefixItems")
    else:  # Or a list with a least length would become a tuple.
        part.pop("minItems", None)
    if keys := part.get("propertyNames", {}).get("enum"):  # A table by colour has both colours.
        return object_of(dict.fromkeys(keys, part["additionalProperties"]))
    return part


def object_of(fields: dict) -> dict:
    return {"type": "object", "properties": fields, "required": [*fields]}


def check(allow_skips: bool) -> int:
    # The tests start many processes, and each would compile every module that it imports.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    install()
    compiling = subprocess.Popen([PYTHON, ROOT / "tests/compile_kernels.py"])  # On the other core.
    # Most of these packages' files are never imported, so they are not compiled in advance.
    fill = [*PIP_INSTALL, ".[dev]", "--no-compile"]
    run_if_changed("checks", ROOT / "pyproject.toml", VENV, [fill])
    checks = {
        "ruff": [str(SCRIPTS / "ruff"), "check"],
        "ruff format": [str(SCRIPTS / "ruff"), "format", "--check"],
        **{f"mypy for {system}": [*MYPY, "--platform", system] for system in SYSTEMS},
        "import-linter": [str(SCRIPTS / "lint-imports"), "--no-logo"],
    }
    failed = []
    if npm := shutil.which("npm"):
        fill = [npm, "install", "--silent", "--no-audit", "--no-fund"]
        run_if_changed("script-checks", ROOT / "package.json", ROOT / "node_modules", [fill])
        failed += [] if write_api_types(npm) else ["generating the API's types"]
        checks["tsc"] = [npm, "exec", "--no", "--", "tsc"]
        checks["Biome"] = [npm, "exec", "--no", "--", "biome", "check", "--error-on-warnings"]
    else:
        print("SKIPPED: tsc and Biome need Node.js, and there is no npm on PATH.")
        failed += [] if allow_skips else ["tsc", "Biome"]
    checks["pytest"] = [str(PYTHON), "-m", "pytest", "-q", "-n", "auto", "--maxprocesses=4"]
    checks["pytest"] += [] if allow_skips else ["--no-skips"]

    for name, command in checks.items():
        print(f"== {name}", flush=True)
        started = time.monotonic()
        if name == "pytest" and compiling.wait():
            failed.append("compiling the kernels")
        if subprocess.run(command, cwd=ROOT).returncode:
            failed.append(name)
        print(f"   {time.monotonic() - started:.0f} s", flush=True)
    print(f"FAILED: {', '.join(failed)}" if failed else "All checks passed.")
    return 1 if failed else 0


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Sixsides needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    arguments = sys.argv[1:]
    if arguments[:1] == ["check"]:
        return check(allow_skips="--no-skips" not in arguments)
    install()
    command = [str(PYTHON), "-m", "sixsides", *arguments]
    if os.name == "posix":
        os.execv(PYTHON, command)
    return subprocess.run(command).returncode


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
