"""Requests that arrive together, through two stores on one database, as two processes would.

Whatever happens must be what a plain model gives for the same requests in some one order.
"""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import permutations
from threading import Barrier, local

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    rule,
    run_state_machine_as_test,
)

from databases import contents_of
from sixsides.hex import Game, parse_move
from sixsides.online import accounts, playing, rules
from sixsides.online.clocks import Fischer
from sixsides.online.game import Terms
from sixsides.online.refusals import ConflictError, ForbiddenError
from sixsides.store.connecting import locate
from sixsides.store.store import Store

SIZE, SECONDS, INCREMENT = 3, 100, 2
HOST, GUESTS = 0, (1, 2)
picks = st.integers(0, 8)
sides = st.integers(0, 1)


@dataclass(frozen=True)
class Model:
    """Side 0 is Red, the host."""

    guest: int | None = None
    moves: tuple = ()
    left: tuple = (SECONDS, SECONDS)
    since: float = 0
    asker: int | None = None
    takebacks: int = 0
    result: tuple | None = None

    @property
    def mover(self):
        return len(self.moves) % 2

    @property
    def deadline(self):
        return self.since + self.left[self.mover]

    def after(self, kind, person, now, ply=None, takebacks=None, move=None):
        """The next state, and whether the request is accepted."""
        if self.guest and not self.result and now >= self.deadline:
            ended = replace(self, result=(1 - self.mover, "time"), asker=None)
            return ended.after(kind, person, now, ply, takebacks, move)
        if kind == "look":
            return self, True
        if kind == "join":
            joined = self if self.guest else replace(self, guest=person, since=now)
            return joined, joined.guest == person
        side = int(person != HOST)
        if kind == "move" and ply % 2 == side and self.moves[ply : ply + 1] == (move,):
            return self, True
        if kind == "allow" and takebacks == self.takebacks - 1:
            return self, True
        if kind == "resign":
            result = self.result or (1 - side, "resignation")
            return replace(self, result=result, asker=None), result == (1 - side, "resignation")
        if self.result or (ply, takebacks) != (len(self.moves), self.takebacks):
            return self, False
        if kind == "move" and side == self.mover:
            moves = (*self.moves, move)
            result = (side, "connection") if Game.new(SIZE).play(*moves).is_over else None
            return replace(
                self._charged(now, INCREMENT), moves=moves, result=result, asker=None
            ), True
        if kind == "ask" and self.asker in (None, side) and len(self.moves) > side:
            return replace(self, asker=side), True
        if kind == "allow" and self.asker == 1 - side:
            moves = self.moves[: -1 if self.mover == side else -2]
            return replace(
                self._charged(now), moves=moves, asker=None, takebacks=takebacks + 1
            ), True
        return self, False

    def _charged(self, now, increment=0):
        left = [*self.left]
        left[self.mover] += increment - max(0, now - self.since)
        return replace(self, left=tuple(left), since=now)

    def matches(self, game, ids):
        result, asker = game.board.result, game.takeback_by
        return (
            (game.blue and game.blue.id) == (self.guest and ids[self.guest])
            and tuple(map(str, game.board.moves)) == self.moves
            and (result and (result.winner - 1, result.reason)) == self.result
            and (asker and asker - 1, game.takebacks) == (self.asker, self.takebacks)
            and bool(result or (game.clock.red, game.clock.blue) == self.left)
            and bool(result or not self.guest or game.clock.since == self.since)
        )


def perform(transaction, token, game_id, kind, ply=None, takebacks=None, move=None):
    if kind == "look":
        return playing.change(transaction, game_id)
    if kind == "join":
        return playing.join(transaction, token, game_id)
    act = {
        "move": lambda game, who, now: rules.play(game, who, ply, parse_move(move), now, takebacks),
        "resign": rules.resign,
        "ask": lambda game, who, _: rules.ask_takeback(game, who, ply, takebacks),
        "allow": lambda game, who, now: rules.answer_takeback(game, who, True, ply, takebacks, now),
    }[kind]
    return playing.act(transaction, token, game_id, act)


class Races(RuleBasedStateMachine):
    def __init__(self, stores, threads, seen):
        super().__init__()
        self.stores, self.threads, self.seen, self.time = stores, threads, seen, local()
        for store in stores:
            store.uptime.now = lambda: getattr(self.time, "now", 0)
        people = [stores[0].write(lambda it: accounts.register(it, "P")) for _ in range(3)]
        self.ids, self.tokens = [p.id for p, _ in people], [token for _, token in people]
        self.rated = Counter()
        self.open_game()

    def open_game(self):
        terms = Terms(SIZE, control=Fischer(SECONDS, INCREMENT), rated=True)
        made = self.stores[0].write(lambda it: playing.create(it, self.tokens[HOST], terms, None))
        self.game_id, self.model, self.now, self.sent = made.game.id, Model(), 0, []

    def race(self, name, *requests):
        start = Barrier(len(requests))

        def send(number):
            kind, person, self.time.now, *details = requests[number]
            start.wait()
            try:
                self.stores[number % 2].write(
                    lambda it: perform(it, self.tokens[person], self.game_id, kind, *details)
                )
            except (ConflictError, ForbiddenError):
                return False
            return True

        accepted = [*self.threads.map(send, range(len(requests)))]
        first, second = (
            store.read(lambda it: playing.look(it, self.game_id)).game for store in self.stores
        )
        assert first == second
        for order in permutations(range(len(requests))):
            model, outcomes = self.model, {}
            for number in order:
                model, outcomes[number] = model.after(*requests[number])
            if outcomes == dict(enumerate(accepted)) and model.matches(first, self.ids):
                break
        else:
            raise AssertionError(f"no order of {requests} gives {accepted} and {first}")
        if model.result and not self.model.result and len(model.moves) > 1:
            self.rated.update([HOST, model.guest])
        self.seen[name] += not self.model.result
        self.model, self.now = model, max(self.now, *(request[2] for request in requests)) + 1
        self.sent += [request for request in requests if request[0] != "join"]

    def request(self, kind, side, pick=0, now=None):
        model = self.model
        free = [str(c) for c in Game.new(SIZE).legal_moves() if str(c) not in model.moves] or ["a1"]
        seen = len(model.moves), model.takebacks
        return kind, (HOST, model.guest)[side], now or self.now, *seen, free[pick % len(free)]

    def reach(self, plies):
        """Hypothesis's own preconditions must not depend on who won a race."""
        if self.model.result:
            self.open_game()
        if not self.model.guest:
            self.race("joiners", *(("join", guest, self.now) for guest in (*GUESTS, GUESTS[0])))
        while len(self.model.moves) < plies and not self.model.result:
            self.race("alone", self.request("move", self.model.mover))

    @rule(cells=st.lists(picks, min_size=2, max_size=3))
    def tabs(self, cells):
        self.reach(0)
        self.race("tabs", *(self.request("move", self.model.mover, pick) for pick in cells))

    @rule(pick=picks)
    def sent_twice(self, pick):
        self.reach(0)
        self.race("twice", *[self.request("move", self.model.mover, pick)] * 2)

    @rule(plies=st.integers(0, 4), pick=picks, early=st.sampled_from([0.5, 0]))
    def move_against_the_flag(self, plies, pick, early):
        self.reach(plies)
        deadline, mover = self.model.deadline, self.model.mover
        flag = self.request("look", 1 - mover, now=deadline)
        self.race("flag", self.request("move", mover, pick, deadline - early), flag, flag)

    @rule(asker=sides, pick=picks)
    def move_against_a_take_back(self, asker, pick):
        self.reach(1)
        self.race("ask", self.request("ask", asker))
        allow = self.request("allow", 1 - asker)
        self.race("take-back", self.request("move", self.model.mover, pick), allow, allow)

    @rule(pick=picks)
    def both_resign_against_a_move(self, pick):
        self.reach(4)
        resignations = (self.request("resign", side) for side in (0, 1))
        self.race("resign", *resignations, self.request("move", self.model.mover, pick))

    @rule(which=st.integers(0, 50), pick=picks)
    def late_copy(self, which, pick):
        self.reach(1)
        kind, person, _, *details = self.sent[which % len(self.sent)]
        move = self.request("move", self.model.mover, pick)
        self.race("late", move, (kind, person, self.now, *details))

    @invariant()
    def each_game_is_rated_once(self):
        for person, player_id in enumerate(self.ids):
            player = self.stores[1].read(lambda it, wanted=player_id: accounts.find(it, wanted))
            assert player.rated_games == self.rated[person]


def test_races_have_one_outcome(database_url):
    url, seen = locate(database_url), Counter()
    with closing(Store(url)) as one, closing(Store(url)) as two, ThreadPoolExecutor(3) as threads:
        run_state_machine_as_test(
            lambda: Races((one, two), threads, seen),
            settings=settings(max_examples=20, stateful_step_count=20, phases=["generate"]),
        )
    assert all(seen[name] for name in ("joiners", "tabs", "twice", "flag", "take-back", "late"))


def test_games_that_end_together_are_each_rated_on_the_one_before(database_url):
    with closing(Store(locate(database_url))) as store, ThreadPoolExecutor(6) as threads:
        tokens = [store.write(lambda it: accounts.register(it, "P"))[1] for _ in range(2)]

        def play_and_resign(number):
            red, blue = tokens[number % 2], tokens[1 - number % 2]
            terms = Terms(SIZE, rated=True)
            game_id = store.write(lambda it: playing.create(it, red, terms, None)).game.id
            steps = [(blue, "join"), (red, "move", 0, 0, "a1"), (blue, "move", 1, 0, "b1")]
            for token, *step in [*steps, (tokens[0], "resign")]:
                store.write(lambda it, t=token, s=step: perform(it, t, game_id, *s))

        [*threads.map(play_and_resign, range(30))]
    stored = contents_of(database_url)
    assert len(stored["ratings"]) == 60
    for player in stored["players"]:
        gains = (g.red_gain if g.red_id == player.id else g.blue_gain for g in stored["games"])
        assert round(1000 + sum(gains) - player.rating, 6) == 0
