"""The edges of networkx graphs and their views."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

import numpy as np

from ._edges import Edges
from ._nodes import Nodes


def of_networkx(graph: Any) -> Edges:
    """The edges that `graph.edges` lists, and their reverses if the graph is undirected.

    They are read from the adjacency, which is several times faster than that list.
    """
    nodes, adjacency = Nodes(tuple(graph)), dict(graph.adjacency())
    rows = adjacency.values()
    is_view = not {dict}.issuperset(map(type, rows))
    neighbours, lengths = _walk(rows) if is_view else (chain.from_iterable(rows), map(len, rows))
    sources = np.repeat(nodes.own_numbers(adjacency), np.fromiter(lengths, np.intp))
    targets = nodes.own_numbers(neighbours)
    if is_view and not graph.is_directed():
        # A filter may show an edge from one end only. networkx goes by the earlier end.
        is_listed = sources <= targets
        earlier, later = sources[is_listed], targets[is_listed]
        sources, targets = np.concatenate([earlier, later]), np.concatenate([later, earlier])
    return Edges(nodes, sources, targets)


def _walk(rows: Iterable[Iterable[Any]]) -> tuple[Iterable[Any], Iterable[int]]:
    """The neighbours in all rows of a view, and how many each row has yielded.

    The `len` of a filtered row will not do, since it may count neighbours that the filter hides.
    """
    neighbours: list[Any] = []
    lengths = []
    for row in rows:
        before = len(neighbours)
        neighbours.extend(iter(row))
        lengths.append(len(neighbours) - before)
    return neighbours, lengths
