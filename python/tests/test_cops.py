from itertools import pairwise
from pathlib import Path

import networkx as nx
import pytest

import pursuit


@pytest.mark.parametrize("lazy", [False, True])
def test_the_atlas_has_the_numbers_and_times_of_the_command(command, lazy):
    atlas = nx.graph_atlas_g()[1:]
    lines = b"".join(nx.to_graph6_bytes(graph, header=False) for graph in atlas).decode()
    expected = command("pursuit cops --capture-time --json" + " --lazy" * lazy, lines)
    Path("atlas.g6").write_text(lines)
    for graph, read, report in zip(atlas, pursuit.read("atlas.g6"), expected, strict=True):
        for source in (graph, read):
            answer = pursuit.cops(source, capture_time=True, lazy=lazy)
            found = (answer.cop_number, answer.capture_time, [*map(str, answer.start)])
            assert found == (report["cop_number"], report["capture_time"], report["start"])


@pytest.mark.parametrize(
    ("graph", "number"),
    [
        (nx.Graph(), 0),
        (nx.petersen_graph(), 3),
        (nx.dodecahedral_graph(), 3),
        (nx.hoffman_singleton_graph(), 7),
        (nx.heawood_graph(), 3),
        (nx.grid_2d_graph(9, 7), 2),
        (nx.grid_2d_graph(6, 6, periodic=True), 3),
        (nx.hypercube_graph(5), 3),
        (nx.balanced_tree(3, 4), 1),
        (nx.disjoint_union(nx.cycle_graph(9), nx.path_graph(20)), 3),
    ],
)
def test_named_graphs_have_their_numbers_and_a_legal_line(command, graph, number):
    line = nx.to_graph6_bytes(graph, header=False).decode()
    assert pursuit.cop_number(graph) == number
    assert command("pursuit cops --json", line)[0]["cop_number"] == number
    answer = pursuit.cops(graph, explain=True)
    assert sum(bounds.lower_bound for bounds in answer.components) == number
    for before, after in pairwise(answer.line):
        moves = zip([*before.cops, before.robber], [*after.cops, after.robber], strict=True)
        assert all(source == target or graph.has_edge(source, target) for source, target in moves)
    if number:
        caught = [turn.robber in turn.cops for turn in answer.line]
        assert caught == [False] * answer.capture_time + [True]
        assert set(answer.line[0].cops) <= set(answer.start)


def test_a_given_number_of_cops_gets_a_verdict():
    def ask(**options):
        answer = pursuit.cops(nx.petersen_graph(), **options)
        return answer.cop_number, answer.cop_win

    assert [ask(cops=2), ask(cops=2**32 - 1)] == [(None, False), (None, True)]
    assert [ask(max_cops=2), ask(max_cops=3)] == [(None, False), (3, True)]


def test_declared_directions_are_not_dropped():
    fork = nx.DiGraph([(0, 1), (2, 1)])
    Path("fork.dot").write_text("digraph { a -> b; c -> b }")
    Path("fork.txt").write_text("0 1\n2 1\n")
    matrix = nx.to_scipy_sparse_array(fork)
    for source in (fork, matrix, pursuit.Graph(fork), "fork.dot", pursuit.Graph("fork.dot")):
        with pytest.raises(ValueError, match="one-way edges"):
            pursuit.cop_number(source)
        assert [pursuit.cop_number(source, directed=keep) for keep in (True, False)] == [2, 1]
    for listed in ([(0, 1), (2, 1)], "fork.txt"):
        assert [pursuit.cop_number(listed, directed=keep) for keep in (True, None)] == [2, 1]
    assert pursuit.cop_number(pursuit.Graph(fork, directed=True)) == 2


def test_a_hard_graph_raises_or_gives_its_bounds():
    ring = nx.cycle_graph(700)
    assert pursuit.cop_number(ring, memory_limit=2**22) == 2
    # A chord leaves too little symmetry to make the search fit.
    ring.add_edge(0, 3)
    with pytest.raises(MemoryError, match=r"the cop number is from 2 to 234 \(1 cop loses\)"):
        pursuit.cop_number(ring, memory_limit=2**22)
    with pytest.raises(TimeoutError):
        pursuit.cop_number(ring, timeout=0)
    answer = pursuit.cops(ring, memory_limit=2**22, keep_going=True, explain=True)
    assert (answer.undecided, answer.cop_number, answer.cop_win) == ("memory", None, None)
    assert answer.components == ((0, 700, 700, 2, "corners", 234, "domination"),)
    assert pursuit.cops(ring, timeout=0, keep_going=True).undecided == "time"
