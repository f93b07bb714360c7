"""A graph with its nodes, from any source."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from typing import Any, Literal, Self, TypedDict, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import MOST_VERTICES, U32, U64, Limits, maybe_whole, place, whole
from ._nodes import ConsecutiveNodes, Nodes
from ._sources import edges_of
from ._tables import Layout


class FileOptions(TypedDict, total=False):
    """The flags of the command that say how a file is read. Columns count from 1, as there."""

    format: str
    encoding: str
    columns: tuple[int, int] | tuple[str, str]
    header: bool
    index: bool
    names: Literal["exact", "merged"]
    moves: Literal[4, 8]


class Graph:
    """An immutable directed graph. Build one to use it for several games.

    `source` is a networkx graph, a sparse or dense adjacency matrix, an edge list, or the path of
    a file. An edge list is an array, a DataFrame or an iterable, with an edge in each row.
    Weights are ignored, and a repeated edge is one edge.

    `directed=False` adds the reverse of every edge, and `True` keeps the directions where a file
    leaves them open. `reverse` turns every edge round. The nodes of an edge list are those that
    occur, or the numbers below `vertices`. `case` picks one graph of a file, from 1.

    Two of the options for files also settle an array, a list or a DataFrame: `format` is "edges"
    or "matrix", and `columns` names the source and the target.
    """

    start: tuple[Any, Any] | None = None
    """Bob's and Alice's starts, from a file or the generator. Several of hers are a tuple."""
    exits: tuple[Any, ...] = ()
    """The exits of a map."""
    notes: tuple[str, ...] = ()
    """Facts about the file, such as a title that was skipped."""

    _built: _native.Graph
    _nodes: Nodes
    _tokens = 1
    _keeps_directions: bool | None = None
    """Whether cops go by the directions, if the user or the source has said."""

    def __init__(
        self,
        source: object,
        *,
        directed: bool | None = None,
        reverse: bool = False,
        vertices: int | None = None,
        case: int | None = None,
        timeout: float | None = None,
        memory_limit: float | None = None,
        threads: int | None = None,
        **file_options: Unpack[FileOptions],
    ) -> None:
        limits = Limits.of(timeout, memory_limit, threads)
        if not isinstance(source, str | os.PathLike):
            if case is not None:
                raise TypeError("case is no option for a graph that is not read from a file")
            self._build(source, directed, reverse, _layout(file_options, vertices), limits)
        elif vertices is None:
            reading = _reading(file_options, directed, reverse)
            self._fill(_one_case(source, reading, case, limits), directed)
        else:
            raise ValueError("vertices is only for an edge list in memory, not for a file")

    def _build(
        self,
        source: object,
        directed: bool | None,
        reverse: bool,
        layout: Layout,
        limits: Limits,
    ) -> Self:
        self._nodes, sources, targets, is_listed = edges_of(source, layout)
        both = place("directed", directed, (None, True, False)) == 2
        ways = (both or not reverse, both or bool(reverse))
        self._built = _native.build(len(self._nodes), sources, targets, ways, limits)
        self._keeps_directions = False if is_listed and directed is None else directed
        return self

    def _fill(self, found: _native.Found, directed: bool | None) -> Self:
        nodes = found["nodes"]
        self._built, self._keeps_directions = found["graph"], directed
        self._nodes = ConsecutiveNodes(*nodes) if isinstance(nodes, tuple) else Nodes(tuple(nodes))
        bob, team = self._nodes.named(found["bob"]), self._nodes.named(found["alice"])
        if bob and team:
            self.start = (bob[0], team if len(team) > 1 else team[0])
        self._tokens = max(len(team), 1)
        self.exits, self.notes = self._nodes.named(found["exits"]), tuple(found["notes"])
        return self

    @property
    def nodes(self) -> Sequence[Any]:
        """All nodes, in the order that every array over them has."""
        return self._nodes.all

    def edges(self) -> NDArray[np.uint32]:
        """A row for each directed edge, with the places of its ends in `nodes`."""
        return self._built.edges().reshape(-1, 2)

    def __repr__(self) -> str:
        return f"<Graph: {self._size()}>"

    def _size(self) -> str:
        return f"{len(self._nodes)} vertices, {self._built.edge_count()} directed edges"


def as_graph(
    source: object, limits: Limits, *, directed: bool | None = None, for_cops: bool = False
) -> Graph:
    """`source` if it is a `Graph`, and else one with the default options."""
    if isinstance(source, Graph):
        return source
    graph = Graph.__new__(Graph)
    if isinstance(source, str | os.PathLike):
        reading = _reading({}, directed, reverse=False) | {"for_cops": for_cops}
        return graph._fill(_one_case(source, reading, None, limits), directed)
    return graph._build(source, directed, False, Layout(), limits)


def _columns(options: FileOptions) -> Sequence[Any] | None:
    """The option `columns` as two titles, or two places from 0."""
    columns: Sequence[Any] | None = options.get("columns")
    if columns is not None:
        if isinstance(columns, str) or len(columns) != 2 or columns[0] == columns[1]:
            raise ValueError(f"columns must be two different titles or numbers, not {columns!r}")
        if not all(isinstance(column, str) for column in columns):
            columns = [whole("a column", column, 1, U32) - 1 for column in columns]
    return columns


def _layout(options: FileOptions, vertices: int | None) -> Layout:
    for name in options.keys() - {"format", "columns"}:
        raise TypeError(f"{name} is no option for a graph that is not read from a file")
    place("format", options.get("format"), (None, "edges", "matrix"))
    count = maybe_whole("vertices", vertices, 0, MOST_VERTICES)
    layout = Layout(options.get("format"), _columns(options), count)
    if layout.format == "matrix" and layout.says_edges:
        raise ValueError("columns and vertices are only for an edge list, not for a matrix")
    return layout


def _reading(options: FileOptions, directed: bool | None, reverse: bool) -> dict[str, Any]:
    for name in options.keys() - FileOptions.__annotations__:
        raise TypeError(f"there is no option {name!r}")
    columns = _columns(options)
    moves = (None, False, True)[place("moves", options.get("moves"), (None, 4, 8))]
    rest = {"columns": columns, "diagonal_moves": moves, "directed": directed, "reverse": reverse}
    return dict.fromkeys(FileOptions.__annotations__) | dict(options) | rest | {"for_cops": False}


def _one_case(
    path: str | os.PathLike[str], reading: dict[str, Any], case: int | None, limits: Limits
) -> _native.Found:
    skip, take = (0, 2) if case is None else (whole("case", case, 1, sys.maxsize) - 1, 1)
    match _native.read(path, reading, skip, take, limits):
        case [found]:
            return found
        case []:
            raise ValueError(f"{os.fspath(path)}: there is no case {skip + 1}")
        case _:
            raise ValueError(
                f"{os.fspath(path)}: the file has several graphs; "
                "pick one with Graph(path, case=1), or take all with read(path)"
            )


def read(
    path: str | os.PathLike[str],
    *,
    directed: bool | None = None,
    reverse: bool = False,
    timeout: float | None = None,
    memory_limit: float | None = None,
    threads: int | None = None,
    **file_options: Unpack[FileOptions],
) -> list[Graph]:
    """All graphs of a file, such as the lines of graph6. The options are those of `Graph`."""
    reading, limits = (
        _reading(file_options, directed, reverse),
        Limits.of(timeout, memory_limit, threads),
    )
    cases = _native.read(path, reading, 0, sys.maxsize, limits)
    return [Graph.__new__(Graph)._fill(found, directed) for found in cases]


def generate(
    family: str,
    vertices: float,
    *,
    seed: int,
    degree: float | None = None,
    edges: float | None = None,
    probability: float | None = None,
    span: int | None = None,
    width: int | None = None,
    undirected: bool = False,
    allow_pass: bool = False,
    starts: Literal["random", "balanced", "deepest", "yes", "no"] = "random",
    timeout: float | None = None,
    memory_limit: float | None = None,
    threads: int | None = None,
) -> Graph:
    """The graph and the start that `pursuit-gen` gives for these options, numbered from 0."""
    wanted = {
        "family": family,
        "vertices": whole("vertices", vertices, 2, MOST_VERTICES),
        "seed": whole("seed", seed, 0, U64),
        "degree": degree,
        "edges": maybe_whole("edges", edges, 0, U64),
        "probability": probability,
        "span": maybe_whole("span", span, 1, U32),
        "width": maybe_whole("width", width, 1, U32),
        "undirected": undirected,
        "allow_pass": allow_pass,
        "starts": starts,
    }
    found = _native.generate(wanted, Limits.of(timeout, memory_limit, threads))
    return Graph.__new__(Graph)._fill(found, None)
