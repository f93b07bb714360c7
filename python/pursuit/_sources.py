"""Tells the kinds of graph in memory apart, and hands each to its converter."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from typing import Any

import numpy as np

from ._edges import Edges
from ._matrices import of_sparse
from ._networkx import of_networkx
from ._tables import Layout, of_array, of_columns, of_frame, of_rows


def edges_of(source: Any, layout: Layout) -> Edges:
    # An object of one of these libraries can only exist once that has been imported.
    networkx, sparse, pandas = map(sys.modules.get, ("networkx", "scipy.sparse", "pandas"))
    if networkx and isinstance(source, networkx.Graph):
        if layout != Layout():
            raise ValueError("format, columns and vertices are not for a networkx graph")
        return of_networkx(source)
    if sparse and sparse.issparse(source):
        if layout.says_edges:
            raise ValueError("a sparse array is a matrix, and takes no options of an edge list")
        return of_sparse(source)
    if pandas and isinstance(source, pandas.DataFrame):
        return of_frame(source, layout)
    if isinstance(source, np.ma.MaskedArray) and np.count_nonzero(source.mask):
        raise ValueError(
            "the array has masked entries; pass source.filled(0) for a matrix, "
            "or np.ma.compress_rows(source) for an edge list"
        )
    if titles := _titles_of(source):
        return of_columns(source, titles, layout)
    if hasattr(source, "__array__"):
        array = np.asarray(source)
        if array.ndim == 2:
            return of_array(array, layout)
        if array.ndim != 1:
            raise ValueError(f"an array needs two dimensions, and this has shape {array.shape}")
        return of_rows(array, layout)
    if not _is_iterable_of_rows(source):
        raise TypeError(
            "a graph comes from networkx, an adjacency matrix, an edge list or a path, "
            f"not from {type(source).__name__}"
        )
    return of_rows(source, layout)


def _titles_of(source: Any) -> Sequence[str]:
    """The titles of a structured array, or of a table such as those of Arrow and polars, if any."""
    if isinstance(source, np.ndarray):
        return list(source.dtype.names or ())
    if not hasattr(source, "__array__"):
        return []
    return list(getattr(source, "column_names", None) or getattr(source, "columns", ()))


def _is_iterable_of_rows(source: Any) -> bool:
    # A mapping yields only its keys. The edge view of networkx is one, but also a set of edges.
    if isinstance(source, Mapping):
        return isinstance(source, AbstractSet)
    return isinstance(source, Iterable) and not isinstance(source, bytes)
