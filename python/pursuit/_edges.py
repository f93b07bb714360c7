"""Edges as the compiled half takes them, and the numbering of the nodes of an edge list."""

import sys
from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._nodes import ConsecutiveNodes, Nodes, SortedNodes

# Up to this many possible nodes for each edge, a lookup table finds those that occur. It is
# several times faster than sorting the ends, and takes five bytes for each possible node.
_TABLE_ENTRIES_PER_EDGE = 32


class Edges(NamedTuple):
    nodes: Nodes
    sources: NDArray[np.uint32]
    targets: NDArray[np.uint32]
    is_listed: bool = False
    """Whether the source says nothing of directions."""


def narrowed(array: NDArray[Any]) -> NDArray[Any]:
    """`array` with a numeric dtype if it holds objects that are all numbers, and else as it is."""
    if array.dtype != object:
        return array
    kinds = set(map(type, array.flat))
    if not all(kind in (bool, int, float, complex) or _is_numpy_number(kind) for kind in kinds):
        return array
    are_integers = all(issubclass(kind, int | np.integer) for kind in kinds) and kinds != {bool}
    try:
        return array.astype(np.int64 if are_integers else np.result_type(*kinds))
    except OverflowError:
        return array


def _is_numpy_number(kind: type) -> bool:
    return issubclass(kind, np.generic) and np.dtype(kind).kind in "biufc"


def of_ends(sources: NDArray[Any], targets: NDArray[Any], vertices: int | None) -> Edges:
    """An edge list from its two columns. Its nodes are those that occur, or below `vertices`."""
    columns = [narrowed(sources), narrowed(targets)]
    if any(column.dtype.kind in "bc" for column in columns):
        raise ValueError("the ends of an edge are names or whole numbers, not Boolean or complex")
    if len(sources) == 0:
        empty = np.empty(0, np.uint32)
        return Edges(ConsecutiveNodes(0, vertices or 0), empty, empty, is_listed=True)
    if all(column.dtype.kind in "iuf" for column in columns):
        return _of_numbers(_integers(columns[0]), _integers(columns[1]), vertices)
    if vertices is not None:
        raise ValueError("vertices is only for edges between numbers, and these have names")
    return _of_names(sources, targets)


def _integers(ends: NDArray[Any]) -> NDArray[np.int64]:
    """A column of numbers as contiguous integers, which are quick to use as indices."""
    if ends.dtype.kind == "f":
        if not (np.isfinite(ends) & (ends == np.floor(ends))).all():
            raise ValueError("the ends of an edge must be whole numbers, and none may be missing")
        if np.abs(ends).max() >= min(2 ** (np.finfo(ends.dtype).nmant + 1), 2**63):
            raise ValueError(f"the ends are too large to be exact as {ends.dtype}; pass integers")
    elif not np.can_cast(ends.dtype, np.int64) and ends.max() >= 2**63:
        raise ValueError("the ends of an edge must be below 2**63; pass larger ones with tolist()")
    return np.ascontiguousarray(ends, np.int64)


def _of_numbers(
    sources: NDArray[np.int64], targets: NDArray[np.int64], vertices: int | None
) -> Edges:
    lowest = int(min(sources.min(), targets.min()))
    highest = int(max(sources.max(), targets.max()))
    if lowest < 0:
        raise ValueError(
            f"the end of an edge is a number from 0, not {lowest}, which may mark a missing end; "
            "if it is a node, pass a networkx graph"
        )
    if vertices is None:
        is_dense = highest < _TABLE_ENTRIES_PER_EDGE * len(sources)
        return _by_table(sources, targets, highest) if is_dense else _by_sorting(sources, targets)
    if highest >= vertices:
        raise ValueError(f"the end of an edge must be below vertices={vertices}, not {highest}")
    return _as_numbered(sources, targets, vertices)


def _as_numbered(sources: NDArray[np.int64], targets: NDArray[np.int64], count: int) -> Edges:
    """Edges between the nodes from 0 and below `count`, each of which is its own number."""
    nodes = ConsecutiveNodes(0, count)
    return Edges(nodes, sources.astype(np.uint32), targets.astype(np.uint32), is_listed=True)


def _by_table(sources: NDArray[np.int64], targets: NDArray[np.int64], highest: int) -> Edges:
    occurs = np.zeros(highest + 1, bool)
    occurs[sources] = True
    occurs[targets] = True
    if occurs.all():
        return _as_numbered(sources, targets, highest + 1)
    integers = np.flatnonzero(occurs)
    numbers = np.empty(highest + 1, np.uint32)
    numbers[integers] = np.arange(len(integers), dtype=np.uint32)
    return Edges(_ascending(integers), numbers.take(sources), numbers.take(targets), is_listed=True)


def _by_sorting(sources: NDArray[np.int64], targets: NDArray[np.int64]) -> Edges:
    integers, places = np.unique(np.concatenate([sources, targets]), return_inverse=True)
    numbers = places.astype(np.uint32).reshape(2, -1)
    return Edges(_ascending(integers), numbers[0], numbers[1], is_listed=True)


def _ascending(integers: NDArray[np.int64]) -> Nodes:
    start, stop = int(integers[0]), int(integers[-1]) + 1
    return ConsecutiveNodes(start, stop) if stop - start == len(integers) else SortedNodes(integers)


def _of_names(sources: NDArray[Any], targets: NDArray[Any]) -> Edges:
    """The nodes are in the order of their first mention, as in networkx."""
    ends: list[Hashable] = [None] * (2 * len(sources))
    ends[0::2], ends[1::2] = _names(sources), _names(targets)
    try:
        nodes = Nodes(tuple(dict.fromkeys(ends)))
    except TypeError as error:
        raise TypeError(f"a node must be hashable, as a string or a tuple is: {error}") from None
    # The missing value of pandas cannot be compared. NaN and NaT differ from themselves.
    pandas_missing = getattr(sys.modules.get("pandas"), "NA", None)
    for node in nodes.all:
        if node is None or node is pandas_missing or node != node:  # noqa: PLR0124
            raise ValueError(f"the end of an edge is missing: {node!r} is no node")
    numbers = nodes.own_numbers(ends)
    return Edges(nodes, numbers[0::2].copy(), numbers[1::2].copy(), is_listed=True)


def _names(ends: NDArray[Any]) -> list[Any]:
    # `tolist` gives Python's own strings, but would turn fine-grained times into integers.
    return list(ends) if ends.dtype.kind in "mM" else list(ends.tolist())
