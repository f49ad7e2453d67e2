import doctest
import re
import shlex
import sys
from importlib import import_module
from pathlib import Path

import pytest

from processes import sixsides

DOCS = Path(__file__).parents[1] / "docs"
TUTORIAL = DOCS / "tutorial.md"
PAGES = sorted(set(DOCS.glob("*.md")) - {TUTORIAL})
SOURCE = Path(__file__).parents[1] / "src"
MODULES = [
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(SOURCE.rglob("*.py"))
    if ">>> " in path.read_text("utf-8")
]


@pytest.mark.parametrize(
    "page", [p for p in PAGES if ">>>" in p.read_text("utf-8")], ids=lambda p: p.name
)
def test_the_examples_in_the_docs_run(page):
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0


def words_in(report):
    """Figures vary with the processor's rounding, and with them the order of a ranking."""
    return set(re.findall(r"[^\W\d]{2,}", report))


def test_the_tutorial_runs_from_top_to_bottom(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("SIXSIDES_DATA", str(tmp_path / "data"))
    names, parser = {}, doctest.DocTestParser()
    blocks = re.findall(r"^```\w*\n(.*?)^```$", TUTORIAL.read_text("utf-8"), re.M | re.S)
    assert blocks
    for block in blocks:
        first, _, rest = block.partition("\n")
        if first.startswith("$ sixsides "):
            done = sixsides(*shlex.split(first)[2:])
            assert done.returncode == 0, done.stderr
            assert words_in(done.stdout) == words_in(rest)
        elif file := re.fullmatch(r"# (\w+\.py)", first):
            Path(file[1]).write_text(block, "utf-8")
        else:
            session = parser.get_doctest(block, names, TUTORIAL.name, None, 0)
            failed, attempted = doctest.DocTestRunner().run(session, clear_globs=False)
            assert failed == 0 < attempted
            names = session.globs
    del sys.modules["agent"]


@pytest.mark.parametrize("module", MODULES)
def test_the_examples_in_docstrings_run(module):
    failed, attempted = doctest.testmod(import_module(module))
    assert failed == 0 < attempted
