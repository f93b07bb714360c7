"""A two-token chase on directed graphs, and cop numbers.

`Game` answers who wins, how soon and how. `cop_number` and `cops` play Cops and Robber.
Each takes a networkx graph, an adjacency matrix, an edge list, a path, or a `Graph`.
"""

from ._answers import Counts, Move, Outcome, Play, Player, Sample, Slice, Value
from ._cops import Bounds, CopAnswer, Turn, cop_number, cops
from ._game import Game
from ._graph import Graph, generate, read
from ._guide import Guide

__all__ = [
    "Bounds",
    "CopAnswer",
    "Counts",
    "Game",
    "Graph",
    "Guide",
    "Move",
    "Outcome",
    "Play",
    "Player",
    "Sample",
    "Slice",
    "Turn",
    "Value",
    "cop_number",
    "cops",
    "generate",
    "read",
]
