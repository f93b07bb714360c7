"""Limits, interruptions, threads and processes, and arguments that make no sense."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import pursuit

RING = [(0, 1), (1, 2), (2, 0)]


def endless_work(game, **options):
    """No machine finishes this."""
    return game.sample(2**63, **options)


def test_ctrl_c_stops_a_call_and_leaves_the_game_ready():
    game = pursuit.Game(RING)
    # The timer's thread can only run while the call has let go of the GIL.
    threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        endless_work(game)
    assert game.counts().lost_bob_to_move == 6


def test_a_timeout_belongs_to_one_call():
    game = pursuit.Game(pursuit.generate("clock", 2000, seed=1), timeout=0)
    with pytest.raises(TimeoutError):
        game.counts()
    assert game.value(0, 0, timeout=float("inf")) == ("alice", 0)
    assert endless_work(game, timeout=0.01).open > 2**62


def test_a_read_that_blocks_times_out():
    os.mkfifo("pipe")
    with pytest.raises(TimeoutError):
        pursuit.Graph("pipe", timeout=0.01)
    assert pursuit.cop_number(RING) == 1
    open("pipe", "w").close()


def test_memory_limits_hold_for_building_reading_and_solving():
    Path("many.g6").write_text("Ch\n" * 10_000)
    clock = pursuit.generate("clock", 5000, seed=1)
    for job in [
        lambda: pursuit.Graph(RING, vertices=5e8, memory_limit=1e6),
        lambda: pursuit.read("many.g6", memory_limit=4e6),
        lambda: pursuit.generate("random", 1e8, seed=1, memory_limit=1e6),
        lambda: pursuit.Game(clock, memory_limit=2e5).slice("bob", 0),
        lambda: pursuit.Game(clock, tokens=100).counts(),
    ]:
        with pytest.raises(MemoryError):
            job()


def test_threads_share_a_game():
    graph = pursuit.generate("random", 3000, seed=2)
    game, alone = pursuit.Game(graph), pursuit.Game(graph, threads=1)
    with ThreadPoolExecutor(4) as pool:
        for bob, row in enumerate(pool.map(lambda bob: game.outcomes("bob", bob), range(20))):
            assert np.array_equal(row, alone.outcomes("bob", bob))


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_does_not_hang():
    torus = nx.grid_2d_graph(6, 6, periodic=True)
    assert pursuit.cop_number(torus) == 3
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(pursuit.cop_number, [torus] * 4).get(timeout=120) == [3] * 4


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: pursuit.Game(RING).outcome(3, 0), KeyError),
        (lambda: pursuit.Game(RING).outcome(-1, 0), KeyError),
        (lambda: pursuit.Game(RING).value("0", 1), KeyError),
        (lambda: pursuit.Game(RING).outcome(np.array([2**32]), np.array([0])), KeyError),
        (lambda: pursuit.Game(RING).outcome(np.array([0.5]), np.array([0])), KeyError),
        (lambda: pursuit.Game(nx.path_graph("ab")).outcome(["a"], ["c"]), KeyError),
        (lambda: pursuit.Game([]).outcomes("bob", 0), KeyError),
        (lambda: pursuit.Game(RING, exits=[9]), KeyError),
        (lambda: pursuit.Game(RING).outcome([0, 1], [2]), ValueError),
        (lambda: pursuit.Game(RING).outcome([0, 1], 2), ValueError),
        (lambda: pursuit.Game(RING).outcome(0, 1, turn="Bob"), ValueError),
        (lambda: pursuit.Game(RING, tokens=2).outcome(0, 1), ValueError),
        (lambda: pursuit.Game(RING, tokens=2).outcome([0, 0], [[1], [1, 1, 1]]), ValueError),
        (lambda: pursuit.Game(RING, tokens=2).slice("bob", 0), ValueError),
        (lambda: pursuit.Game(RING, tokens=0), ValueError),
        (lambda: pursuit.Game(RING, tokens=10**9), ValueError),
        (lambda: pursuit.Game(RING, endless="never"), ValueError),
        (lambda: pursuit.Game(RING, timeout=float("nan")), ValueError),
        (lambda: pursuit.Game(RING, threads=-1), ValueError),
        (lambda: pursuit.Game(RING, memory_limit="8G"), TypeError),
        (lambda: pursuit.Game(nx.path_graph("ab"), exits="ab"), TypeError),
        (lambda: pursuit.Graph(RING, vertices=2), ValueError),
        (lambda: pursuit.Graph([("a", "b")], vertices=2), ValueError),
        (lambda: pursuit.Graph(nx.path_graph(2), vertices=2), ValueError),
        (lambda: pursuit.Graph(np.eye(3), format="matrix", vertices=3), ValueError),
        (lambda: pursuit.Graph(RING, format="matrix"), ValueError),
        (lambda: pursuit.Graph(RING, format="csv"), ValueError),
        (lambda: pursuit.Graph(RING, columns=(1, 3)), ValueError),
        (lambda: pursuit.Graph(RING, columns=("a", "b")), ValueError),
        (lambda: pursuit.Graph(RING, header=True), TypeError),
        (lambda: pursuit.Graph("file", colums=(1, 2)), TypeError),
        (lambda: pursuit.Graph("file", columns=(0, 1)), ValueError),
        (lambda: pursuit.Graph("file", format="xls"), ValueError),
        (lambda: pursuit.generate("wheel", 9, seed=1), ValueError),
        (lambda: pursuit.generate("path", 9, seed=1, degree=2), ValueError),
        (lambda: pursuit.cops(RING, cops=1, max_cops=1), ValueError),
    ],
)
def test_a_bad_argument_raises_what_python_users_expect(call, error):
    with pytest.raises(error):
        call()
