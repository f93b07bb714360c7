"""The arguments that hold nodes: lists, masks, and nodes that look like lists."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import pursuit

MASK = [False, False, False, True, False]
each_rule = pytest.mark.parametrize("rule", ["exits", "holes"])


def table(graph, **rules):
    game = pursuit.Game(graph, may_pass=True, **rules)
    return [game.slice("bob", node).plies.tolist() for node in game.nodes]


@each_rule
@pytest.mark.parametrize("nodes", [range(5), [0, 1, 5, 7, 9], "edcba"])
def test_a_mask_selects_the_nodes_that_it_marks(rule, nodes):
    path = list(nx.path_graph(nodes).to_directed().edges)
    expected = table(path, **{rule: [nodes[3]]})
    assert expected != table(path, **{rule: list(nodes[:2])})
    for mask in (MASK, tuple(MASK), iter(MASK), np.array(MASK)):
        assert table(path, **{rule: mask}) == expected


@each_rule
@pytest.mark.parametrize(
    ("selection", "error", "message"),
    [
        (MASK[:4], ValueError, "each of the 5 nodes"),
        (np.array(MASK, int), ValueError, "dtype=bool"),
        (np.array([MASK]), ValueError, "one dimension"),
        (pd.Series(MASK), TypeError, "labels or its order"),
        (pd.DataFrame([[3, 4]]), ValueError, "one dimension"),
        (dict(enumerate(MASK)), TypeError, "if marked"),
        ([3, True], TypeError, "not nodes of this graph"),
        (3, TypeError, r"=\[3\]"),
    ],
)
def test_a_doubtful_selection_is_refused(rule, selection, error, message):
    with pytest.raises(error, match=message):
        pursuit.Game(nx.path_graph(5), **{rule: selection})


@each_rule
@pytest.mark.parametrize("node", [(0, 1), frozenset([0, 1])])
def test_a_node_is_not_taken_for_its_members(rule, node):
    path = nx.path_graph([0, 1, 2, node, ()])
    with pytest.raises(TypeError, match="is itself a node"):
        pursuit.Game(path, **{rule: node})
    assert table(path, **{rule: [node]}) == table(nx.path_graph(5), **{rule: [3]})
    assert table(path, **{rule: list(node)}) == table(nx.path_graph(5), **{rule: (0, 1)})
    with pytest.raises(ValueError, match="is one node"):
        pursuit.Game(path).outcome([2, 2], node)


@pytest.mark.parametrize("graph", [nx.path_graph(5), [(0, 1), (1, 2)], [(0, 1), (1, 9)]])
def test_a_mask_is_not_taken_for_starts(graph):
    game, team = pursuit.Game(graph), pursuit.Game(graph, tokens=2)
    for question in [
        lambda: game.outcome(MASK, [0] * 5),
        lambda: game.outcome([0] * 5, np.array(MASK)),
        lambda: game.value(True, 0),
        lambda: team.value(0, [True, False]),
    ]:
        with pytest.raises(TypeError, match="not nodes of this graph"):
            question()


def test_true_and_false_may_be_nodes():
    path = nx.path_graph([True, "a", False])
    assert table(path, exits=[False]) == table(nx.path_graph(3), exits=[2])


def test_an_edge_list_has_only_the_nodes_that_occur():
    assert pursuit.cop_number([(1, 2), (2, 3)]) == 1
    assert pursuit.cop_number(pursuit.Graph([(1, 2), (2, 3)], vertices=4)) == 2
    game = pursuit.Game([(1, 5), (5, 9)])
    for absent in (0, 4, 10, 2**63):
        with pytest.raises(KeyError):
            game.outcome(absent, 1)
        with pytest.raises(KeyError):
            game.outcome(np.array([1, absent, 9], np.uint64), [5, 5, 5])
