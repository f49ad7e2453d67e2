"""Who plays whom, and who leads. These are plain functions of the rounds so far."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from enum import StrEnum
from itertools import combinations
from random import Random
from typing import NamedTuple


class System(StrEnum):
    SWISS = "swiss"
    ROUND_ROBIN = "round-robin"


class Outcome(StrEnum):
    RED = "red"
    BLUE = "blue"
    NEITHER = "neither"
    """As when both are away."""


class Pairing(NamedTuple):
    red: str
    blue: str | None
    """None for a bye."""
    outcome: Outcome | None = None

    @property
    def winner(self) -> str | None:
        return {Outcome.RED: self.red, Outcome.BLUE: self.blue}.get(self.outcome or Outcome.NEITHER)


class Place(NamedTuple):
    rank: int
    player: str
    points: int
    tie_breaks: tuple[int, int]
    """In a Swiss, the points of all opponents and then of the beaten ones. In a round robin, wins
    over those on the same points, and then the points of the beaten."""


# What a Swiss avoids. Each outweighs all of the lesser ones in a round together.
_REPEAT, _SECOND_BYE, _COLOUR_CLASH, _POINT_APART, _SAME_WISH = 10**24, 10**20, 10**16, 10**8, 10**4


class _History:
    def __init__(self, earlier: Sequence[Pairing]) -> None:
        self.points = Counter(pairing.winner for pairing in earlier)
        self.byes = Counter(red for red, blue, _ in earlier if blue is None)
        self.meetings: Counter[frozenset[str]] = Counter()
        self._colours: defaultdict[str, list[int]] = defaultdict(list)
        for red, blue, _ in earlier:
            if blue:
                self.meetings[frozenset((red, blue))] += 1
                self._colours[red].append(1)
                self._colours[blue].append(-1)

    def claim_to_red(self, player: str) -> int:
        """Below zero it is a claim to Blue. From 4 on, anything else would be unfair."""
        colours = self._colours[player]
        if abs(lead := sum(colours)) > 1:
            return -3 * lead
        if colours[-2:] in ([1, 1], [-1, -1]):
            return -4 * colours[-1]
        return -2 * lead if lead else -sum(colours[-1:])


def pair_swiss(present: Sequence[str], earlier: Sequence[Pairing], chance: Random) -> list[Pairing]:
    """The leaders' boards come first. A bye is worth a point."""
    history, players = _History(earlier), chance.sample(present, len(present))
    points, claims = history.points, {player: history.claim_to_red(player) for player in players}

    def cost(one: str, other: str | None) -> int:
        if other is None:
            is_new = claims[one] == 0  # A latecomer came to play.
            return _SECOND_BYE * history.byes[one] + _POINT_APART * (points[one] + 1 + is_new) ** 2
        clash = min(abs(claims[one]), abs(claims[other])) if claims[one] * claims[other] > 0 else 0
        return (
            _REPEAT * history.meetings[frozenset((one, other))]
            + _POINT_APART * (points[one] - points[other]) ** 2
            + (_COLOUR_CLASH if clash >= 4 else _SAME_WISH * clash)
        )

    pairings = [
        Pairing(one, None, Outcome.RED)
        if other is None
        else Pairing(*sorted((one, other), key=lambda player: -claims[player]))  # type: ignore[arg-type]
        for one, other in _cheapest_pairs(players, cost, with_bye=len(players) % 2 == 1)
    ]
    return sorted(pairings, key=lambda it: (not it.blue, -points[it.red] - points[it.blue]))


def pair_round_robin(
    entrants: Sequence[str], present: Sequence[str], earlier: Sequence[Pairing]
) -> list[Pairing]:
    """With everyone there, this is the circle method. Games that were missed are made up first.

    It gives nothing once all who are present have met. A bye is worth no point.
    """
    seats, met = {player: seat for seat, player in enumerate(entrants)}, _History(earlier).meetings
    rounds = len(entrants) - 1 + len(entrants) % 2

    def due_in(one: str, other: str | None) -> int | None:
        if other is None or met[frozenset((one, other))]:
            return None
        low, high = sorted((seats[one], seats[other]))
        return (2 * low if high == rounds else low + high) % rounds

    pairings = []
    for one, other in _cheapest_pairs(present, due_in, with_bye=False):
        first, second = sorted((one, other or one), key=seats.__getitem__)
        is_odd = (seats[first] + seats[second]) % 2
        pairings.append(Pairing(first, second) if is_odd else Pairing(second, first))
    paired = {player for red, blue, _ in pairings for player in (red, blue)}
    byes = [Pairing(player, None, Outcome.NEITHER) for player in present if player not in paired]
    return sorted(pairings, key=lambda it: seats[it.red]) + byes if pairings else []


def standings(system: System, players: Sequence[str], pairings: Sequence[Pairing]) -> list[Place]:
    """Those who are level on everything share a rank."""
    points = Counter(pairing.winner for pairing in pairings)
    met: defaultdict[str, list[str]] = defaultdict(list)
    beaten: defaultdict[str | None, list[str]] = defaultdict(list)
    for pairing in pairings:
        if pairing.blue and pairing.outcome:
            met[pairing.red].append(pairing.blue)
            met[pairing.blue].append(pairing.red)
            beaten[pairing.winner].append(
                pairing.blue if pairing.winner == pairing.red else pairing.red
            )

    def merit(player: str) -> tuple[int, tuple[int, int]]:
        if system is System.SWISS:
            first = sum(points[opponent] for opponent in met[player])
        else:
            first = sum(points[opponent] == points[player] for opponent in beaten[player])
        return points[player], (first, sum(points[opponent] for opponent in beaten[player]))

    merits = {player: merit(player) for player in players}
    places: list[Place] = []
    for rank, player in enumerate(sorted(players, key=merits.__getitem__, reverse=True), start=1):
        is_level = places and merits[places[-1].player] == merits[player]
        places.append(Place(places[-1].rank if is_level else rank, player, *merits[player]))
    return places


def _cheapest_pairs(
    players: Sequence[str], cost: Callable[[str, str | None], int | None], with_bye: bool
) -> list[tuple[str, str | None]]:
    """As many pairs as there can be, at the least cost. A cost of None forbids a pair."""
    import rustworkx

    nodes: list[str | None] = [*players, None] if with_bye else [*players]
    costs = [
        (one, other, found)
        for one, other in combinations(range(len(nodes)), 2)
        if (found := cost(players[one], nodes[other])) is not None
    ]
    dearest = max((found for *_, found in costs), default=0)
    graph: rustworkx.PyGraph[Hashable, int] = rustworkx.PyGraph()
    graph.add_nodes_from(nodes)
    graph.add_edges_from([(one, other, 1 + dearest - found) for one, other, found in costs])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [(players[one], nodes[other]) for one, other in sorted(map(sorted, matching))]
