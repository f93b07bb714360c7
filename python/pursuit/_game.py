"""A graph under some rules, and every question about it."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import chain
from typing import Any, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._answers import OUTCOMES, PLAYERS, Counts, Outcome, Play, Player, Sample, Slice, Value
from ._arguments import U64, Limits, place, whole
from ._graph import Graph, as_graph
from ._guide import Guide
from ._selections import selected

_Many: TypeAlias = list[Any] | NDArray[Any]

# The engine goes one call deeper for each token.
_MOST_TOKENS = 100
_NAMES = np.array(OUTCOMES)


class Game:
    """Bob and Alice move in turn along one edge. He loses if they meet, and a stuck player loses.

    `graph` is a `Graph` or any source of one. The game keeps what it works out, and any threads
    may ask it. The default rules are the contest's, with a map's own tokens and exits.

    Args:
        tokens: How many Alice has. With several, `alice` is a sequence of that many nodes.
        exits: Bob wins on reaching one, unless she is there. They are a list of nodes, or a
            Boolean mask in the order of `nodes`.
        holes: No move of hers may end on one. They are given as the exits are.
        may_pass: Who may stay: "bob", "alice", or True for both.
        first: Who moves first. A question's `turn` takes its place.
        endless: What endless play counts as.
        timeout: The seconds for each call that gives none of its own.
        memory_limit: The bytes for the graph and all tables. The default is what is available.
        threads: The default is all cores.

    Raises:
        KeyError: A node is not in the graph.
        MemoryError, TimeoutError: A limit is reached. The game stays ready for the next question.
    """

    graph: Graph

    def __init__(
        self,
        graph: object,
        *,
        tokens: int | None = None,
        exits: Iterable[Hashable] = (),
        holes: Iterable[Hashable] = (),
        may_pass: Player | bool = False,
        first: Player = "bob",
        endless: Outcome = "bob",
        timeout: float | None = None,
        memory_limit: float | None = None,
        threads: int | None = None,
    ) -> None:
        self._limits = Limits.of(timeout, memory_limit, threads)
        self.graph = as_graph(graph, self._limits)
        self._nodes, self._first = self.graph._nodes, first
        tokens = self.graph._tokens if tokens is None else tokens
        self._tokens = whole("tokens", tokens, 1, _MOST_TOKENS)
        passing = place("may_pass", may_pass, (False, "bob", "alice", True))
        all_exits = [self._nodes.numbers(self.graph.exits), selected("exits", exits, self._nodes)]
        stated = {
            "tokens": self._tokens,
            "exits": np.sort(np.concatenate(all_exits)).tolist(),
            "holes": np.sort(selected("holes", holes, self._nodes)).tolist(),
            "may_pass": (passing in (1, 3), passing in (2, 3)),
            "alice_first": place("first", first, PLAYERS) == 1,
            "endless": place("endless", endless, OUTCOMES),
        }
        self._game = _native.Game(self.graph._built, stated, self._limits)

    @property
    def nodes(self) -> Sequence[Any]:
        """All nodes, in the order that every array over them has."""
        return self._nodes.all

    def __repr__(self) -> str:
        tokens = f", {self._tokens} tokens" if self._tokens > 1 else ""
        return f"<Game: {self.graph._size()}{tokens}>"

    @overload
    def outcome(
        self, bob: _Many, alice: _Many, *, turn: Player | None = ..., timeout: float | None = ...
    ) -> NDArray[np.str_]: ...
    @overload
    def outcome(
        self, bob: Hashable, alice: Any, *, turn: Player | None = ..., timeout: float | None = ...
    ) -> Outcome: ...
    def outcome(
        self, bob: Any, alice: Any, *, turn: Player | None = None, timeout: float | None = None
    ) -> Outcome | NDArray[np.str_]:
        """Who wins a position. Lists or arrays of equal length give an array, one for each pair."""
        is_one = isinstance(bob, Hashable)
        if is_one:
            bob, alice = [bob], [alice]
        elif not isinstance(alice, Iterable) or isinstance(alice, str) or len(bob) != len(alice):  # type: ignore[arg-type]
            raise ValueError("many starts are two lists or arrays of the same length")
        elif alice in self._nodes:
            raise ValueError(
                f"Bob has many starts, and {alice!r} is one node; give Alice a list of as many"
            )
        if (
            self._tokens > 1
            and isinstance(alice, np.ndarray)
            and alice.shape[1:] == (self._tokens,)
        ):
            alice = alice.ravel()
        elif self._tokens > 1:
            alice = chain.from_iterable(map(self._team, alice))
        bobs, teams = self._nodes.numbers(bob), self._nodes.numbers(alice)
        limits = self._limits.within(timeout)
        codes = self._game.outcome(bobs, teams, self._tokens, self._is_hers(turn), limits)
        return OUTCOMES[codes[0]] if is_one else _NAMES[codes]

    def value(
        self, bob: Hashable, alice: Any, *, turn: Player | None = None, timeout: float | None = None
    ) -> Value:
        """Who wins a position, and in how many plies."""
        code, plies = self._game.value(self._start(bob, alice, turn), self._limits.within(timeout))
        return Value(OUTCOMES[code], plies)

    def best_move(
        self, bob: Hashable, alice: Any, *, turn: Player | None = None, timeout: float | None = None
    ) -> Any:
        """Where the player to move goes: a node, a tuple for several tokens, or None at the end.

        A player takes the fastest forced win, or else endless play, or else the slowest loss.
        """
        ends = self._game.best_move(self._start(bob, alice, turn), self._limits.within(timeout))
        if ends is None:
            return None
        return self._nodes.named(ends) if len(ends) > 1 else self.nodes[ends[0]]

    def line(
        self, bob: Hashable, alice: Any, *, turn: Player | None = None, timeout: float | None = None
    ) -> Play:
        """Plays from a position with the best moves of both."""
        play = self._game.line(self._start(bob, alice, turn), self._limits.within(timeout))
        return self._play(play)

    def winning_line(
        self, bob: Hashable, alice: Any, *, turn: Player | None = None, timeout: float | None = None
    ) -> Play:
        """As `line` if that is quick. Otherwise the winner's moves win, and the play has bounds."""
        start = self._start(bob, alice, turn)
        return self._play(self._game.winning_line(start, self._limits.within(timeout)))

    def guide(
        self, bob: Hashable, alice: Any, *, turn: Player | None = None, timeout: float | None = None
    ) -> Guide:
        """The winner and a move, from which to play on. It costs as much as a `winning_line`."""
        guide = self._game.guide(self._start(bob, alice, turn), self._limits.within(timeout))
        return Guide(guide, self._nodes, self._limits)

    def deepest_start(self, *, timeout: float | None = None) -> tuple[Any, ...] | None:
        """Bob's node and Alice's in the longest game that she wins, unless she wins none."""
        start = self._game.deepest_start(self._limits.within(timeout))
        return None if start is None else self._nodes.named(start)

    def outcomes(
        self, player: Player, start: Any, *, timeout: float | None = None
    ) -> NDArray[np.str_]:
        """With `player` on `start`: who wins each start of the other, in the order of `nodes`."""
        return _NAMES[self._game.outcomes(*self._side(player, start), self._limits.within(timeout))]

    def slice(self, player: Player, start: Any, *, timeout: float | None = None) -> Slice:
        """As `outcomes`, with the lengths too. Those need the whole table."""
        codes, plies = self._game.slice(*self._side(player, start), self._limits.within(timeout))
        return Slice(_NAMES[codes], plies)

    def counts(self, *, timeout: float | None = None) -> Counts:
        """How many states Bob loses. With one token there are n² for each turn."""
        return Counts(*self._game.counts(self._limits.within(timeout)))

    def sample(self, starts: float, *, seed: int = 0, timeout: float | None = None) -> Sample:
        """Who wins this many random starts on different nodes. A timeout leaves the rest open."""
        starts, seed = whole("starts", starts, 1, U64), whole("seed", seed, 0, U64)
        counts, (low, high) = self._game.sample(starts, seed, self._limits.within(timeout))
        bob_wins, alice_wins, draws, left_open = counts
        return Sample(bob_wins, alice_wins, draws, left_open, (low, high))

    def _play(self, play: _native.Play) -> Play:
        summary = play.summary()
        return Play(OUTCOMES[summary[0]], *summary[1:], *play.quality(), play, self._nodes)

    def _team(self, alice: Any) -> Iterable[Hashable]:
        if self._tokens == 1:
            return [alice]
        if isinstance(alice, str) or not hasattr(alice, "__len__") or len(alice) != self._tokens:
            raise ValueError(f"Alice has {self._tokens} tokens, and needs as many nodes: {alice!r}")
        return list(alice)

    def _is_hers(self, turn: Player | None) -> bool:
        return place("turn", self._first if turn is None else turn, PLAYERS) == 1

    def _start(self, bob: Hashable, alice: Any, turn: Player | None) -> tuple[int, list[int], bool]:
        return self._nodes.number(bob), self._side("alice", alice)[1], self._is_hers(turn)

    def _side(self, player: Player, start: Any) -> tuple[bool, list[int]]:
        is_alice = place("player", player, PLAYERS) == 1
        if not is_alice and self._tokens > 1:
            raise ValueError("with several tokens, only Alice's start can be the given one")
        return is_alice, [*map(self._nodes.number, self._team(start) if is_alice else [start])]
