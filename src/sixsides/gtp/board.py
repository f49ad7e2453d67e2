"""The client's board, and the commands that change it. A refused one leaves it as it was."""

from dataclasses import replace

from sixsides.drawing.text import draw_text
from sixsides.errors import SixsidesError
from sixsides.gtp.words import parse_colour, parse_switch, whole_number
from sixsides.hex import Action, Cell, Colour, Game, NotationError, Reason, Result, parse_move
from sixsides.records import read_record
from sixsides.records.loading import read_file
from sixsides.records.nodes import MAX_NODES, TOO_MANY_NODES
from sixsides.records.results import write_header


class Board:
    def __init__(self) -> None:
        self.allow_swap = False
        # Clients set up positions by playing either colour at any time, even past the end of the
        # game. One Game cannot hold that, so each command adds a state that `undo` can drop.
        self._states = [Game.new()]

    @property
    def game(self) -> Game:
        return replace(self._states[-1], swap_rule=self.allow_swap)

    def game_for(self, colour: str) -> Game:
        """The game that an engine should think about, with `colour` to move."""
        return _with_turn(self.game.reopened(), parse_colour(colour))

    def game_to_play(self, colour: str) -> Game:
        """As `game_for`, but with no swap that would reshape the client's rectangle."""
        game = self.game_for(colour)
        is_square = game.position.width == game.position.height
        return replace(game, swap_rule=False) if game.can_swap and not is_square else game

    def set_size(self, width: str, height: str | None = None) -> None:
        if height is None and ":" in width:  # KataGo's way to give both.
            width, _, height = width.partition(":")
        self._states = [Game.new(whole_number(width), whole_number(height or width))]

    def clear(self) -> None:
        del self._states[1:]

    def play(self, colour: str, move: str) -> None:
        _check_length(len(self._states) + 1)
        self._states.append(_played(self.game, parse_colour(colour), move))

    def play_game(self, *moves: str) -> None:
        _check_length(1 + len(moves))
        states = [replace(self._states[0], swap_rule=self.allow_swap)]
        for move in moves:
            states.append(_played(states[-1], states[-1].to_move, move))
        self._states = states

    def set_position(self, *words: str) -> None:
        if len(words) % 2:
            raise NotationError("set_position takes pairs of a colour and a cell")
        position = self._states[0].position
        for colour, cell in zip(words[::2], words[1::2], strict=True):
            position = position.with_turn(parse_colour(colour)).play(Cell.parse(cell))
        self._states[1:] = [Game.from_position(position.with_turn(Colour.RED))]

    def load(self, name: str, *more: str) -> None:
        """As in Benzene, a number after the file's name says how many moves to play."""
        words = [name, *more]
        limit = whole_number(words.pop()) if more and more[-1].isdecimal() else MAX_NODES
        record = read_record(read_file(" ".join(words).strip('"')))
        line = record.line_to_move(limit)
        states = [Game.new(record.width, record.height)]
        for node, position in zip(line, record.positions(line), strict=True):
            last = states[-1]
            if isinstance(node.move, Cell) and node.colour and not node.setup:
                states.append(_played(last, node.colour, str(node.move)))
            elif node.move or position != last.position:
                states.append(Game.from_position(position))
        states[-1] = _ended(states[-1], record.result(line))
        self._states = states

    def undo(self) -> None:
        if len(self._states) == 1:
            raise SixsidesError("cannot undo: no move has been played")
        self._states.pop()

    def show(self) -> str:
        return "\n" + draw_text(self.game.position, [self.game.last_stone])

    def legal_moves(self, colour: str = "black") -> str:
        parse_colour(colour)
        return " ".join(map(str, self.game.position.empty_cells()))

    def final_score(self) -> str:
        if self.game.result is None:
            raise SixsidesError("cannot score: the game is not over")
        return write_header(self.game.result)

    def parameters(self, name: str | None = None, value: str | None = None) -> str | None:
        if name is None:
            return f"\n[bool] allow_swap {self.allow_swap:d}"
        self.allow_swap = parse_switch("param_game", "allow_swap", name, value)
        return None


def _check_length(states: int) -> None:
    if states > MAX_NODES:
        raise SixsidesError(TOO_MANY_NODES)


def _played(game: Game, colour: Colour, text: str) -> Game:
    game = game.reopened()
    match text.lower():
        case "resign":
            return _ended(game, Result(colour.opponent, Reason.RESIGNATION))
        case "forfeit":
            return _ended(game, Result(colour.opponent, Reason.FORFEIT))
        case "pass":
            return Game.from_position(game.position.with_turn(colour.opponent))
        case "swap" | "swap-sides":  # The people change seats, and the board stays as it is.
            game.play(Action.SWAP)
            return Game.from_position(game.position)
    game, move = _with_turn(game, colour), parse_move(text)
    if game.is_over and isinstance(move, Cell):
        return Game.from_position(game.position.play(move))
    return game.play(move)


def _ended(game: Game, result: Result | None) -> Game:
    return game.end(result) if result and not game.is_over else game


def _with_turn(game: Game, colour: Colour) -> Game:
    return game if game.to_move is colour else Game.from_position(game.position.with_turn(colour))
