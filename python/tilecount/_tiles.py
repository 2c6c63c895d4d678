"""The keyword `tiles`, whose shapes become files in memory."""

from __future__ import annotations

from collections.abc import Mapping
from collections.abc import Set as AbstractSet
from numbers import Number
from typing import Any

from ._errors import BadInput
from ._files import as_lists, cells_in_array, cells_in_set
from ._request import Request


def is_one_shape(tiles: Any) -> bool:
    """As opposed to several tiles, each a name or a shape."""
    if isinstance(tiles, AbstractSet):
        return bool(tiles) and all(isinstance(cell, tuple) for cell in tiles)
    if hasattr(tiles, "dtype"):
        return tiles.dtype.kind in "biuf"
    first = tiles[0] if isinstance(tiles, list | tuple) and tiles else None
    return isinstance(first, list | tuple) and bool(first) and isinstance(first[0], Number)


def drawing_of(shape: Any) -> str:
    """As in a tile file."""
    if isinstance(shape, AbstractSet):
        cells = cells_in_set(shape)
    else:
        rows = as_lists(shape)
        if rows and all(isinstance(row, str) for row in rows):
            return "\n".join(rows)
        cells, (_, columns, _) = cells_in_array(rows)
        if columns == 2 and [0, 0] in rows and len(set(map(str, rows))) == len(rows):
            raise BadInput(f"{rows} may be cells or rows; give cells as a set, or trim the array")
    if not cells:
        raise BadInput("a tile needs a cell")
    axes = 3 if any(layer for _, _, layer in cells) else 2
    return " ".join(str(tuple(cell[:axes])) for cell in cells)


def entries_of(tiles: Any) -> list[tuple[str | None, Any, object]]:
    """For each tile: its name, its shape and its copies, of which any may be None."""
    if isinstance(tiles, str):
        return [(tiles, None, None)]
    if not isinstance(tiles, Mapping):
        each = [tiles] if is_one_shape(tiles) else as_lists(tiles)
        return [(x, None, None) if isinstance(x, str) else (None, x, None) for x in each]
    entries: list[tuple[str | None, Any, object]] = []
    for name, value in tiles.items():
        if value is None or isinstance(value, str | Number):
            entries.append((name, None, value))
        elif isinstance(value, tuple) and len(value) == 2 and not isinstance(value[0], str):
            if isinstance(value[0], Number):
                raise BadInput(f"write the copies of {name} like '0-2', or its cells as a set")
            entries.append((name, *value))
        else:
            entries.append((name, value, None))
    return entries


def tiles_text(tiles: Any, request: Request) -> str:
    texts = []
    for number, (name, shape, copies) in enumerate(entries_of(tiles), 1):
        if not isinstance(copies, str | Number | None):
            raise BadInput(f"give the tile {name} as a set or a list, or as (shape, copies)")
        terms = "" if copies is None else f":{copies}"
        if shape is None:
            texts.append(f"{name}{terms}")
            continue
        name = f"tile{number}" if name is None else str(name)
        if not name.isprintable() or not name.strip() or any(mark in name for mark in ":=#,([{"):
            raise BadInput(
                f"{name!r} cannot name a tile: it is empty, or has one of : = # , ( [ {{"
            )
        source = f"<tile {number}>"
        request.files[source.encode()] = f"{name}:\n{drawing_of(shape)}\n".encode()
        texts.append(f"@{source}{terms}")
    return ",".join(texts)
