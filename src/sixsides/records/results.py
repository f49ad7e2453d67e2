"""A result as records write it: in SGF's RE, or as the loser's last move."""

from sixsides.hex import Colour, Reason, Result
from sixsides.records.nodes import LETTERS, SURRENDERS, Node, Special

REASONS = {"r": Reason.RESIGNATION, "t": Reason.TIME, "f": Reason.FORFEIT}
"""By their first letters, since `B+R` and `B+Resign` are both in use."""

_WORDS = {Reason.RESIGNATION: "Resign", Reason.TIME: "Time", Reason.FORFEIT: "Forfeit"}
_WINNERS = {letter.lower(): colour for colour, letter in LETTERS.items()}


def parse_header(text: str) -> Result | None:
    """`Void`, `?` and a draw are no result."""
    letter, _, reason = text.lower().partition("+")
    winner = _WINNERS.get(letter.strip())
    return Result(winner, REASONS.get(reason.strip()[:1], Reason.RECORDED)) if winner else None


def write_header(result: Result) -> str:
    return f"{LETTERS[result.winner]}+{_WORDS.get(result.reason, '')}"


def surrender_in(node: Node) -> Result | None:
    if not node.colour or node.move not in SURRENDERS:
        return None
    reason = Reason.RESIGNATION if node.move is Special.RESIGN else Reason.FORFEIT
    return Result(node.colour.opponent, reason)


def as_surrender(result: Result) -> tuple[Colour, Special]:
    """The nearest that a last move can come to a result that is not on the board."""
    return result.loser, Special.RESIGN if result.reason is Reason.RESIGNATION else Special.FORFEIT
