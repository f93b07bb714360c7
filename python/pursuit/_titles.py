"""Which columns of a table hold the ends of its edges, by their titles."""

import re
from collections.abc import Sequence
from itertools import product
from typing import Any

# The words for a source and a target, as in the header of a file. The first pair found counts.
_PAIRS = (
    ("source", "target"),
    ("source", "destination"),
    ("source", "dest"),
    ("src", "dst"),
    ("src", "dest"),
    ("src", "tgt"),
    ("from", "to"),
    ("origin", "destination"),
    ("1", "2"),
    ("u", "v"),
    ("v", "w"),
    ("start", "end"),
)

# What may stand before or after such a word, as in `from_node_id` or `node1`.
_STEMS = ("", "id", "node", "nodeid", "vertex", "vertexid")


def known_ends(titles: Sequence[Any]) -> tuple[int, int] | None:
    """The places of the source and the target, if a known pair of titles names them."""
    plain = ["".join(_words(title)) for title in titles]
    for words, stem in product(_PAIRS, _STEMS):
        for source, target in ([word + stem for word in words], [stem + word for word in words]):
            if plain.count(source) == plain.count(target) == 1:
                return plain.index(source), plain.index(target)
    return None


def speak_against_order(titles: Sequence[Any]) -> bool:
    """Whether two titles suggest anything but a source and then a target, as `to_city` does."""
    first, second = (set(_words(title)) for title in titles)
    # A word that both titles have, such as the 2 of `layer_2_a` and `layer_2_b`, says nothing.
    is_turned = any(
        target in first - second or source in second - first for source, target in _PAIRS
    )
    return is_turned or "weight" in first | second


def _words(title: Any) -> list[str]:
    """The words of a title in lower case. A title that only numbers its column has none."""
    if not isinstance(title, str) or title.isdigit():
        return []
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", title)
    return re.findall(r"[^\W_]+", spaced.lower())
