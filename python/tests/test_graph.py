import gzip
import subprocess
import sys
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse

import pursuit
from pursuit._arguments import Limits

EDGES = [[0, 1], [1, 2], [1, 4], [2, 2], [4, 0]]


def test_every_source_gives_the_same_graph():
    ends = np.array(EDGES)
    matrix = scipy.sparse.coo_array((np.full(5, -0.5), ends.T), shape=(5, 5))
    multi = nx.MultiDiGraph()
    multi.add_nodes_from(range(5))
    multi.add_edges_from(EDGES * 2)
    arrays = [ends.astype(kind) for kind in ("u1", ">i4", "u8", "f8")]
    matrices = [matrix.asformat(kind) for kind in ("coo", "csr", "csc", "lil", "dok", "dia")]
    others = [EDGES, ends[::-1], np.asfortranarray(ends), multi, scipy.sparse.csr_matrix(matrix)]
    for source in arrays + matrices + others:
        is_edge_list = isinstance(source, list | np.ndarray)
        options = {"vertices": 5} if is_edge_list else {}
        graph = pursuit.Graph(source, **options)
        assert (list(graph.nodes), graph.edges().tolist()) == ([*range(5)], EDGES)
        turned = sorted([target, source] for source, target in EDGES)
        assert pursuit.Graph(source, reverse=True, **options).edges().tolist() == turned
        assert len(pursuit.Graph(source, directed=False).edges()) == 9
    assert [len(pursuit.Graph([], vertices=count).nodes) for count in (None, 3)] == [0, 3]


def test_nodes_come_back_as_they_were():
    nodes = [object(), (0, 1), "a", 1]
    graph = nx.path_graph(nodes)
    assert pursuit.Game(graph).best_move(nodes[1], nodes[2]) is nodes[0]
    assert len(pursuit.Graph(graph).edges()) == 6
    assert pursuit.Graph(graph.subgraph(nodes[2:])).edges().tolist() == [[0, 1], [1, 0]]


@pytest.mark.parametrize(
    ("text", "options", "nodes"),
    [
        ("5 6\n6 7\n", {}, [5, 6, 7]),
        ("5 60\n60 7\n", {}, [5, 7, 60]),
        ("\ufefffrom,to\r\nfarm,mill\r\nmill,7\r\n", {}, ["7", "farm", "mill"]),
        ("7 007\n007 8\n", {"names": "exact"}, ["7", "8", "007"]),
        ("a,b,c\nx,y,z\n", {"columns": ("b", "c")}, ["y", "z"]),
        ("x,y,z\n", {"columns": (2, 3), "header": False, "format": "csv"}, ["y", "z"]),
        ("Ch\nBw\n", {"case": 2}, [0, 1, 2]),
    ],
)
def test_a_file_keeps_its_names(text, options, nodes):
    Path("plain").write_bytes(text.encode())
    Path("packed").write_bytes(gzip.compress(text.encode()))
    for path in ("plain", Path("packed")):
        assert list(pursuit.Graph(path, **options).nodes) == nodes


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"7 007\n007 8\n",
        b"1\n3 2\n1 2\n",
        b"\x89PNG\r\n\x1a\n\0\0",
        gzip.compress(b"1 2\n" * 99)[:-9],
    ],
)
def test_a_file_that_the_command_refuses_is_refused_for_the_same_cause(command, data):
    Path("bad").write_bytes(data)
    with pytest.raises(subprocess.CalledProcessError) as refusal:
        command("pursuit bad")
    with pytest.raises(ValueError, match=r"^bad: ") as error:
        pursuit.Game("bad")
    assert str(error.value).splitlines()[0].removeprefix("bad: ") in refusal.value.stderr


def broken_matrix():
    return scipy.sparse.csr_array(([1, 1], [0, 1], [0, 10**8, 2]), shape=(2, 2))


@pytest.mark.parametrize(
    ("source", "error", "message"),
    [
        (None, TypeError, "not from NoneType"),
        ({0: [1]}, TypeError, "not from dict"),
        (np.ones((2, 5)), ValueError, "transpose"),
        (np.ones((3, 2, 2)), ValueError, "two dimensions"),
        (np.ones((3, 2), bool), ValueError, "Boolean"),
        (np.ma.masked_equal([[0, 1]], 1), ValueError, "masked"),
        (np.array([[0, 2**24]], "f4"), ValueError, "exact"),
        (np.array([[0, 2**63]], "u8"), ValueError, "tolist"),
        ([[0, -1]], ValueError, "not -1"),
        ([(0, 0.5), (2, 1)], ValueError, "whole"),
        ([[0, np.nan]], ValueError, "whole"),
        ([[0, np.inf]], ValueError, "whole"),
        (["ab", "bc"], TypeError, "not str"),
        ([{0, 1}], TypeError, "not set"),
        ([0, 1], TypeError, "not int"),
        ([(0, 1), (1, 2, 3)], ValueError, "differ in length"),
        ([([0], [1])], TypeError, "hashable"),
        ([("a", None)], ValueError, "missing"),
        (pd.DataFrame({"u": ["a", "b"], "v": ["b", None]}), ValueError, "missing"),
        (pd.DataFrame({"u": ["a"], "v": [None]}, dtype="string"), ValueError, "missing"),
        (pd.DataFrame({"u": [0, 1], "v": [1, None]}, dtype="Int64"), ValueError, "missing"),
        (pd.crosstab(pd.Series([*"abc"]), pd.Series([*"bcb"])), ValueError, "adjacency matrix"),
        (pd.DataFrame(np.eye(3), [*"aab"], [*"abb"]), ValueError, "each once"),
        (scipy.sparse.csr_array((2, 3)), ValueError, "square"),
        (scipy.sparse.coo_array((10**10, 10**10)), ValueError, "number of vertices"),
        (scipy.sparse.coo_array(([0], ([0], [1])), (2, 2)), ValueError, "stores zeros"),
        (scipy.sparse.csr_array([[0, np.nan], [0, 0]]), ValueError, "NaN"),
        (broken_matrix(), ValueError, "non-decreasing"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_doubtful_source_is_refused(source, error, message):
    with pytest.raises(error, match=message):
        pursuit.Graph(source)


@pytest.mark.parametrize("call", [pursuit.Graph, pursuit.Game, pursuit.read, pursuit.cops])
@pytest.mark.parametrize("path", ["absent.csv", Path("no/folder.csv"), "."])
def test_a_file_that_cannot_be_read_gives_the_error_of_open(call, path):
    with pytest.raises(OSError) as expected:
        Path(path).read_bytes()
    with pytest.raises(expected.type) as error:
        call(path)
    assert (str(error.value), error.value.filename) == (str(expected.value), str(path))


def test_the_compiled_half_refuses_arrays_of_unequal_length():
    two, three, limits = np.zeros(2, np.uint32), np.zeros(3, np.uint32), Limits()
    with pytest.raises(ValueError, match="2 sources and 3 targets"):
        pursuit._native.build(1, two, three, (True, False), limits)
    with pytest.raises(ValueError, match="there are 2 and 3"):
        pursuit.Game(EDGES)._game.outcome(two, three, 1, False, limits)


def test_a_repr_is_short_whatever_the_size():
    graph = nx.empty_graph(1000)
    assert repr(pursuit.Graph(graph)) == "<Graph: 1000 vertices, 0 directed edges>"
    assert repr(pursuit.Game(graph)) == "<Game: 1000 vertices, 0 directed edges>"
    assert repr(pursuit.Game(EDGES, tokens=2)) == "<Game: 4 vertices, 5 directed edges, 2 tokens>"
    shown = repr(pursuit.cops(graph, explain=True))
    assert shown.startswith("CopAnswer(cop_number=1000, ")
    assert len(shown) < 250


def test_a_file_that_is_not_utf8_needs_its_encoding():
    Path("old.csv").write_bytes("from,to\ncafé,mill\n".encode("latin-1"))
    assert list(pursuit.Graph("old.csv", encoding="latin-1").nodes) == ["café", "mill"]
    for options in ({}, {"encoding": "runes"}):
        with pytest.raises(ValueError, match="encoding"):
            pursuit.Graph("old.csv", **options)


def test_a_file_of_several_graphs_needs_a_choice():
    Path("two.g6").write_text("Ch\nBw\n")
    assert [len(graph.nodes) for graph in pursuit.read("two.g6")] == [4, 3]
    with pytest.raises(ValueError, match="several graphs"):
        pursuit.Game("two.g6")
    with pytest.raises(ValueError, match="no case 3"):
        pursuit.Graph("two.g6", case=3)


def test_networkx_scipy_and_pandas_are_not_imported():
    script = "import sys, pursuit; pursuit.cop_number([(0, 1)]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "pursuit" in modules
    assert not {"networkx", "scipy", "pandas"} & set(modules)
