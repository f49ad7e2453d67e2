"""What players may do in an online game. Each function gives the game after it, or refuses.

Whatever has been done already gives back the same game, so any request can be sent again.
"""

from dataclasses import replace

from sixsides.hex import Colour, Game, Move, Reason, Result
from sixsides.online.clocks import Clock, DaysAMove
from sixsides.online.game import OnlineGame, Phrase, Player, Status, Terms
from sixsides.online.refusals import ConflictError, ForbiddenError
from sixsides.words import t

MAX_PHRASES = 12
"""For each player in one game."""

_NOT_PLAYING = {
    Status.OPEN: t("the game has no second player yet"),
    Status.FINISHED: t("the game is over"),
    Status.ABORTED: t("the game was called off"),
}


def offer(game_id: str, terms: Terms, host: Player, now: float, created_at: float) -> OnlineGame:
    red, blue = (None, host) if terms.host_colour is Colour.BLUE else (host, None)
    board = Game.from_position(terms.start, swap_rule=terms.swap_rule)
    return OnlineGame(game_id, terms, red, blue, board, Clock.start(terms.control, now), created_at)


def join(game: OnlineGame, guest: Player, now: float, lot: Colour) -> OnlineGame:
    """`lot` is the host's colour, if the terms leave that to chance."""
    is_seated = guest.id in (player.id for player in game.people)
    if game.status is Status.ABORTED:
        raise ConflictError(_NOT_PLAYING[game.status])
    if game.status is not Status.OPEN:
        if is_seated:
            return game
        raise ConflictError(t("somebody else has taken the seat"))
    if is_seated:
        raise ConflictError(t("this is your own game: send its link to your opponent"))
    host = game.red or game.blue
    red, blue = (host, guest) if (game.terms.host_colour or lot) is Colour.RED else (guest, host)
    clock = Clock.start(game.terms.control, now)
    return replace(game, red=red, blue=blue, clock=clock, status=Status.PLAYING)


def lapse(game: OnlineGame, now: float) -> OnlineGame:
    """What the time alone has done to the game. This comes before anything that a player does."""
    if game.deadline is None or now < game.deadline or game.is_computers_turn:
        return game
    if game.status is Status.OPEN:
        return replace(game, status=Status.ABORTED)
    return _end(game, Result(game.board.to_move.opponent, Reason.TIME), now)


def play(
    game: OnlineGame, colour: Colour, ply: int, move: Move, now: float, takebacks: int | None = None
) -> OnlineGame:
    """`takebacks` is how many the player knew of, so a late copy of a withdrawn move is refused."""
    if game.board.turns()[ply : ply + 1] == [(colour, move)]:
        return game
    _check_playing(game)
    if ply < len(game.board.moves):
        raise ConflictError(
            t("ply {ply} has been played already, as {move}", ply=ply, move=game.board.moves[ply])
        )
    _check_position(game, ply, takebacks)
    if colour is not game.board.to_move:
        raise ConflictError(t("it is not your turn"))
    board, clock = game.board.play(move), game.clock_at(now)
    if game.running_clock and game.terms.control:
        clock = clock.pressed(colour, game.terms.control)
    status = Status.FINISHED if board.is_over else Status.PLAYING
    return replace(
        game, board=board, clock=clock, status=status, takeback_by=None, takeback_refused=False
    )


def resign(game: OnlineGame, colour: Colour, now: float) -> OnlineGame:
    result = Result(colour.opponent, Reason.RESIGNATION)
    if game.board.result == result:
        return game
    _check_playing(game)
    return _end(game, result, now)


def abort(game: OnlineGame, now: float) -> OnlineGame:
    if game.status is Status.ABORTED:
        return game
    if game.status is Status.FINISHED:
        raise ConflictError(_NOT_PLAYING[game.status])
    if game.terms.is_paired:
        raise ForbiddenError(t("a tournament's game cannot be called off"))
    if game.have_both_moved:
        raise ConflictError(t("both players have moved, so you can only resign"))
    return replace(game, status=Status.ABORTED, clock=game.clock_at(now), takeback_by=None)


def leave(game: OnlineGame, colour: Colour, now: float) -> OnlineGame:
    if game.has_ended:
        return game
    must_count = game.have_both_moved or game.terms.is_paired
    return resign(game, colour, now) if must_count else abort(game, now)


def decide(game: OnlineGame, winner: Colour | None, now: float) -> OnlineGame:
    """An organiser ends a game that is still running."""
    if game.has_ended:
        return game
    if winner:
        return _end(game, Result(winner, Reason.FORFEIT), now)
    return replace(game, status=Status.ABORTED, clock=game.clock_at(now), takeback_by=None)


def ask_takeback(game: OnlineGame, colour: Colour, ply: int, takebacks: int | None) -> OnlineGame:
    _check_playing(game)
    _check_position(game, ply, takebacks)
    if game.takeback_by is colour:
        return game
    if game.terms.level:
        raise ForbiddenError(t("the computer takes nothing back in a game on the server"))
    if game.takeback_by:
        raise ConflictError(t("your opponent has asked first"))
    if game.takeback_refused:
        raise ConflictError(t("that has been refused already"))
    if all(mover is not colour for mover, _ in game.board.turns()):
        raise ConflictError(t("you have made no move to take back"))
    return replace(game, takeback_by=colour)


def answer_takeback(
    game: OnlineGame, colour: Colour, allows: bool, ply: int, takebacks: int | None, now: float
) -> OnlineGame:
    """Allowing it undoes the asker's last move, and any answer to that. Used time stays used."""
    if allows and takebacks == game.takebacks - 1:
        return game
    _check_playing(game)
    _check_position(game, ply, takebacks)
    if game.takeback_by is not colour.opponent:
        if game.takeback_refused and not allows:
            return game
        raise ConflictError(t("your opponent has not asked to take back"))
    if not allows:
        return replace(game, takeback_by=None, takeback_refused=True)
    board = game.board.undo(1 if game.board.to_move is colour else 2)
    control = game.terms.control
    clock = Clock.start(control, now) if isinstance(control, DaysAMove) else game.clock_at(now)
    return replace(game, board=board, clock=clock, takeback_by=None, takebacks=game.takebacks + 1)


def want_rematch(game: OnlineGame, colour: Colour, wanted: bool, new_id: str) -> OnlineGame:
    """Once both want one, it gets `new_id`. Not wanting one withdraws or declines the offer."""
    opponent = game.seat(colour.opponent)
    if not game.has_ended:
        raise ConflictError(t("the game is not over yet"))
    if game.terms.is_paired:
        raise ForbiddenError(t("the organiser starts a tournament's next round"))
    if not opponent:
        raise ConflictError(t("there is no opponent to play again"))
    if game.rematch_id:
        return game
    if wanted and (game.rematch_by is colour.opponent or opponent.is_computer):
        return replace(game, rematch_by=None, rematch_id=new_id)
    rematch_by = colour if wanted else None
    return game if rematch_by is game.rematch_by else replace(game, rematch_by=rematch_by)


def say(game: OnlineGame, colour: Colour, phrase: Phrase) -> OnlineGame:
    if game.status is Status.OPEN:
        raise ConflictError(_NOT_PLAYING[game.status])
    if game.phrases[-1:] == ((colour, phrase),):
        return game
    if sum(speaker is colour for speaker, _ in game.phrases) >= MAX_PHRASES:
        raise ConflictError(
            t("you have said {most} things, which is all for one game", most=MAX_PHRASES)
        )
    return replace(game, phrases=(*game.phrases, (colour, phrase)))


def _end(game: OnlineGame, result: Result, now: float) -> OnlineGame:
    board, clock = game.board.end(result), game.clock_at(now)
    return replace(game, board=board, clock=clock, status=Status.FINISHED, takeback_by=None)


def _check_playing(game: OnlineGame) -> None:
    if result := game.board.result:
        raise ConflictError(t("the game is over: {result}", result=result))
    if game.status is not Status.PLAYING:
        raise ConflictError(_NOT_PLAYING[game.status])


def _check_position(game: OnlineGame, ply: int, takebacks: int | None) -> None:
    if ply != len(game.board.moves):
        raise ConflictError(
            t("the game is at ply {now}, not {ply}", now=len(game.board.moves), ply=ply)
        )
    if takebacks not in (None, game.takebacks):
        raise ConflictError(t("a move has been taken back meanwhile"))
