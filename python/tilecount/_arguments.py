"""Turns Python's values into a request: the texts of the options, as the command has them."""

from __future__ import annotations

import itertools
import operator
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any, Protocol, TypedDict

from . import _core
from ._errors import BadInput, PastLimit


class Array(Protocol):
    def tolist(self) -> Any: ...


Picture = str | os.PathLike[str] | Sequence[str] | Sequence[Sequence[int]] | Array
Board = Picture | AbstractSet[tuple[int, ...]]
Graph = str | os.PathLike[str] | Iterable[Sequence[Any]]
Clues = str | Iterable[int] | Iterable[Iterable[int]]
Weight = int | float | Fraction | Decimal | str  # a float is the decimal that Python prints for it
Weights = str | os.PathLike[str] | Iterable[tuple[str, Iterable[Sequence[Any]], Weight]]
Names = str | Iterable[str | int]
# Takes the rows of symbols in a window, and tells whether they may occur.
WindowRule = Callable[[tuple[str, ...]], object]


class Keywords(TypedDict, total=False):
    """Named as the command's options are. None is as good as leaving one out."""

    graph: Graph | None
    grid: str | None
    tiles: str | Sequence[str] | Mapping[str, int | str] | None
    moves: str | None
    colours: str | None
    board_colours: str | None
    wrap: str | None
    block: Iterable[str | Sequence[int]] | None
    cells: str | None
    layers: int | str | None
    up_to_symmetry: bool
    symbols: Names | Mapping[str | int, int | str | None] | None
    wang: str | os.PathLike[str] | Iterable[Sequence[Any]] | Mapping[str, Sequence[Any]] | None
    rule: str | Iterable[str] | WindowRule | None
    window: Sequence[int] | None  # the rows and columns that such a function sees; default: 2, 2
    apart: int | Names | Iterable[Names] | None
    around: str | Iterable[str] | None
    forbid: str | Iterable[str | Sequence[str]] | None
    border: int | Names | None
    lines: str | None
    end: str | Sequence[int] | Iterable[str | Sequence[int]] | None  # one cell, or a list of them
    spanning: bool
    gaps: bool
    weight: Mapping[str, Weight] | Iterable[str] | None
    weights: Weights | None
    period: str | Sequence[int] | None
    most: str | None
    fewest: str | None
    clues: str | None
    rows: Clues | None
    cols: Clues | None
    format: str | None
    from_picture: Picture | None
    size: int | None
    palette: int | None
    given: Picture | None
    mod: int | str | None
    method: str | None
    check: bool
    threads: int | None
    memory: int | str | None
    time_limit: float | str | None
    simd: str | None
    order: str | None
    checkpoint: str | os.PathLike[str] | None
    checkpoint_interval: float | str | None


CLUE_KEYWORDS = {"clues", "rows", "cols", "format", "from_picture", "given"}
MOST_WINDOWS = 1 << 17
FLAG_KEYWORDS = {"check", "gaps", "spanning", "up_to_symmetry"}
# Those that only some commands take.
TAKERS = {
    "mod": {"count", "sequence", "recurrence"},
    "check": {"count", "sequence", "recurrence"},
    "checkpoint": {"count", "sequence"},
    "checkpoint_interval": {"count", "sequence"},
    "order": {"count"},
}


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


def board_of_array(rows: list[Any]) -> _core.Board:
    """It is indexed by row, column and perhaps layer; 1 is a cell."""
    if not all(isinstance(row, list) for row in rows):
        raise BadInput("give a board's rows as strings or lists, or its cells as a set")
    stacks = [[x if isinstance(x, list) else [x] for x in row] for row in rows]
    columns = {len(row) for row in stacks} or {0}
    layers = {len(stack) for row in stacks for stack in row} or {1}
    if len(columns) > 1 or len(layers) > 1:
        raise BadInput("the rows of a board must be equally long")
    cells = [
        (r, c, d)
        for r, row in enumerate(stacks)
        for c, stack in enumerate(row)
        for d, value in enumerate(stack)
        if is_set(value)
    ]
    return _core.board_of_cells(cells, (len(rows), *columns, *layers))


def joined(values: Any, separator: str) -> str:
    if isinstance(values, str):
        return values
    return separator.join(x if isinstance(x, str) else str(operator.index(x)) for x in values)


def clue_text(clues: Any) -> str:
    if isinstance(clues, str):
        return clues
    lines = (line if isinstance(line, Iterable) else [line] for line in as_lists(clues))
    return "/".join(joined(line, " ") or "0" for line in lines)


def rule_texts(name: str, value: Any) -> list[str | bytes]:
    """As option_texts, for the options of local rules."""
    if isinstance(value, str | int):
        return [str(value)]
    if isinstance(value, Mapping):
        return [",".join(f"{a}" if b is None else f"{a}:{b}" for a, b in value.items())]
    entries = as_lists(value)
    if name in ("symbols", "border", "apart") and all(isinstance(x, str | int) for x in entries):
        return [joined(entries, ",")] if entries else []
    return [joined(entry, "/" if name == "forbid" else ",") for entry in entries]


def forbidden_windows(rule: WindowRule, keywords: Keywords) -> bytes:
    """Calls the function on every window, and lists those that it turns down."""
    if keywords.get("symbols") is None:
        raise BadInput("a rule that is a function needs symbols")
    text = "".join(map(str, rule_texts("symbols", keywords["symbols"])))
    symbols = [entry.split(":")[0].strip() for entry in text.split(",")]
    rows, columns = keywords.get("window") or (2, 2)
    if min(rows, columns) < 1:
        raise BadInput("a window needs a row and a column")
    if rows * columns > 64 or len(symbols) ** (rows * columns) > MOST_WINDOWS:
        raise PastLimit(f"the rule is too large to tabulate: the limit is {MOST_WINDOWS} windows")
    lines = ["".join(line) for line in itertools.product(symbols, repeat=columns)]
    windows = itertools.product(lines, repeat=rows)
    return "\n".join("/".join(window) for window in windows if not rule(window)).encode()


def end_texts(value: Any, on_graph: bool) -> list[str | bytes]:
    """On a graph, a number names a vertex. On a grid, numbers make up a cell."""
    ends = [value] if isinstance(value, str | int) else as_lists(value)
    if on_graph:
        return [str(end) for end in ends]
    if ends and not any(isinstance(end, Iterable) for end in ends):
        ends = [ends]
    return [joined(end, ",") for end in ends]


def option_texts(name: str, value: Any, keywords: Keywords) -> list[str | bytes]:
    """What would follow the option on a command line, once for each time that it is given."""
    words = ("grid", "moves", "wrap", "cells", "clues", "format", "lines", "colours")
    if name in words and not isinstance(value, str):
        raise TypeError(f"{name} must be a string")
    if name == "checkpoint":
        return [os.fsencode(value)]
    if name in ("symbols", "rule", "apart", "around", "forbid", "border"):
        return rule_texts(name, value)
    if name == "end":
        return end_texts(value, keywords.get("graph") is not None)
    if name == "tiles":
        is_mapping = isinstance(value, Mapping)
        return [joined([f"{a}:{b}" for a, b in value.items()] if is_mapping else value, ",")]
    if name == "weight":
        if isinstance(value, Mapping):
            return [f"{tile}={weight}" for tile, weight in value.items()]
        return [value] if isinstance(value, str) else list(value)
    if name == "period":
        return [joined(value, "x")]
    if name == "block":
        blocks = [value] if isinstance(value, str) else as_lists(value)
        if not all(isinstance(each, Iterable) for each in blocks):
            raise BadInput("block takes a list of cells, like [(1, 1)]")
        return [joined(each, ",") for each in blocks]
    if name in ("rows", "cols"):
        text, kind = clue_text(value), keywords.get("clues")
        if kind not in ("runs", None) and " " in text and not isinstance(value, str):
            raise BadInput(f"with clues='{kind}', each line has one number")
        return [text]
    # A float like 1e9 + 7 is exact, but one like 1e18 + 9 has already lost its last digits.
    is_whole = isinstance(value, float) and value.is_integer() and value < 2**53
    return [str(int(value) if is_whole else value)]


def set_board(request: _core.Request, board: Any, keywords: Keywords, may_grow: bool) -> bool:
    """Returns whether it is a picture or a file."""
    if keywords.get("format") == "matrix" and not isinstance(board, str | os.PathLike):
        rows = (
            row if isinstance(row, str) else "".join("01"[is_set(x)] for x in row)
            for row in as_lists(board)
        )
        board = "\n".join(rows) + "\n"
    if isinstance(board, AbstractSet):
        if any(len(cell) not in (2, 3) for cell in board):
            raise BadInput("a cell is (row, column) or (row, column, layer)")
        cells = [[*map(operator.index, cell), 0][:3] for cell in board]
        request.ready_board = _core.board_of_cells(cells, None)
        return False
    if isinstance(board, str):
        is_family = may_grow and is_path(board) and not os.path.isfile(board)
        if is_family or (_core.is_size(board) and keywords.get("format") is None):
            request.board = board
            return False
    elif not isinstance(board, os.PathLike):
        board = as_lists(board)
        if not board or not all(isinstance(row, str) for row in board):
            request.ready_board = board_of_array(board)
            return False
    is_id = keywords.get("format") == "pattern" and isinstance(board, str) and ":" in board
    content, request.board = (board.encode(), "game id") if is_id else text_of(board)
    request.give("board", content)
    return True


def request_of(command: str, board: Any, keywords: Keywords) -> _core.Request:
    may_grow = command in ("sequence", "recurrence", "growth")
    used = {name: x for name, x in keywords.items() if x is not None and x is not False}
    barred = {name for name in used.keys() & TAKERS if command not in TAKERS[name]}
    for name in barred | (keywords.keys() - Keywords.__annotations__.keys()):
        raise TypeError(f"unexpected keyword argument '{name}'")
    if may_grow and used.keys() & CLUE_KEYWORDS:
        raise BadInput("a family is a board with N in it, not a grid with clues")

    request = _core.Request(command)
    if callable(rule := keywords.get("rule")):
        del used["rule"]
        if windows := forbidden_windows(rule, keywords):
            request.give("window", windows)
    elif "window" in used:
        raise BadInput("window goes with a rule that is a function")
    used.pop("window", None)
    is_picture = board is not None and set_board(request, board, keywords, may_grow)
    for name, value in used.items():
        option = name.replace("_", "-")
        if name in FILE_READERS:
            content, source = FILE_READERS[name](value)
            request.give(option, content)
            request.set(option, source)
        elif name in FLAG_KEYWORDS and not value:
            continue
        elif name != "cells" or (value and (is_picture or "from_picture" in used)):
            for text in option_texts(name, value, keywords):
                request.set(option, text)
    return request
