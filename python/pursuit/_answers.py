"""What a `Game` answers with."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Limits
from ._nodes import Nodes

Player: TypeAlias = Literal["bob", "alice"]
Outcome: TypeAlias = Literal["bob", "alice", "draw"]

# In the order of the compiled half's codes.
PLAYERS: tuple[Player, ...] = ("bob", "alice")
OUTCOMES: tuple[Outcome, ...] = ("bob", "alice", "draw")


class Value(NamedTuple):
    """Who wins, and the plies until the winner has forced the end, if that is how it is won."""

    outcome: Outcome
    plies: int | None


class Slice(NamedTuple):
    """The value of each start of one player, in the order of the nodes. No length is -1."""

    outcomes: NDArray[np.str_]
    plies: NDArray[np.int64]


class Counts(NamedTuple):
    """The states that Bob loses, those in which he is caught already included, and the draws."""

    lost_bob_to_move: int
    lost_alice_to_move: int
    draws_bob_to_move: int
    draws_alice_to_move: int
    method: str


class Sample(NamedTuple):
    """Who wins some random starts, and a 95% interval for Bob's share of all starts."""

    bob_wins: int
    alice_wins: int
    draws: int
    open: int
    """Those that would take too large a table, or that came after the timeout."""
    interval: tuple[float, float]


class Move(NamedTuple):
    """The move of one token. A ply of Alice's has one for each of hers."""

    ply: int
    player: Player
    source: Any
    target: Any


@dataclass(frozen=True)
class Play:
    """One game, to its end or to the first repetition."""

    outcome: Outcome
    ending: str
    """One of caught, bob_stuck, alice_stuck, exit, repeats and unfinished."""
    length: int
    """The plies up to the ending."""
    plies: int | None
    """The same, if Bob is caught or stuck and the moves are the best."""
    repeats_after: int | None
    """The plies before the last position first came."""
    is_best: bool
    """Whether the moves are proved the best, as those of `Game.line` always are."""
    bounds: tuple[int, int] | None
    """If not, and the winner forces an end: the least and the most plies of best play."""
    _play: _native.Play = field(repr=False, compare=False)
    _nodes: Nodes = field(repr=False, compare=False)

    @property
    def escape_plies(self) -> int | None:
        """The length, if Bob gets to an exit or Alice is stuck, and the moves are the best."""
        return self.length if self.is_best and self.ending in ("exit", "alice_stuck") else None

    def moves(self) -> Iterator[Move]:
        """The moves, worked out as they are asked for: there may be hundreds of millions."""
        done, nodes = 0, self._nodes.all
        while True:
            # Each call plays from the start again, so each takes as many as all before it.
            take = min(max(done, 1 << 10), 1 << 22)
            rows = self._play.moves(done, take, Limits()).reshape(-1, 4)
            for row in rows:
                ply, player, source, target = row.tolist()
                yield Move(ply, PLAYERS[player], nodes[source], nodes[target])
            if len(rows) < take:
                return
            done += take
