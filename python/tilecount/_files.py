"""Python's values as the files that the command would read."""

from __future__ import annotations

import operator
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ._errors import BadInput


def is_path(value: object) -> bool:
    """A string of one line is a path, unless it has nothing but a picture's marks."""
    if isinstance(value, str):
        return "\n" not in value and bool(
            value.strip(".#Xx? ") and ("^" not in value or value.strip("^v#Xx "))
        )
    return isinstance(value, os.PathLike)


def as_lists(value: Any) -> list[Any]:
    return list(value.tolist() if hasattr(value, "tolist") else value)


def is_set(value: Any) -> bool:
    if value not in (0, 1):
        raise BadInput(f"an array must hold only 0 and 1, or False and True, not {value!r}")
    return bool(value)


def text_of(picture: Any) -> tuple[bytes, str]:
    """The bytes of a picture, and what messages call it. In an array, 1 is filled."""
    if is_path(picture):
        try:
            return Path(picture).read_bytes(), os.fspath(picture)
        except OSError as error:
            raise BadInput(f"cannot read {picture}: {error.strerror}") from error
    rows = [picture] if isinstance(picture, str) else as_lists(picture)
    lines = (row if isinstance(row, str) else "".join(".#"[is_set(x)] for x in row) for row in rows)
    return "\n".join(lines).encode(), "picture"


def edges_of(graph: Any) -> tuple[bytes, str]:
    """From a path, the text of a file, or tuples (u, v), (u, v, weight) and, if alone, (u,)."""
    if isinstance(graph, str | os.PathLike):
        return text_of(graph)
    if hasattr(graph, "nodes"):  # as in NetworkX
        graph = [*((vertex,) for vertex in graph.nodes), *graph.edges(data="weight", default=1)]
    edges = [[str(vertex) for vertex in edge] for edge in as_lists(graph)]
    for name in (name for edge in edges for name in edge):
        if not name or any(mark in name for mark in '"#\r\n'):
            raise BadInput(
                f'{name!r} cannot name a vertex: it is empty, or has #, " or a line break'
            )
    return "\n".join(" ".join(f'"{name}"' for name in edge) for edge in edges).encode(), "graph"


def weights_of(weights: Any) -> tuple[bytes, str]:
    """From a path, the text of a file, or tuples (tile, cells, weight), with cells as in odds."""
    if isinstance(weights, str | os.PathLike):
        return text_of(weights)

    def word_of(cell: Sequence[Any]) -> str:
        if isinstance(cell[0], str):
            return f'"{cell[0]}"' + "".join(f"@{layer + 1}" for layer in cell[1:])
        return ",".join(str(operator.index(place) + 1) for place in cell)

    lines = (f"{tile} {' '.join(map(word_of, cells))} {weight}" for tile, cells, weight in weights)
    return "\n".join(lines).encode(), "weights"


def wang_tiles_of(tiles: Any) -> tuple[bytes, str]:
    """From a path, the text of a file, or the four colours of each tile, perhaps by its name."""
    if isinstance(tiles, str | os.PathLike):
        return text_of(tiles)
    named = tiles.items() if isinstance(tiles, Mapping) else enumerate(as_lists(tiles), 1)
    lines = (f"{name}: {' '.join(map(str, colours))}" for name, colours in named)
    return "\n".join(lines).encode(), "wang"


FILE_READERS = {
    "graph": edges_of,
    "weights": weights_of,
    "wang": wang_tiles_of,
    "from_picture": text_of,
    "given": text_of,
}
