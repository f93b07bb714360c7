"""The user's nodes, and the numbers by which the compiled half knows them."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

BOOLEANS = frozenset({bool, np.bool_})


class Nodes:
    """Nodes of any kind. Each node's number is its place in `all`."""

    def __init__(self, nodes: Sequence[Any]) -> None:
        self._nodes = nodes

    @property
    def all(self) -> Sequence[Any]:
        return self._nodes

    def __len__(self) -> int:
        return len(self.all)

    def __contains__(self, node: object) -> bool:
        try:
            self.number(node)
        except (KeyError, TypeError):
            return False
        return True

    def number(self, node: Any) -> int:
        """Raises KeyError for a node that the graph lacks."""
        if type(node) in BOOLEANS:
            self._require_boolean_nodes()
        return self._find(node)

    def numbers(self, nodes: Iterable[Any]) -> NDArray[np.uint32]:
        """As `number` for each, but without a Python loop over an array of integers."""
        if hasattr(nodes, "__array__"):
            array = np.asarray(nodes)
            if array.ndim != 1 or np.ma.is_masked(nodes):
                raise ValueError("an array of nodes has one dimension, and no masked entries")
            if array.dtype.kind in "iu" and array.size:
                return self._find_integers(array)
        listed = list(nodes)
        if not BOOLEANS.isdisjoint(map(type, listed)):
            self._require_boolean_nodes()
        return np.fromiter(map(self._find, listed), np.uint32)

    def own_numbers(self, nodes: Iterable[Hashable]) -> NDArray[np.uint32]:
        """As `numbers`, for nodes that come from the graph's own source and need no checks."""
        return np.fromiter(map(self._numbers.__getitem__, nodes), np.uint32)

    def named(self, numbers: Iterable[int]) -> tuple[Any, ...]:
        return tuple(map(self.all.__getitem__, numbers))

    @cached_property
    def has_booleans(self) -> bool:
        """Whether True or False is a node."""
        return not BOOLEANS.isdisjoint(map(type, self.all))

    def _require_boolean_nodes(self) -> None:
        # True and False equal 1 and 0, so a plain lookup would take a mask for those two nodes.
        if not self.has_booleans:
            raise TypeError(
                "True and False are not nodes of this graph; "
                "for the nodes that a mask marks, pass list(itertools.compress(game.nodes, mask))"
            )

    @cached_property
    def _numbers(self) -> dict[Hashable, int]:
        return dict(zip(self.all, range(len(self)), strict=True))

    def _find(self, node: Any) -> int:
        return self._numbers[node]

    def _find_integers(self, nodes: NDArray[Any]) -> NDArray[np.uint32]:
        return self.own_numbers(nodes.tolist())


class ConsecutiveNodes(Nodes):
    """The integers from `start` and below `stop`, which are found by subtraction."""

    has_booleans = False

    def __init__(self, start: int, stop: int) -> None:
        super().__init__(range(start, stop))
        self._start, self._stop = start, stop

    def _find(self, node: Any) -> int:
        return _integer_within(node, self._start, self._stop) - self._start

    def _find_integers(self, nodes: NDArray[Any]) -> NDArray[np.uint32]:
        self._find(nodes.min().item())
        self._find(nodes.max().item())
        return (nodes.astype(np.int64) - self._start).astype(np.uint32)


class SortedNodes(Nodes):
    """Ascending integers with gaps, at least one, which are found by binary search."""

    has_booleans = False

    def __init__(self, integers: NDArray[np.int64]) -> None:
        self._integers = integers
        self._start, self._stop = int(integers[0]), int(integers[-1]) + 1

    @cached_property
    def all(self) -> Sequence[Any]:
        # Many questions name no node in their answer, and so never pay for this tuple.
        return tuple(self._integers.tolist())

    def __len__(self) -> int:
        return len(self._integers)

    def _find(self, node: Any) -> int:
        integer = _integer_within(node, self._start, self._stop)
        place = int(self._integers.searchsorted(integer))
        if self._integers[place] != integer:
            raise KeyError(node)
        return place

    def _find_integers(self, nodes: NDArray[Any]) -> NDArray[np.uint32]:
        self._find(nodes.min().item())
        self._find(nodes.max().item())
        wanted = nodes.astype(np.int64)
        places = self._integers.searchsorted(wanted)
        absent = wanted[self._integers[places] != wanted]
        if absent.size:
            raise KeyError(absent[0].item())
        return places.astype(np.uint32)


def _integer_within(node: Any, start: int, stop: int) -> int:
    """`node` as an int. Raises KeyError unless it equals one from `start` and below `stop`."""
    is_number = isinstance(node, int | float | np.integer | np.floating)
    if is_number and start <= node < stop and node == int(node):
        return int(node)
    raise KeyError(node)
