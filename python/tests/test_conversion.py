"""Seeded random graphs of every kind, against each library's own list of their edges."""

from collections import namedtuple
from itertools import chain
from random import Random

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse

import pursuit

SEEDS = range(25)
CLASSES = [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]
SPARSE_FORMATS = ["bsr", "coo", "csc", "csr", "dia", "dok", "lil"]
NODE_POOLS = {
    "from 0": range(6),
    "from 1": range(1, 7),
    "gaps": range(3, 60, 7),
    "far apart": [5, 10**6, 2**32 + 5, 2**53 + 1, 2**53 + 2, 2**63 - 1],
    "beyond 64 bits": [1, 2**63, 2**64, 2**64 + 1],
    "strings": ["farm", "mill", "inn", "7", "007", ""],
    "cells": [(0, 0), (0, 1), (1, 0), (1, 1)],
    "mixed": [0, 1, "1", (0, 1), frozenset("ab"), 2.5, -1],
}


def assert_converts(source, nodes, edges, **options):
    graph = pursuit.Graph(source, **options)
    assert list(graph.nodes) == list(nodes)
    assert {(graph.nodes[u], graph.nodes[v]) for u, v in graph.edges()} == set(edges)


def random_pairs(random, pool, least=0):
    return [(random.choice(pool), random.choice(pool)) for _ in range(random.randint(least, 20))]


def occurring(pairs):
    """The nodes of an edge list: numbers ascend, and names are in the order of first mention."""
    nodes = list(dict.fromkeys(chain.from_iterable(pairs)))
    are_numbers = all(type(node) is int and node < 2**63 for node in nodes)
    return sorted(nodes) if are_numbers else nodes


def random_networkx(random, kind):
    pool = list(random.choice(list(NODE_POOLS.values())))
    graph = kind()
    graph.add_nodes_from(random.sample(pool, len(pool)))
    graph.add_edges_from(random_pairs(random, pool))
    return graph


def views_of(graph, random):
    def some(items, share):
        return [item for item in items if random.random() < share]

    # Unlike the filters of networkx, this one may pass an undirected edge from one end only.
    shown = set(some(graph.to_directed().edges, 0.6))
    yield graph.subgraph(some(graph, 0.8))
    yield graph.subgraph(some(graph, 0.3))
    yield graph.edge_subgraph(some(graph.edges, 0.7))
    yield nx.restricted_view(graph, some(graph, 0.1), some(graph.edges, 0.4))
    yield nx.subgraph_view(graph, filter_edge=lambda *edge: edge in shown)
    yield graph.to_directed(as_view=True)
    yield graph.to_undirected(as_view=True)
    yield graph.copy(as_view=True)
    if graph.is_directed():
        yield nx.reverse_view(graph)


@pytest.mark.parametrize("kind", CLASSES)
def test_networkx_graphs_their_views_and_views_of_those(kind):
    for seed in SEEDS:
        random = Random(seed)
        graph = random_networkx(random, kind)
        views = list(views_of(graph, random))
        for source in [graph, *views, *views_of(random.choice(views), random)]:
            edges = list(source.edges())
            if not source.is_directed():
                edges += [(v, u) for u, v in edges]
            assert_converts(source, source.nodes, edges)


def test_a_hidden_edge_of_a_multigraph_shifts_no_other():
    graph = nx.MultiDiGraph([(0, 1), (0, 2), (1, 2), (2, 0)])
    assert_converts(nx.restricted_view(graph, [], [(0, 2, 0)]), range(3), [(0, 1), (1, 2), (2, 0)])


def random_matrix(seed, dtype, least):
    random = np.random.default_rng(seed)
    shape = (random.integers(least, 13),) * 2
    return (random.integers(1, 9, shape) * (random.random(shape) < random.random())).astype(dtype)


def entries(matrix):
    return list(zip(*matrix.nonzero(), strict=True))


@pytest.mark.parametrize("family", ["array", "matrix"])
@pytest.mark.parametrize("form", SPARSE_FORMATS)
def test_sparse_matrices(form, family):
    for seed in SEEDS:
        dense = random_matrix(seed, "?bqdD"[seed % 5], least=1)
        blocks = {"blocksize": (1, 1)} if form == "bsr" else {}
        matrix = getattr(scipy.sparse, f"{form}_{family}")(dense, **blocks)
        for source in (matrix, matrix.T):
            assert_converts(source, range(len(dense)), entries(source))


@pytest.mark.parametrize("dtype", ["?", "u1", ">i4", "f4", "c16", object])
def test_dense_matrices(dtype):
    for seed in SEEDS:
        matrix = random_matrix(seed, dtype, least=1)
        nodes, edges = range(len(matrix)), entries(matrix)
        options = {"format": "matrix"} if len(matrix) < 5 else {}
        layouts = [matrix, np.asfortranarray(matrix), matrix.view(np.matrix), np.ma.array(matrix)]
        for source in [*layouts, matrix.tolist(), list(matrix), pd.DataFrame(matrix)]:
            assert_converts(source, nodes, edges, **options)


@pytest.mark.parametrize("pool", NODE_POOLS.values(), ids=NODE_POOLS)
def test_lists_and_other_iterables(pool):
    backwards = namedtuple("Edge", ["target", "source"])
    for seed in SEEDS:
        pairs = random_pairs(Random(seed), pool)
        nodes = occurring(pairs)
        named = [backwards(v, u) for u, v in pairs]
        for source in (pairs, tuple(pairs), iter(pairs), pd.Series(pairs), named):
            assert_converts(source, nodes, pairs)
        for source in (set(pairs), nx.DiGraph(pairs).edges):
            assert_converts(source, occurring(source), pairs)
        assert_converts([list(pair) for pair in pairs], nodes, pairs, format="edges")
        assert_converts([(u, v, 0.5) for u, v in pairs], nodes, pairs, format="edges")
        assert_converts([({}, v, u) for u, v in pairs], nodes, pairs, columns=(3, 2))


@pytest.mark.parametrize(
    ("pool", "dtypes"),
    [
        ("from 0", ["u1", "i8", "f2"]),
        ("from 1", [">i4", "u8"]),
        ("gaps", ["i1", "f8", object]),
        ("far apart", ["i8", "u8"]),
        ("strings", ["U4", object]),
    ],
)
def test_arrays_of_edges(pool, dtypes):
    for seed in SEEDS:
        pairs = random_pairs(Random(seed), NODE_POOLS[pool], least=3)
        for dtype in dtypes:
            array = np.array(pairs, dtype)
            records = np.rec.fromarrays([array[:, 1], array[:, 0]], names=["to", "from"])
            for source in (array, np.asfortranarray(array), array.repeat(2, 0)[::2], records):
                assert_converts(source, occurring(pairs), pairs)
            assert_converts(list(array), occurring(pairs), pairs)
            if pool in ("from 0", "from 1", "gaps"):
                assert_converts(array, range(70), pairs, vertices=70)


@pytest.mark.parametrize(
    "titles",
    [("source", "target"), ("From", "To"), ("u", "v"), ("node1", "node2"), ("srcId", "dstId")],
)
def test_frames_of_edges_with_their_columns_in_any_order(titles):
    for seed in SEEDS:
        random = Random(seed)
        graph = random_networkx(random, nx.MultiDiGraph)
        frame = pd.DataFrame(list(graph.edges()), columns=titles, dtype=object)
        further = random.sample(["weight", "start_time", "end_time"], random.randint(0, 3))
        frame = frame.assign(**dict.fromkeys(further, 1.5))
        frame = frame[random.sample(list(frame), frame.shape[1])].sample(frac=1, random_state=seed)
        pairs = list(zip(frame[titles[0]], frame[titles[1]], strict=True))
        for source in (frame, frame.infer_objects(), frame.convert_dtypes()):
            assert_converts(source, occurring(pairs), graph.edges())
        turned = [(v, u) for u, v in pairs]
        assert_converts(frame, occurring(turned), turned, columns=titles[::-1])


@pytest.mark.parametrize("pool", ["gaps", "strings"])
def test_frames_of_edges_without_known_titles(pool):
    for seed in SEEDS:
        pairs = random_pairs(Random(seed), NODE_POOLS[pool], least=3)
        for titles in (None, ["a", "b"], ["from_city", "to_city"]):
            frame = pd.DataFrame(pairs, columns=titles)
            for source in (frame, frame.astype("category")):
                assert_converts(source, occurring(pairs), pairs)


@pytest.mark.parametrize("pool", ["from 0", "from 1", "gaps", "strings"])
def test_frames_of_adjacency_with_their_labels_in_any_order(pool):
    for seed in SEEDS:
        random = Random(seed)
        graph = nx.DiGraph(random_pairs(random, NODE_POOLS[pool]))
        graph.add_nodes_from(NODE_POOLS[pool])
        frame = nx.to_pandas_adjacency(graph)[random.sample(list(graph), len(graph))]
        assert_converts(frame, graph.nodes, graph.edges)


@pytest.mark.parametrize("pool", ["from 1", "gaps", "far apart"])
def test_numbered_nodes_are_found_singly_and_in_arrays(pool):
    for seed in SEEDS:
        pairs = random_pairs(Random(seed), NODE_POOLS[pool], least=3)
        game, expected = pursuit.Game(pairs), pursuit.Game(nx.DiGraph(pairs))
        bobs, alices = np.array(pairs)[:, 0], np.array(pairs)[::-1, 1]
        outcomes = expected.outcome(bobs, alices).tolist()
        assert game.outcome(bobs, alices).tolist() == outcomes
        assert list(map(game.outcome, bobs.tolist(), alices.tolist())) == outcomes
