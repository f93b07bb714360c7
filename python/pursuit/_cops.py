"""The classical game of Cops and Robber."""

import reprlib
import time
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from . import _native
from ._arguments import U32, Limits, maybe_whole
from ._graph import as_graph


class Bounds(NamedTuple):
    """The bounds on one component, and what settles each.

    A reason is "trivial", "corners", "girth", "domination" or "search". It is about the `core`:
    the vertices that are left without corners, which have the same cop number.
    """

    first: Any
    """One of its nodes."""
    vertices: int
    core: int
    lower_bound: int
    lower_reason: str
    upper_bound: int
    upper_reason: str


class Turn(NamedTuple):
    """Where the robber is, and the cops in his component."""

    cops: tuple[Any, ...]
    robber: Any


@dataclass(frozen=True)
class CopAnswer:
    """What `cops` has found."""

    cop_number: int | None
    """None if it is over `max_cops`, if `cops` was given, or if the graph is undecided."""
    cop_win: bool | None
    """Whether the cops that were allowed suffice. None if the graph is undecided."""
    lower_bound: int
    upper_bound: int
    capture_time: int | None
    """The cops' turns against the robber's best start and play."""
    start: tuple[Any, ...] | None
    """A best start of the cops."""
    undecided: Literal["time", "memory"] | None
    """What ran out, with `keep_going`."""
    components: tuple[Bounds, ...]
    """With `explain`. Their bounds add up."""
    line: tuple[Turn, ...]
    """With `explain`: the starts, then the position after each turn and the robber's reply."""

    def __repr__(self) -> str:
        # The start, the components and the line can each be as long as the graph is large.
        shown = [
            f"{name}=<{len(value)} items>"
            if name in ("components", "line") and value
            else f"{name}={reprlib.repr(value)}"
            for name, value in vars(self).items()
        ]
        return f"CopAnswer({', '.join(shown)})"


def cops(
    graph: object,
    *,
    capture_time: bool = False,
    explain: bool = False,
    cops: int | None = None,
    max_cops: int | None = None,
    lazy: bool = False,
    directed: bool | None = None,
    keep_going: bool = False,
    timeout: float | None = None,
    memory_limit: float | None = None,
    threads: int | None = None,
) -> CopAnswer:
    """How many cops catch the robber, how soon, and why.

    The cops choose their starts, then the robber, and the cops move first. Everyone may pass.

    Args:
        graph: A `Graph` or any source of one.
        capture_time: Also find the capture time and a best start.
        explain: Also give those, the reasons for both bounds, and a line of best play.
        cops: Ask only whether this many suffice. A capture time is then for all of them.
        max_cops: Try no more than this many.
        lazy: Only one cop moves in a turn.
        directed: Whether edges keep their directions. One-way edges need this, except in a
            plain list of edges, which goes both ways.
        keep_going: Where the search runs out of time or memory, return the bounds found
            in place of a TimeoutError or MemoryError.
    """
    began, limits = time.monotonic(), Limits.of(timeout, memory_limit, threads)
    if cops is not None and max_cops is not None:
        raise ValueError("give cops or max_cops, not both")
    played = as_graph(graph, limits, directed=directed, for_cops=True)
    directed = played._keeps_directions if directed is None else directed
    if directed is None and not played._built.is_undirected():
        raise ValueError(
            "the graph has one-way edges, and this game is played on undirected graphs; "
            "pass directed=True to keep them, or directed=False to take each both ways"
        )
    asked = {
        "cops": maybe_whole("cops", cops, 1, U32),
        "max_cops": maybe_whole("max_cops", max_cops, 1, U32),
        "lazy": lazy,
        "directed": bool(directed),
        "capture_time": capture_time or explain,
        "explain": explain,
    }
    found = _native.cops(played._built, asked, limits.since(began))
    error, upper_bound, nodes = found["error"], found["upper_bound"], played._nodes
    undecided: Literal["time", "memory"] | None = None
    if keep_going and isinstance(error, TimeoutError | MemoryError):
        undecided = "time" if isinstance(error, TimeoutError) else "memory"
    elif error is not None:
        raise error
    cop_win = None if undecided else upper_bound <= (cops or max_cops or upper_bound)
    turns, start = found["capture"] or (None, None)
    return CopAnswer(
        cop_number=upper_bound if cop_win and cops is None else None,
        cop_win=cop_win,
        lower_bound=found["lower_bound"],
        upper_bound=upper_bound,
        capture_time=turns,
        start=None if start is None else nodes.named(start),
        undecided=undecided,
        components=tuple(Bounds(nodes.all[row[0]], *row[1:]) for row in found["components"]),
        line=tuple(Turn(nodes.named(team), nodes.all[robber]) for team, robber in found["line"]),
    )


def cop_number(
    graph: object,
    *,
    lazy: bool = False,
    directed: bool | None = None,
    timeout: float | None = None,
    memory_limit: float | None = None,
    threads: int | None = None,
) -> int:
    """The least number of cops that catch the robber. `cops` also gives the time and a start."""
    answer = cops(
        graph,
        lazy=lazy,
        directed=directed,
        timeout=timeout,
        memory_limit=memory_limit,
        threads=threads,
    )
    return answer.upper_bound
