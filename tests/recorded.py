"""Records for tests: described in a line, or generated."""

from importlib.metadata import version

from sixsides.hex import Colour, Position
from sixsides.records import Node, Record, RecordError, Special, read_record, read_records

SGF_HEAD = f"(;FF[4]GM[11]CA[UTF-8]AP[Sixsides:{version('sixsides')}]"
"""How every game that Sixsides writes begins."""


def moves_of(source, size=11):
    """Each game's main line as words, or in a bad one's place its error."""
    return [
        str(game)
        if isinstance(game, RecordError)
        else " ".join(str(node.move) for node in game.main_line() if node.move)
        for game in read_records(source, size)
    ]


def stones(source, size=11):
    """Red's cells, Blue's cells and the side to move, as in `a1 b2 / c3 / blue`."""
    position = read_record(source, size).position()
    red, blue = (" ".join(sorted(map(str, position.cells_of(colour)))) for colour in Colour)
    return f"{red} / {blue} / {position.to_move}".strip()


def fault(source, size=11):
    (error,) = read_records(source, size)
    assert isinstance(error, RecordError)
    return str(error)


def outline(node):
    """A tree as plain values, for comparing."""
    details = node.colour, node.move, node.setup, node.turn, node.comment, node.properties
    return (*details, [outline(child) for child in node.children])


def random_record(chance):
    """Any legal tree: either colour at any time, every kind of move, setup and awkward text."""

    def text():
        return "".join(
            chance.choices([*"[]\\():; \nxé棋", "(;FF[4", "B[a1"], k=chance.randint(1, 6))
        )

    record = Record(chance.randint(1, 5), chance.randint(1, 5))
    lines = [[record.root]]
    for _ in range(chance.randrange(16)):
        line = chance.choice([lines[-1]] * 5 + lines)
        position: Position = record.position(line)
        colour = chance.choice([position.to_move] * 5 + list(Colour))
        node = Node()
        if chance.random() < 0.12:
            node.setup = {chance.choice(position.cells): chance.choice([None, *Colour])}
            node.turn = chance.choice([None, *Colour])
        elif chance.random() < 0.3 or not position.empty_cells():
            node.colour, node.move = colour, chance.choice(list(Special))
        else:
            node.colour, node.move = colour, chance.choice(position.empty_cells())
        if chance.random() < 0.3:
            node.comment, node.properties = text(), {"XY": [text(), text()]}
        line[-1].children.append(node)
        lines.append([*line, node])
    return record
