"""Games to collect, and the explorer's counts by a plain replay of each."""

from collections import Counter, defaultdict
from dataclasses import replace

from sixsides.collection.explorer import explore
from sixsides.collection.search import Search
from sixsides.collection.visits import Place
from sixsides.hex import Action, Cell, Colour
from sixsides.records import Special, read_record, read_records
from sixsides.records.nodes import SWAPS

NAMES = ["Ann", "Bo", "Cy", "Di"]


def add(collection, text, size=5, **options):
    problems = []
    *_, tally = collection.add(read_records(text, size), problems.append, **options)
    return tally.added, tally.duplicates, [*map(str, problems)]


def place_of(moves, size=5):
    record = read_record(moves, size)
    return Place.at(record, record.main_line())


def explored(collection, place, **search):
    """How many games, and for each move its games, wins and losses."""
    found = collection.read(lambda shelf: explore(shelf, Search(**search), place))
    return found.games, {str(move.move): tuple(move.score) for move in found.moves}


def random_sgf(rng, number, width, height, length, names=NAMES, oddities=0.0, narrowness=0):
    """With `narrowness`, games favour the same few moves at first, as people's do."""
    cells = [Cell(column, row) for row in range(height) for column in range(width)]
    rng.shuffle(cells)
    if narrowness:
        cells.sort(key=lambda cell: rng.random() + (hash(cell) % 97) * narrowness / 97)
    first, second = rng.sample(names, 2)
    day = f"{rng.randint(2015, 2025)}-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}"
    result = rng.choice(["RE[B+R]", "RE[W+R]", "RE[W+T]", ""])
    text = f"(;AP[Sixsides]SZ[{width}:{height}]GN[{number}]PB[{first}]PW[{second}]DT[{day}]{result}"
    if rng.random() < oddities:
        text += f"AB[{cells.pop()}]"
    turn, is_mirrored = 0, False
    for made, cell in enumerate(cells[:length]):
        if made == 1 and "AB" not in text and "pass" not in text and rng.random() < 0.4:
            is_mirrored = rng.random() < 0.7
            text += ";W[swap-pieces]" if is_mirrored else ";W[swap-sides]"
            turn += is_mirrored
        if rng.random() < oddities / 3:
            text, turn = f"{text};{'BW'[turn % 2]}[pass]", turn + 1
        text += f";{'BW'[turn % 2]}[{cell.mirrored() if is_mirrored else cell}]"
        turn += 1
    return text + ")\n"


def replayed(records, place, player="", colour=None):
    """What `explored` should give."""
    wanted, games, counts = place.position, 0, defaultdict(Counter)
    stones = sum(map(bool, wanted.stones))
    for record in records:
        line, result, has_reached = record.main_line(), record.result(), False
        winner = record.players()[result.winner] if result else None
        for depth, position in enumerate(record.positions(line), start=1):
            if (down := len(position.stones) - position.stones.count(0)) != stones:
                if down > stones:
                    break
                continue
            move = line[depth].move if depth < len(line) else None
            images = [image for seen, image in _views(position) if seen == wanted]
            if not images or move is Special.PASS or (move in SWAPS and not place.may_swap):
                continue
            people = record.players(line[:depth])
            mover, waiter = people[position.to_move], people[position.to_move.opponent]
            holders = {wanted.to_move: [mover], wanted.to_move.opponent: [waiter]}
            if player and player not in holders.get(colour, [mover, waiter]):
                continue
            has_reached = True
            if move:
                is_swap = move in SWAPS
                name = Action.SWAP if is_swap else min((i(move) for i in images), key=wanted.index)
                counts[str(name)].update(games=1, wins=winner == mover, losses=winner == waiter)
        games += has_reached
    return games, {m: (c["games"], c["wins"], c["losses"]) for m, c in counts.items()}


def _views(position):
    for seen, image in ((position, lambda cell: cell), (position.mirrored(), Cell.mirrored)):
        yield seen, image

        def turned(cell, seen=seen, image=image):
            return Cell(seen.width - 1 - image(cell).column, seen.height - 1 - image(cell).row)

        yield replace(seen, stones=seen.stones[::-1]), turned


SEATS = [("", None), ("Ann", None), ("Ann", Colour.RED), ("Bo", Colour.BLUE)]
