"""A game: a starting position, moves with the swap among them, and a result."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import cycle
from typing import cast

from sixsides.hex.board import DEFAULT_SIZE, Cell, Colour
from sixsides.hex.position import IllegalMoveError, Position
from sixsides.hex.result import Reason, Result
from sixsides.words import t, tn


class Action(StrEnum):
    """A move that places no stone."""

    SWAP = "swap"
    """Blue takes over Red's first stone, mirrored onto Blue's edges. Red moves next."""


Move = Cell | Action


def parse_move(text: str) -> Move:
    """Read a cell's name, `swap` or `swap-pieces`, in either case."""
    if text.strip().lower() in ("swap", "swap-pieces"):
        return Action.SWAP
    return Cell.parse(text)


@dataclass(frozen=True)
class Game:
    """An immutable game. Begin one with `Game.new` or `Game.from_position`.

    >>> game = Game.new(2).play("b1", "a1", "a2")
    >>> print(game.winner, *game.position.winning_chain)
    red b1 a2
    """

    start: Position
    position: Position
    moves: tuple[Move, ...] = ()
    swap_rule: bool = False
    ending: Result | None = None
    """A result that the stones do not show, such as a resignation. Read `result`."""

    @classmethod
    def new(
        cls, width: int = DEFAULT_SIZE, height: int | None = None, *, swap_rule: bool = False
    ) -> Game:
        return cls.from_position(Position.empty(width, height), swap_rule=swap_rule)

    @classmethod
    def from_position(cls, start: Position, *, swap_rule: bool = False) -> Game:
        return cls(start, start, swap_rule=swap_rule)

    @classmethod
    def restored(cls, start: Position, moves: Sequence[Move], *, swap_rule: bool) -> Game:
        """From moves that are known to be legal. For speed it checks little."""
        opening = cls.from_position(start, swap_rule=swap_rule).play(*moves[:2])
        position = opening.position.filled(cast("Sequence[Cell]", moves[2:]))
        return cls(opening.start, position, tuple(moves), swap_rule)

    @property
    def to_move(self) -> Colour:
        return self.position.to_move

    @property
    def result(self) -> Result | None:
        """None while the game runs."""
        connected = self.position.winner
        return Result(connected, Reason.CONNECTION) if connected else self.ending

    @property
    def winner(self) -> Colour | None:
        return result.winner if (result := self.result) else None

    @property
    def is_over(self) -> bool:
        return self.winner is not None

    @property
    def can_swap(self) -> bool:
        """Whether the side to move may swap now."""
        return self._opens_with_swap_rule and len(self.moves) == 1 and not self.is_over

    @property
    def next_stone_can_be_swapped(self) -> bool:
        """Whether the side to move should open modestly, because the opponent may swap."""
        return self._opens_with_swap_rule and not self.moves

    @property
    def last_stone(self) -> Cell | None:
        """Where the latest move left its stone. After a swap, that is the mirrored cell."""
        match self.moves:
            case (*_, Cell() as cell):
                return cell
            case (Cell() as cell, Action.SWAP):
                return cell.mirrored()
        return None

    def turns(self) -> list[tuple[Colour, Move]]:
        """Each move, with the colour that made it."""
        first = self.start.to_move
        return list(zip(cycle((first, first.opponent)), self.moves))

    def legal_moves(self) -> list[Move]:
        if self.is_over:
            return []
        return [*self.position.empty_cells(), *([Action.SWAP] if self.can_swap else [])]

    def play(self, *moves: Move | str) -> Game:
        """The game after `moves`. Raises NotationError or IllegalMoveError at a bad one."""
        game = self
        for move in moves:
            game = game._play(parse_move(move) if isinstance(move, str) else move)
        return game

    def resign(self, colour: Colour | None = None) -> Game:
        """The game after `colour` gives up: the side to move, unless said otherwise."""
        return self.end(Result((colour or self.to_move).opponent, Reason.RESIGNATION))

    def end(self, result: Result) -> Game:
        """The game, ended off the board: on time, say."""
        self.check_running()
        if result.reason is Reason.CONNECTION:
            raise IllegalMoveError(t("{colour} has not connected", colour=result.winner))
        return replace(self, ending=result)

    def reopened(self) -> Game:
        """The game without a result that the stones do not show, to play on from."""
        return replace(self, ending=None)

    def undo(self, count: int = 1) -> Game:
        """The game without its last `count` moves. Its result is withdrawn with them."""
        if not 0 <= count <= len(self.moves):
            raise IllegalMoveError(
                tn(
                    "cannot undo {count:,} move of {played} played",
                    "cannot undo {count:,} moves of {played} played",
                    count,
                    played=len(self.moves),
                )
            )
        kept = self.moves[: len(self.moves) - count]
        return Game.from_position(self.start, swap_rule=self.swap_rule).play(*kept)

    def check_running(self) -> None:
        """Raise IllegalMoveError if the game has ended."""
        if self.is_over:
            raise IllegalMoveError(t("the game is over: {colour} has won", colour=self.winner))

    def __str__(self) -> str:
        return str(self.position)

    def __repr__(self) -> str:
        standing = self.result or f"{self.to_move} to move"
        moves = " ".join(map(str, self.moves)) or "no moves"
        return f"<Game {self.start.width}x{self.start.height}, {standing}: {moves}>"

    def _repr_svg_(self) -> str:
        return self.position._repr_svg_()

    @property
    def _opens_with_swap_rule(self) -> bool:
        return self.swap_rule and self.start == Position.empty(self.start.width, self.start.height)

    def _play(self, move: Move) -> Game:
        self.check_running()
        if isinstance(move, Cell):
            position = self.position.play(move)
        elif move is not Action.SWAP:
            raise TypeError(f"a move is a Cell, its name or the swap, not {move!r}")
        elif self.can_swap:
            position = self.position.mirrored()
        elif self.swap_rule:
            raise IllegalMoveError(t("only a game's second move can be a swap"))
        else:
            raise IllegalMoveError(t("the swap rule is off in this game"))
        return Game(self.start, position, (*self.moves, move), self.swap_rule)
