import json
from collections import Counter
from datetime import date, timedelta
from hashlib import sha256

import pytest

from processes import in_process
from sixsides.engine.distances import stones_needed
from sixsides.errors import SixsidesError
from sixsides.hex import Colour
from sixsides.lessons.generator import difficulty, generate
from sixsides.lessons.puzzles import SHIPPED_PUZZLES, daily_number, load_puzzles, write_puzzles
from sixsides.solver import Solver

PUZZLES = load_puzzles()


def check_proofs(puzzles):
    solver = Solver(memory=2**23)
    for puzzle in puzzles:
        winners = solver.solve_moves(puzzle.position)
        assert [cell for cell in winners if winners[cell] is Colour.RED] == [*puzzle.winning]


@pytest.mark.parametrize("size", range(5, 10))
def test_the_solver_finds_exactly_the_winning_moves(size):
    puzzles = [puzzle for puzzle in PUZZLES if puzzle.position.width == size]
    assert len(puzzles) >= 30
    check_proofs(puzzles)


def test_they_are_real_puzzles_in_rising_order_and_none_comes_twice():
    assert len(PUZZLES) >= 200
    assert sorted(PUZZLES, key=difficulty) == [*PUZZLES]
    for puzzle in PUZZLES:
        assert 1 <= len(puzzle.winning) <= 2
        assert puzzle.missed >= 0.25
        assert min(stones_needed(puzzle.position, colour) for colour in Colour) >= 3
    forms = Counter(frozenset({p.position, p.position.half_turned()}) for p in PUZZLES)
    assert max(forms.values()) == 1


def test_numbers_in_links_and_progress_keep_their_puzzles():
    stones = b"".join(puzzle.position.stones for puzzle in PUZZLES[:210])
    assert sha256(stones).hexdigest()[:16] == "d5c4f3a2547d8350"
    assert write_puzzles(PUZZLES, seed=1).splitlines() == SHIPPED_PUZZLES.read_bytes().splitlines()


def test_another_format_is_refused(tmp_path):
    (tmp_path / "new.jsonl").write_text('{"format": 2}\n')
    with pytest.raises(SixsidesError, match="format 1"):
        load_puzzles(tmp_path / "new.jsonl")


def test_each_puzzle_has_its_day():
    days = [date(2027, 1, 1) + timedelta(passed) for passed in range(len(PUZZLES))]
    assert sorted(map(daily_number, days)) == [*range(1, len(PUZZLES) + 1)]
    assert daily_number(days[0]) == 46


def test_the_command_replays_a_seed_and_writes_over_nothing(tmp_path):
    path = tmp_path / "puzzles.jsonl"
    assert in_process("puzzles", path, "--count", 2, "--seed", 3).returncode == 0
    written = path.read_bytes()
    assert json.loads(written.splitlines()[0]) == {"format": 1, "seed": 3}
    assert set(load_puzzles(path)) == set(generate(2, seed=3))
    check_proofs(load_puzzles(path))
    assert "already exists" in in_process("puzzles", path).stderr
    assert path.read_bytes() == written
