"""Sixsides' solver beside another: `python -m solver.race COMMAND [SET]`, from tests/.

COMMAND starts a GTP engine that knows `dfpn-solve-state`. SET is `held back`, `tuning`, or `first`
for the 49 first moves of 7x7. The two take each position in turn, from an empty table.
"""

import shlex
import sys

import numpy as np

from processes import SIXSIDES
from sixsides.arena.remote import launch
from sixsides.hex import Game
from solver.peers import game_of, positions, solve

PATIENCE_SECONDS = 300


def main(command, chosen="held back"):
    first_moves = [Game.new(7).play(cell) for cell in Game.new(7).position.cells]
    games = first_moves if chosen == "first" else [*map(game_of, positions(chosen))]
    own_command, times = shlex.join([*SIXSIDES, "gtp"]), []
    with launch(own_command, PATIENCE_SECONDS) as own, launch(command, PATIENCE_SECONDS) as peer:
        for game in {game.start.width: game for game in games}.values():  # To load, and to compile.
            for engine in (own, peer):
                solve(engine, game)
        for game in games:
            (winner, seconds), (peers_winner, peers_seconds) = solve(own, game), solve(peer, game)
            assert winner is peers_winner, game.moves
            times.append((game.start.width, seconds, peers_seconds))
    sizes, ours, theirs = np.array(times).T
    print("Board, positions, Sixsides, the peer, in total, on the median, longest, slowest")
    for name, rows in [
        *((f"{size:.0f}", sizes == size) for size in np.unique(sizes)),
        ("All", sizes > 0),
    ]:
        own, peer = ours[rows], theirs[rows]
        totals = f"{own.sum():.1f} s, {peer.sum():.1f} s, {peer.sum() / own.sum():.1f}"
        extremes = f"{own.max():.2f} s, {(peer / own).min():.2f}"
        print(f"{name}, {len(own)}, {totals}, {np.median(peer / own):.1f}, {extremes}")
    for place in np.flatnonzero(ours > theirs):
        print(f"Slower: {ours[place]:.2f} s against {theirs[place]:.2f} s, on {games[place]!r}")


if __name__ == "__main__":
    main(*sys.argv[1:])
