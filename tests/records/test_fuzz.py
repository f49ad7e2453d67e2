import json
import random

import pytest
from sgfmill import sgf_grammar

from recorded import outline, random_record
from sixsides.records import (
    RecordError,
    read_record,
    read_records,
    write_hexworld,
    write_json,
    write_moves,
    write_sgf,
)

SCRAPS = [*"()[];\\:,# \n\0\x1bBWa19", "SZ[", "AB[", "swap", ":s", "W[aa]", "99999999999", "\ud800"]


@pytest.fixture
def chance():
    return random.Random(7)


def test_any_tree_survives_sgf(chance):
    for _ in range(300):
        record = random_record(chance)
        assert outline(read_record(write_sgf(record)).root) == outline(record.root)


def test_sgfmill_reads_the_same_main_line(chance):
    for _ in range(300):
        text = write_sgf(random_record(chance))
        theirs = sgf_grammar.main_sequence_iter(sgf_grammar.parse_sgf_game(text.encode()))
        for node, properties in zip(read_record(text).main_line(), theirs, strict=True):
            comment = sgf_grammar.text_value(properties.get("C", [b""])[0])
            (move,) = properties.get("B") or properties.get("W") or [b"None"]
            assert (node.comment, str(node.move)) == (comment.decode(), move.decode())


def test_every_export_means_the_same_position(chance):
    for _ in range(1000):
        record = random_record(chance)
        linked = read_record(write_hexworld(record))
        listed = read_record(write_moves(record), (linked.width, linked.height))
        assert linked.position() == listed.position() == record.position()
        assert record.game().position == record.position()


def test_a_link_opens_on_the_node_that_was_shown(chance):
    for _ in range(1000):
        record = random_record(chance)
        line = record.main_line()
        shown = chance.randint(1, len(line))
        linked = read_record(write_hexworld(record, line, shown))
        assert linked.position(linked.opening_line()) == record.position(line[:shown])


@pytest.mark.parametrize("write", [write_sgf, write_hexworld, write_moves])
def test_damaged_text_gives_a_game_or_one_printable_line(write, chance):
    kinds = set()
    for _ in range(1000):
        text = write(random_record(chance))
        for _ in range(chance.randint(1, 3)):
            at = chance.randint(0, len(text))
            text = text[:at] + chance.choice(["", *SCRAPS]) + text[at + chance.randrange(3) :]
        for game in read_records(text):
            kinds.add(type(game))
            if isinstance(game, RecordError):
                assert str(game).startswith("game ")
                assert str(game).isprintable()
            else:
                assert json.loads(write_json(game))["width"] == game.position().width
                assert read_record(write_sgf(game)).position() == game.position()
    assert len(kinds) == 2


def test_random_bytes_are_refused(chance):
    for _ in range(100):
        assert isinstance(next(read_records(chance.randbytes(60))), RecordError)
