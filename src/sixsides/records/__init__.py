"""Games to and from text, a module for each format.

>>> record = read_record("https://hexworld.org/board/#5,a3:sc3")
>>> print(write_moves(record))
a3 swap-pieces c3
>>> record.main_line()[-1].comment = "the centre"
>>> print(write_sgf(record), end="")  # doctest: +ELLIPSIS
(;FF[4]GM[11]CA[UTF-8]AP[Sixsides:...]SZ[5];B[a3];W[swap-pieces];B[c3]C[the centre])
>>> print(record.position().to_move, *record.game().moves)
blue a3 swap c3
"""

from sixsides.records.links import write_hexworld
from sixsides.records.moves import write_moves
from sixsides.records.names import parse_size
from sixsides.records.nodes import MAX_NESTING, MAX_NODES, Line, Node, RecordError, Special
from sixsides.records.reading import read_record, read_records
from sixsides.records.sgf_writer import write_sgf
from sixsides.records.summary import write_json
from sixsides.records.tree import Record

__all__ = [
    "MAX_NESTING",
    "MAX_NODES",
    "Line",
    "Node",
    "Record",
    "RecordError",
    "Special",
    "parse_size",
    "read_record",
    "read_records",
    "write_hexworld",
    "write_json",
    "write_moves",
    "write_sgf",
]
