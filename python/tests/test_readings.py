"""Input with two readings is refused, and the advice in the refusal gives each of them."""

import re

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse

import pursuit


def edges(source, **options):
    graph = source if isinstance(source, pursuit.Graph) else pursuit.Graph(source, **options)
    return sorted((graph.nodes[u], graph.nodes[v]) for u, v in graph.edges())


def advised(source):
    """The edges that each piece of code in the refusal of `source` leads to."""
    with pytest.raises(ValueError, match="`") as refusal:
        pursuit.Graph(source)
    results = []
    for verb, code in re.findall(r"(\w+) `(.*?)`", str(refusal.value)):
        scope = {"np": np, "pursuit": pursuit, "source": source, "matrix": source}
        exec(code if verb == "run" else f"matrix = {code}", scope)  # noqa: S102
        results.append(edges(scope["matrix"]))
    return results


@pytest.mark.parametrize("kind", [list, np.array, pd.DataFrame])
def test_a_small_square_may_be_a_matrix_or_edges(kind):
    assert advised(kind([[0, 1], [0, 0]])) == [[(0, 1)], [(0, 0), (0, 1)]]
    as_matrix, as_edges = advised(kind([[0, 1, 5], [1, 2, 0], [2, 0, 0]]))
    assert as_matrix == [(0, 1), (0, 2), (1, 0), (1, 1), (2, 0)]
    assert as_edges == [(0, 1), (1, 2), (2, 0)]


def test_a_small_square_with_one_reading_needs_no_option():
    assert edges([(0, 1), (1, 1)]) == [(0, 1), (1, 1)]
    assert edges(np.array([[0, 1], [1, 1]]), vertices=2) == [(0, 1), (1, 1)]
    assert edges([["a", "b"], ["b", "c"]]) == [("a", "b"), ("b", "c")]
    assert edges([[False, True], [False, False]]) == [(0, 1)]
    assert edges([[1, 1, 0], [0, 0, 0], [0, 1, 0]]) == [(0, 0), (0, 1), (2, 1)]
    assert edges([[0, 2.5, 0], [0, 0, 0], [0, 7, 0]]) == [(0, 1), (2, 1)]
    assert edges(nx.to_pandas_adjacency(nx.DiGraph([("v", "u")]))) == [("v", "u")]
    assert edges(pd.DataFrame({"target": [1, 2], "source": [0, 1]})) == [(0, 1), (1, 2)]


def test_triples_are_not_taken_for_a_matrix():
    triples = nx.MultiDiGraph([(0, 1), (0, 1), (1, 0)]).edges
    assert edges(triples, format="edges") == [(0, 1), (1, 0)]
    with pytest.raises(ValueError, match='format="edges"'):
        pursuit.Graph(triples)


def test_a_square_frame_with_labels_on_one_side_may_be_a_matrix_or_edges():
    for side in ("columns", "index"):
        frame = pd.DataFrame([[0, 1], [0, 0]], **{side: ["a", "b"]})
        assert advised(frame) == [[("a", "b")], [(0, 0), (0, 1)]]


@pytest.mark.parametrize("titles", [["to_city", "from_city"], ["a", "weight"], ["a", "b", "c"]])
def test_doubtful_titles_need_columns(titles):
    frame = pd.DataFrame([["x", "y", "z"][: len(titles)]], columns=titles)
    assert advised(frame) == [[("x", "y")]]
    assert edges(frame, columns=(titles[1], titles[0])) == [("y", "x")]


@pytest.mark.parametrize("doubtful", [0, np.nan])
@pytest.mark.parametrize("form", ["bsr", "coo", "csc", "csr", "dok", "lil"])
def test_a_stored_zero_or_nan_can_be_dropped_or_kept(form, doubtful):
    matrix = scipy.sparse.csr_array(([-2.0, doubtful], ([0, 1], [1, 2])), shape=(3, 3))
    assert advised(matrix.asformat(form)) == [[(0, 1)], [(0, 1), (1, 2)]]


def test_the_zeros_that_fill_blocks_and_diagonals_never_become_edges():
    dense = np.diag([1, 0, 1], k=1)
    assert advised(scipy.sparse.bsr_array(dense, blocksize=(2, 2))) == [[(0, 1), (2, 3)]]
    assert edges(scipy.sparse.dia_array(dense)) == [(0, 1), (2, 3)]


@pytest.mark.parametrize("kind", [np.array, pd.DataFrame])
@pytest.mark.parametrize("doubtful", [-1, np.nan, np.inf])
def test_a_dense_entry_that_may_mean_no_edge_can_be_dropped_or_kept(kind, doubtful):
    assert advised(kind(np.diag([2, doubtful], k=1))) == [[(0, 1)], [(0, 1), (1, 2)]]
