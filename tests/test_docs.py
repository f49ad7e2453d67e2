import doctest
from pathlib import Path

import pytest

import sixsides.hex.game

PAGES = sorted((Path(__file__).parents[1] / "docs").glob("*.md"))


@pytest.mark.parametrize(
    "page", [p for p in PAGES if ">>>" in p.read_text("utf-8")], ids=lambda p: p.name
)
def test_the_examples_in_the_docs_run(page):
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0


def test_the_examples_in_docstrings_run():
    assert doctest.testmod(sixsides.hex.game) == (0, 2)
