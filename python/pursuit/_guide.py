"""One game that is played move by move."""

from collections.abc import Sequence
from typing import Any

from . import _native
from ._answers import OUTCOMES, PLAYERS, Outcome, Player
from ._arguments import Limits
from ._nodes import Nodes


class Guide:
    """A position with its winner and a move, from `Game.guide`.

    The winner keeps the win by making the `move` of each guide that `after` returns, whatever the
    other plays. If that is Alice, the game ends within the first guide's plies or bounds.
    """

    bob: Any
    alice: Any
    """A node, or a tuple for several tokens."""
    turn: Player
    outcome: Outcome
    plies: int | None
    """The plies until the winner has forced the end, if they are known exactly."""
    is_best: bool
    """Whether the move is proved the best. If not, the winner's still wins."""
    bounds: tuple[int, int] | None
    """If the plies are not exact: the least and the most that they can be."""
    move: Any
    """Where the player to move goes, or None at the end."""

    def __init__(self, guide: _native.Guide, nodes: Nodes, limits: Limits) -> None:
        self._guide, self._nodes, self._limits = guide, nodes, limits
        bob, team, is_hers = guide.position()
        self.bob, self.alice, self.turn = nodes.all[bob], self._named(team), PLAYERS[is_hers]
        code, self.plies = guide.value()
        self.outcome = OUTCOMES[code]
        self.is_best, self.bounds = guide.quality()
        ends = guide.next_move()
        self.move = None if ends is None else self._named(ends)
        self._tokens = len(team) if is_hers else 1

    def after(self, move: Any, *, timeout: float | None = None) -> "Guide":
        """The guide after the player to move has gone there, whether advised or not."""
        ends = [move] if self._tokens == 1 else list(move)
        if len(ends) != self._tokens:
            raise ValueError(f"Alice has {self._tokens} tokens, and needs as many nodes: {move!r}")
        guide = self._guide.after([*map(self._nodes.number, ends)], self._limits.within(timeout))
        return Guide(guide, self._nodes, self._limits)

    def __repr__(self) -> str:
        return (
            f"<Guide: outcome={self.outcome!r}, plies={self.plies}, bounds={self.bounds}, "
            f"turn={self.turn!r}, move={self.move!r}>"
        )

    def _named(self, numbers: Sequence[int]) -> Any:
        return self._nodes.named(numbers) if len(numbers) > 1 else self._nodes.all[numbers[0]]
