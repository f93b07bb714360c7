from itertools import product
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import pursuit


def lengths_of_losses(graph):
    """The plies of each position (bob, alice, turn) that Bob loses, straight from the rules."""
    lost = {(node, node, turn): 0 for node in graph for turn in ("bob", "alice")}
    lost |= {(bob, alice, "bob"): 0 for bob, alice in product(graph, graph) if not graph[bob]}
    for ply in range(1, 2 * len(graph) ** 2):
        new = []
        for bob, alice in product(graph, graph):
            if all((to, alice, "alice") in lost for to in graph[bob]):
                new.append((bob, alice, "bob"))
            if any((bob, to, "bob") in lost for to in graph[alice]):
                new.append((bob, alice, "alice"))
        lost = dict.fromkeys(new, ply) | lost
    return lost


@pytest.mark.parametrize("seed", range(12))
def test_every_question_agrees_with_the_rules(seed):
    names = ["farm", (1, 2), 7, frozenset("ab"), 2.5, "7", -1]
    graph = nx.gnm_random_graph(7, 8 + seed, seed=seed, directed=seed % 3 > 0)
    graph = nx.relabel_nodes(graph, dict(enumerate(names)))
    lost = lengths_of_losses(graph)
    for turn in ("bob", "alice"):
        game, pairs = pursuit.Game(graph, first=turn), list(product(graph, graph))
        values = {pair: lost.get((*pair, turn)) for pair in pairs}
        values = {pair: ("bob" if n is None else "alice", n) for pair, n in values.items()}
        bobs, alices = map(list, zip(*pairs, strict=True))
        assert game.outcome(bobs, alices).tolist() == [values[pair][0] for pair in pairs]
        for (bob, alice), value in values.items():
            assert (game.outcome(bob, alice), game.value(bob, alice)) == (value[0], value)
            play = game.line(bob, alice)
            assert (play.outcome, play.plies, len([*play.moves()])) == (*value, play.length)
            assert all(graph.has_edge(move.source, move.target) for move in play.moves())
            if value[1]:
                to = game.best_move(bob, alice)
                assert (
                    lost[(to, alice, "alice") if turn == "bob" else (bob, to, "bob")]
                    == value[1] - 1
                )
        for node in graph:
            row, column = [values[node, b] for b in graph], [values[a, node] for a in graph]
            for player, expected in [("bob", row), ("alice", column)]:
                outcomes, plies = game.slice(player, node)
                assert game.outcomes(player, node).tolist() == outcomes.tolist()
                assert [*zip(outcomes, np.where(plies < 0, None, plies), strict=True)] == expected
    counts = [sum(key[2] == turn for key in lost) for turn in ("bob", "alice")]
    assert list(game.counts()[:2]) == counts


def test_a_generated_graph_has_the_answers_of_the_command(command):
    Path("graph.txt").write_text(command("pursuit-gen rmat -n 3000 --seed 5 --degree 3"))
    made, read = pursuit.generate("rmat", 3000, seed=5, degree=3), pursuit.Graph("graph.txt")
    assert np.array_equal(made.edges(), read.edges())
    assert read.start == (made.start[0] + 1, made.start[1] + 1)
    starts = np.random.default_rng(1).integers(1, 3001, (2000, 2))
    np.savetxt("starts.txt", starts, fmt="%d")
    wins = [row["bob_wins"] for row in command("pursuit graph.txt --queries starts.txt --json")]
    assert (pursuit.Game(read).outcome(*starts.T) == "bob").tolist() == wins
    game, [report] = pursuit.Game(made), command("pursuit graph.txt --json")
    assert game.counts().lost_bob_to_move == report["lost_bob_to_move"]
    sample = game.sample(5000, seed=1)
    assert sample.bob_wins + sample.alice_wins == 5000
    assert (
        sample.interval[0]
        < (3000**2 - report["lost_bob_to_move"]) / (3000 * 2999)
        < sample.interval[1]
    )


def test_other_rules():
    house = nx.Graph([(1, 3), (1, 6), (2, 4), (3, 5), (3, 6), (4, 5), (4, 6)])
    mouse = pursuit.Game(house, exits=[1], holes=[1], endless="draw")
    assert [mouse.outcome(2, 3), mouse.outcome(6, 2), mouse.line(6, 2).ending] == [
        "draw",
        "bob",
        "exit",
    ]
    assert mouse.counts().draws_bob_to_move > 0

    ring = nx.cycle_graph(8)
    team = pursuit.Game(ring, tokens=2, may_pass=True)
    assert team.value(4, [0, 0]) == ("alice", 8)
    assert team.best_move(4, (0, 0), turn="alice") == (1, 7)
    assert team.best_move(4, (4, 0)) is None
    assert team.slice("alice", [0, 0]).plies[4] == 8
    for teams in ([[0, 0], [2, 3]], np.array([[0, 0], [2, 3]])):
        assert team.outcome([4, 5], teams).tolist() == ["alice", "alice"]

    path = nx.path_graph(4)
    outcomes = [
        pursuit.Game(nx.DiGraph([(0, 1), (2, 3)]), may_pass=who).outcome(1, 3)
        for who in (False, "bob", "alice", True)
    ]
    assert outcomes == ["alice", "bob", "alice", "bob"]
    assert pursuit.Game(path, tokens=100).outcome(0, [3] * 100) == "alice"


def test_a_map_brings_its_team_and_its_exits():
    Path("map.txt").write_text("#######\n#A.B.A#\n#.#.#.#\n#..E..#\n#######\n")
    game = pursuit.Game("map.txt")
    assert game.graph.start == ("3:1", ("1:1", "5:1"))
    assert game.line(*game.graph.start).ending == "exit"


def test_a_long_line_comes_in_pieces():
    clock = pursuit.generate("clock", 101, seed=1, starts="deepest")
    play = pursuit.Game(clock).line(*clock.start)
    assert play.plies > 4096
    assert [move.ply for move in play.moves()] == [*range(1, play.plies + 1)]


def test_a_guide_catches_a_bob_who_does_not_do_as_advised():
    graph = pursuit.generate("copwin", 50_000, seed=2)
    game = pursuit.Game(graph, memory_limit=64e6)
    edges = nx.DiGraph(graph.edges().tolist())
    guide, play = game.guide(49_000, 48_000), game.winning_line(49_000, 48_000)
    assert (guide.outcome, guide.plies, guide.is_best) == ("alice", None, False)
    assert (play.plies, play.bounds, play.ending) == (None, guide.bounds, "caught")
    assert guide.bounds[0] <= play.length <= guide.bounds[1]
    for _ in range(guide.bounds[1]):
        if guide.move is not None:
            mover = guide.bob if guide.turn == "bob" else guide.alice
            assert edges.has_edge(mover, guide.move)
            guide = guide.after(max(edges[mover]) if guide.turn == "bob" else guide.move)
    assert (guide.bob, guide.plies, guide.move) == (guide.alice, 0, None)


def test_the_deepest_start_and_the_plies_to_an_exit():
    corridor = [("a", "b"), ("b", "c"), ("c", "d")]
    assert pursuit.Game(corridor).deepest_start() == ("b", "a")
    assert pursuit.Game(corridor, exits=["d"]).line("c", "a").escape_plies == 1
    assert pursuit.Game(corridor).line("c", "a").escape_plies is None
