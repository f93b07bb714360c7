"""The edges of adjacency matrices, sparse and dense."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arguments import MOST_VERTICES, whole
from ._edges import Edges
from ._nodes import ConsecutiveNodes, Nodes


def of_sparse(matrix: Any) -> Edges:
    """Each entry that a scipy array stores is an edge."""
    nodes = _nodes_of(matrix.shape)
    if matrix.format in ("csr", "csc", "bsr"):
        # scipy trusts the arrays that it was given, and crashes on broken ones.
        matrix.check_format()
    entries = matrix.tocoo(copy=False)
    # The advice begins with a conversion, since BSR, LIL and DOK cannot be mended in place.
    if entries.dtype.kind in "fc" and np.isnan(entries.data).any():
        raise ValueError(
            "the matrix stores NaN, which may be an edge or none; "
            "to drop NaN and zeros, pass `abs(matrix.tocsr()) > 0`; "
            "to keep them, run `matrix = matrix.tocoo(copy=True); matrix.data[:] = 1`"
        )
    if not entries.data.all():
        message = (
            "the matrix stores zeros, which may be edges of weight 0 or no edges; "
            "to drop them, pass `matrix.tocsr() != 0`; "
        )
        if matrix.format == "bsr" and matrix.blocksize != (1, 1):
            message += "zeros also fill the blocks of BSR, so such edges need another format"
        else:
            message += "to keep them, run `matrix = matrix.tocoo(copy=True); matrix.data[:] = 1`"
        raise ValueError(message)
    return Edges(nodes, entries.row.astype(np.uint32), entries.col.astype(np.uint32))


def of_dense(matrix: NDArray[Any], *, is_declared: bool) -> Edges:
    """Each entry other than 0 is an edge. `is_declared` says that the user gave the format."""
    nodes = _nodes_of(matrix.shape)
    if matrix.dtype.kind not in "biufc":
        raise ValueError("the entries of an adjacency matrix must be numbers, and none missing")
    sources, targets = np.divmod(np.flatnonzero(matrix != 0), len(matrix))
    weights = matrix[sources, targets]
    if not np.isfinite(weights).all():
        raise ValueError(
            "the matrix holds NaN or infinity, which may be an edge or none; "
            "to drop them, pass `np.isfinite(matrix) & (matrix != 0)`; "
            "to keep them, pass `matrix != 0`"
        )
    if not is_declared and (weights.real < 0).any():
        raise ValueError(
            "the matrix has negative entries, which may be edges or none; "
            "to drop them, pass `matrix > 0`; "
            'to keep them, pass `pursuit.Graph(matrix, format="matrix")`'
        )
    return Edges(nodes, sources.astype(np.uint32), targets.astype(np.uint32))


def _nodes_of(shape: tuple[int, ...]) -> Nodes:
    if len(shape) != 2 or shape[0] != shape[1]:
        raise ValueError(f"an adjacency matrix must be square, and this has shape {shape}")
    return ConsecutiveNodes(0, whole("the number of vertices", shape[0], 0, MOST_VERTICES))
