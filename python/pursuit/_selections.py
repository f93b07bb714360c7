"""The arguments that select some nodes: `exits` and `holes`."""

from collections.abc import Iterable, Mapping, Sized
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._nodes import BOOLEANS, Nodes


def selected(name: str, selection: Any, nodes: Nodes) -> NDArray[np.uint32]:
    """The numbers of the nodes that the argument `name` lists, or marks in a Boolean mask."""
    _refuse_one_node(name, selection, nodes)
    if isinstance(selection, Mapping) and _are_booleans(selection.values()):
        raise TypeError(
            f"{name} maps nodes to True and False; "
            f"pass [node for node, marked in {name}.items() if marked]"
        )
    values: Any = selection if isinstance(selection, Sized) else list(selection)
    if _are_booleans(values) and not nodes.has_booleans:
        return _marked(name, values, nodes)
    if len(values) == len(nodes) > 2 and _are_zeros_and_ones(values):
        raise ValueError(
            f"{name} has a 0 or a 1 for each node, and may be a mask or the nodes 0 and 1; "
            f"pass np.array({name}, dtype=bool) for a mask, or set({name}) for the nodes"
        )
    return nodes.numbers(values)


def _refuse_one_node(name: str, selection: Any, nodes: Nodes) -> None:
    if isinstance(selection, str | bytes) or not isinstance(selection, Iterable):
        raise TypeError(f"{name} is a list of nodes, not one node; pass {name}=[{selection!r}]")
    # The empty tuple is the default, which selects nothing even where it is a node.
    if selection in nodes and selection != ():
        raise TypeError(
            f"{name} is a list of nodes, and {selection!r} is itself a node; "
            f"pass {name}=[{selection!r}] for that node, "
            f"or {name}={list(selection)!r} for its members"
        )


def _are_booleans(values: Any) -> bool:
    return len(values) > 0 and BOOLEANS.issuperset(map(type, values))


def _are_zeros_and_ones(values: Any) -> bool:
    return all(isinstance(value, int | float | np.number) and value in (0, 1) for value in values)


def _marked(name: str, mask: Any, nodes: Nodes) -> NDArray[np.uint32]:
    # A pandas Series has labels, which need not be in the order of the nodes.
    if hasattr(mask, "iloc"):
        raise TypeError(
            f"{name} is a Series of True and False, which may go by its labels or its order; "
            f"pass {name}.index[{name}] for the labels, or {name}.to_numpy() for the order"
        )
    if len(mask) != len(nodes):
        raise ValueError(
            f"a mask for {name} has an entry for each of the {len(nodes)} nodes, "
            f"and this has {len(mask)}"
        )
    return np.flatnonzero(mask).astype(np.uint32)
