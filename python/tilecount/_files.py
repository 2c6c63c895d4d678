"""Python's values as the files that the command would read."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ._errors import BadInput
from ._pictures import Drawable
from ._request import LISTED_GRAPH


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


def cells_in_set(cells: Iterable[Sequence[int]]) -> list[list[int]]:
    if any(len(cell) not in (2, 3) for cell in cells):
        raise BadInput("a cell is (row, column) or (row, column, layer)")
    return [[*map(operator.index, cell), 0][:3] for cell in cells]


def cells_in_array(rows: list[Any]) -> tuple[list[list[int]], tuple[int, ...]]:
    """Also its three sides. It is indexed by row, column and perhaps layer; 1 is a cell."""
    if not all(isinstance(row, list) for row in rows):
        raise BadInput("give the rows as strings or lists, or the cells as a set")
    stacks = [[x if isinstance(x, list) else [x] for x in row] for row in rows]
    columns = {len(row) for row in stacks} or {0}
    layers = {len(stack) for row in stacks for stack in row} or {1}
    if len(columns) > 1 or len(layers) > 1:
        raise BadInput("the rows of an array must be equally long")
    cells = [
        [r, c, d]
        for r, row in enumerate(stacks)
        for c, stack in enumerate(row)
        for d, value in enumerate(stack)
        if is_set(value)
    ]
    return cells, (len(rows), *columns, *layers)


def text_of(picture: Any) -> tuple[bytes, str]:
    """The bytes of a picture, and what messages call it. In an array, 1 is filled."""
    if is_path(picture):
        try:
            return Path(picture).read_bytes(), os.fspath(picture)
        except OSError as error:
            raise BadInput(f"cannot read {picture}: {error.strerror}") from error
    if isinstance(picture, Drawable):  # a way, or a puzzle's givens
        return str(picture).encode(), "picture"
    rows = [picture] if isinstance(picture, str) else as_lists(picture)
    lines = (row if isinstance(row, str) else "".join(".#"[is_set(x)] for x in row) for row in rows)
    return "\n".join(lines).encode(), "picture"


def is_networkx(graph: object) -> bool:
    return hasattr(graph, "nodes") and hasattr(graph, "edges")


def edges_of(graph: Any, vertices: dict[str, Any]) -> tuple[bytes, str]:
    """From a path, the text of a file, or tuples (u, v), (u, v, weight) and, if alone, (u,).

    Adds the caller's vertices to `vertices`, by the names that they get.
    """
    if isinstance(graph, str | os.PathLike):
        return text_of(graph)
    if is_networkx(graph):
        if graph.is_directed():
            raise BadInput("a graph's edges have no direction here; pass graph.to_undirected()")
        graph = [*((vertex,) for vertex in graph.nodes), *graph.edges(data="weight", default=1)]
    edges = [list(edge) for edge in as_lists(graph)]
    for edge in edges:
        if len(edge) > 1 and edge[0] == edge[1]:
            raise BadInput(f"the graph has a loop at {edge[0]!r}; remove it")
    names: dict[Any, str] = {}
    for vertex in (vertex for edge in edges for vertex in edge[:2]):
        name = names.setdefault(vertex, str(vertex))  # 1 and 1.0 are one vertex
        if not name or any(mark in name for mark in '"#\r\n'):
            raise BadInput(
                f'{name!r} cannot name a vertex: it is empty, or has #, " or a line break'
            )
        if vertices.setdefault(name, vertex) != vertex:
            raise BadInput(f"the vertices {vertices[name]!r} and {vertex!r} print alike")
    words = ([*map(names.get, edge[:2]), *edge[2:]] for edge in edges)
    lines = (" ".join(f'"{word}"' for word in line) for line in words)
    return "\n".join(lines).encode(), LISTED_GRAPH


def weights_of(weights: Any, on_graph: bool) -> tuple[bytes, str]:
    """From a path, the text of a file, or tuples (tile, cells, weight), with cells as in odds."""
    if isinstance(weights, str | os.PathLike):
        return text_of(weights)

    def word_of(cell: Sequence[Any]) -> str:
        if on_graph or isinstance(cell[0], str):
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
