"""Arrays, lists and data frames, each of which may be an edge list or an adjacency matrix."""

import reprlib
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._edges import Edges, narrowed, of_ends
from ._matrices import of_dense
from ._nodes import Nodes
from ._titles import known_ends, speak_against_order

# A smaller square with loops and weights looks just like a few weighted edges.
_ROWS_OF_A_SURE_MATRIX = 5


class Layout(NamedTuple):
    """What the user has said about a table."""

    format: str | None = None
    columns: Sequence[Any] | None = None
    """The titles of the source and the target, or their places from 0."""
    vertices: int | None = None

    @property
    def says_edges(self) -> bool:
        return self.format == "edges" or self.columns is not None or self.vertices is not None


def of_rows(source: Iterable[Any], layout: Layout) -> Edges:
    """A list, or any other iterable, of rows."""
    rows = list(source)
    if not rows:
        return of_ends(np.empty(0), np.empty(0), layout.vertices)
    kinds = set(map(type, rows))
    for kind in kinds:
        if issubclass(kind, str | bytes) or not issubclass(kind, Sequence | np.ndarray):
            raise TypeError(f"each edge is a tuple of two nodes, not {kind.__name__}")
    if kinds == {np.ndarray} and _are_stackable(rows):
        return of_array(np.array(rows), layout)
    widths = set(map(len, rows))
    if len(widths) > 1:
        raise ValueError(f"the rows differ in length, from {min(widths)} to {max(widths)}")
    width = widths.pop()
    # Left to itself, numpy would turn numbers beside strings into strings, and unpack tuples.
    cells = np.fromiter(chain.from_iterable(rows), object, len(rows) * width)
    cells = cells.reshape(len(rows), width)
    # Pairs and triples in tuples are how Python writes edges, so they are no rows of a matrix.
    are_edges = width in (2, 3) and all(issubclass(kind, tuple) for kind in kinds)
    if are_edges and layout.format != "matrix":
        first, second = _ends(width, getattr(rows[0], "_fields", None), layout)
        return of_ends(cells[:, first], cells[:, second], layout.vertices)
    return of_array(cells, layout)


def _are_stackable(rows: list[NDArray[Any]]) -> bool:
    """Whether numpy can join these arrays as rows without changing any cell."""
    shape, dtype = rows[0].shape, rows[0].dtype
    return len(shape) == 1 and all(row.shape == shape and row.dtype == dtype for row in rows)


def of_array(array: NDArray[Any], layout: Layout) -> Edges:
    """An array of two dimensions."""
    if not layout.says_edges and array.shape[0] == array.shape[1]:
        matrix = narrowed(array)
        if layout.format == "matrix" or _is_matrix(matrix):
            return of_dense(matrix, is_declared=layout.format == "matrix")
    if layout.format == "matrix":
        raise ValueError(f"an adjacency matrix must be square, and this has shape {array.shape}")
    first, second = _ends(array.shape[1], None, layout)
    return of_ends(array[:, first], array[:, second], layout.vertices)


def of_columns(table: Any, titles: Sequence[str], layout: Layout) -> Edges:
    """A table that gives a column for its title, as a structured array does."""
    if layout.format == "matrix":
        return of_array(np.column_stack([table[title] for title in titles]), layout)
    first, second = (np.asarray(table[titles[end]]) for end in _ends(len(titles), titles, layout))
    return of_ends(first, second, layout.vertices)


def of_frame(frame: Any, layout: Layout) -> Edges:
    """A pandas DataFrame. It is a matrix if its rows and its columns have the same labels."""
    titles = list(frame.columns)
    if frame.shape == (0, 0):
        return of_rows([], layout)
    if layout.format == "matrix":
        return _of_labelled_matrix(frame, is_declared=True)
    if not layout.says_edges:
        if _is_labelled_matrix(frame):
            return _of_labelled_matrix(frame, is_declared=False)
        if known_ends(titles) is None:
            _refuse_possible_matrix(frame)
    ends = [frame.iloc[:, end] for end in _ends(len(titles), titles, layout)]
    first, second = (end.to_numpy(None if end.dtype.kind in "iuf" else object) for end in ends)
    return of_ends(first, second, layout.vertices)


def _is_labelled_matrix(frame: Any) -> bool:
    if len(frame) != len(frame.columns) or set(frame.index) != set(frame.columns):
        return False
    # A square edge list without titles has such labels too, so its entries must decide.
    if set(frame.columns) == set(range(len(frame))):
        return _is_matrix(narrowed(frame.to_numpy()))
    return True


def _are_positions(labels: Any) -> bool:
    """Whether the labels are 0, 1, 2 and so on, which pandas gives where there are none."""
    return list(labels) == list(range(len(labels)))


def _of_labelled_matrix(frame: Any, *, is_declared: bool) -> Edges:
    edges = of_dense(narrowed(frame.to_numpy()), is_declared=is_declared)
    rows, columns = tuple(frame.index), tuple(frame.columns)
    if set(rows) != set(columns):
        # Labels on one side alone name the nodes of both.
        if _are_positions(rows):
            rows = columns
        elif _are_positions(columns):
            columns = rows
    if set(rows) != set(columns) or len(set(rows)) != len(rows):
        raise ValueError(
            "the rows and the columns of a matrix must have the same labels, each once, "
            f"and these have {reprlib.repr(rows)} and {reprlib.repr(columns)}"
        )
    nodes = Nodes(rows)
    return Edges(nodes, edges.sources, nodes.own_numbers(columns)[edges.targets])


def _refuse_possible_matrix(frame: Any) -> None:
    """Refuses a frame of numbers that is square, or that is a cross table, as `pivot` makes."""
    has_shape = len(frame) == len(frame.columns) or frame.columns.name is not None
    if has_shape and narrowed(frame.to_numpy()).dtype.kind in "biufc":
        raise _two_readings(frame.shape)


def _is_matrix(square: NDArray[Any]) -> bool:
    """Whether a square array is an adjacency matrix. One that may also be edges is refused."""
    if square.dtype.kind not in "biufc":
        return False
    if square.dtype == bool or not 2 <= len(square) < _ROWS_OF_A_SURE_MATRIX:
        return True
    has_weights = ((square != 0) & (square != 1)).any()
    if len(square) == 2 or (has_weights and square.diagonal().any()):
        raise _two_readings(square.shape)
    return True


def _two_readings(shape: tuple[int, ...]) -> ValueError:
    return ValueError(
        f"these {shape[0]} x {shape[1]} numbers may be an adjacency matrix or an edge in each row; "
        'pass `pursuit.Graph(source, format="matrix")` or `pursuit.Graph(source, format="edges")`'
    )


def _ends(width: int, titles: Sequence[Any] | None, layout: Layout) -> Sequence[int]:
    """The places of the columns that hold the source and the target."""
    if layout.columns is not None:
        return [_place(column, width, titles or ()) for column in layout.columns]
    if titles and (ends := known_ends(titles)):
        return ends
    if width < 2:
        raise ValueError(f"an edge has two ends, and these rows have a length of {width}")
    if layout.format == "edges" or (width == 2 and not (titles and speak_against_order(titles))):
        return 0, 1
    if titles:
        raise ValueError(
            f"the titles {reprlib.repr(titles)} do not say which columns are the ends; "
            "name the source and then the target, by title or by number from 1, "
            "as in `pursuit.Graph(source, columns=(1, 2))`"
        )
    raise ValueError(
        f"an edge has two ends, and these rows have a length of {width}; "
        'if they begin with the ends, pass `pursuit.Graph(source, format="edges")`; '
        'for a square adjacency matrix, pass `pursuit.Graph(source, format="matrix")`; '
        "for an edge in each column, pass `zip(*source)`, or the transpose of an array"
    )


def _place(column: str | int, width: int, titles: Sequence[Any]) -> int:
    if isinstance(column, int):
        if column >= width:
            raise ValueError(f"there is no column {column + 1}, since the rows have {width}")
        return column
    if titles.count(column) != 1:
        raise ValueError(f"one column must have the title {column!r}, of {reprlib.repr(titles)}")
    return titles.index(column)
