"""Turns Python's values into the library's problems and options."""

from __future__ import annotations

import operator
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from pathlib import Path
from typing import Any, Protocol, TypedDict

from . import _core
from ._errors import BadInput


class Array(Protocol):
    def tolist(self) -> Any: ...


Picture = str | os.PathLike[str] | Sequence[str] | Sequence[Sequence[int]] | Array
Board = Picture | AbstractSet[tuple[int, ...]]
Clues = str | Iterable[int] | Iterable[Iterable[int]]


class Keywords(TypedDict, total=False):
    """Named as the command's options are. None is as good as leaving one out."""

    tiles: str | Sequence[str] | Mapping[str, int | str] | None
    moves: str | None
    wrap: str | None
    block: Iterable[str | Sequence[int]] | None
    cells: str | None
    up_to_symmetry: bool
    clues: str | None
    rows: Clues | None
    cols: Clues | None
    format: str | None
    from_picture: Picture | None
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


TILE_KEYWORDS = {"tiles", "moves", "wrap", "block", "up_to_symmetry"}
CLUE_KEYWORDS = {"clues", "rows", "cols", "format", "from_picture", "given"}
RECURRENCE_KEYWORDS = {"mod", "check"}
SEQUENCE_KEYWORDS = RECURRENCE_KEYWORDS | {"checkpoint", "checkpoint_interval"}
COUNT_KEYWORDS = SEQUENCE_KEYWORDS | {"order"}


def in_use(keywords: Keywords) -> set[str]:
    return {name for name, value in keywords.items() if value is not None and value is not False}


def options_of(keywords: Keywords, takes: AbstractSet[str] = frozenset()) -> _core.Options:
    """`takes` has those of COUNT_KEYWORDS that the function has a use for."""
    barred = in_use(keywords) & (COUNT_KEYWORDS - takes)
    for name in barred | (keywords.keys() - Keywords.__annotations__.keys()):
        raise TypeError(f"unexpected keyword argument '{name}'")

    for name in in_use(keywords) & {"moves", "wrap", "cells", "clues", "format"}:
        if not isinstance(keywords.get(name), str):
            raise TypeError(f"{name} must be a string")

    def text(name: str) -> str | None:
        value = keywords.get(name)
        # A float like 1e9 + 7 is exact, but one like 1e18 + 9 has already lost its last digits.
        if isinstance(value, float) and value.is_integer() and value < 2**53:
            value = int(value)
        return None if value is None else str(value)

    return _core.Options(
        text("mod"),
        text("method") or "",
        bool(keywords.get("check")),
        text("threads"),
        text("memory"),
        text("time_limit"),
        text("simd") or "",
        text("order") or "",
        os.fsencode(keywords.get("checkpoint") or ""),
        text("checkpoint_interval"),
    )


def is_path(value: object) -> bool:
    """A string of one line is a path, unless it has nothing but a picture's marks."""
    if isinstance(value, str):
        return "\n" not in value and bool(value.strip(".#Xx? "))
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


def board_of(board: Any, cells: str | None) -> _core.Board:
    if isinstance(board, AbstractSet):
        if any(len(cell) not in (2, 3) for cell in board):
            raise BadInput("a cell is (row, column) or (row, column, layer)")
        return _core.board_of_cells([[*map(operator.index, cell), 0][:3] for cell in board], None)
    if isinstance(board, str) and _core.is_size(board):
        return _core.parse_board(board)
    if not isinstance(board, str | os.PathLike):
        board = as_lists(board)
        if not board or not all(isinstance(row, str) for row in board):
            return board_of_array(board)
    result, notes = _core.parse_picture(*text_of(board), cells or "")
    for note in notes:
        warnings.warn(note, stacklevel=4)
    return result


def joined(values: Any, separator: str) -> str:
    if isinstance(values, str):
        return values
    return separator.join(x if isinstance(x, str) else str(operator.index(x)) for x in values)


def tiles_and_blocks(keywords: Keywords) -> tuple[str, list[str]]:
    tiles, block = keywords.get("tiles"), keywords.get("block")
    if isinstance(tiles, Mapping):
        tiles = [f"{name}:{copies}" for name, copies in tiles.items()]
    blocks = [] if block is None else [block] if isinstance(block, str) else as_lists(block)
    if not all(isinstance(each, Iterable) for each in blocks):
        raise BadInput("block takes a list of cells, like [(1, 1)]")
    return joined("domino" if tiles is None else tiles, ","), [joined(each, ",") for each in blocks]


def apply_rules(target: _core.TilingProblem | _core.Family, keywords: Keywords) -> None:
    symmetric = bool(keywords.get("up_to_symmetry"))
    target.apply_rules(keywords.get("moves"), keywords.get("wrap"), symmetric)


def clue_text(clues: Any) -> str:
    if isinstance(clues, str):
        return clues
    lines = (line if isinstance(line, Iterable) else [line] for line in as_lists(clues))
    return "/".join(joined(line, " ") or "0" for line in lines)


def filling_of(board: Any, file_format: str, keywords: Keywords) -> _core.FillingProblem:
    kind, picture = keywords.get("clues"), keywords.get("from_picture")
    rows, cols = keywords.get("rows"), keywords.get("cols")
    sources = (board, picture, rows if rows is not None else cols)
    if in_use(keywords) & TILE_KEYWORDS or sum(each is not None for each in sources) != 1:
        raise BadInput("give either a board with tiles or one grid with clues")
    if picture is not None:
        return _core.clues_of_picture(
            kind or "runs", *text_of(picture), keywords.get("cells") or ""
        )
    if board is not None:
        if not file_format or kind not in (None, "runs"):
            raise BadInput("this is no nonogram file by its name; give its format")
        is_id = file_format == "pattern" and isinstance(board, str) and ":" in board
        text, source = (board.encode(), "game id") if is_id else text_of(board)
        return _core.parse_nonogram(text, file_format, source)
    if kind is None or rows is None or cols is None:
        raise BadInput("give clues='leading', 'sums' or 'runs', with both rows and cols")
    if kind != "runs" and any(" " in clue_text(x) for x in (rows, cols) if not isinstance(x, str)):
        raise BadInput(f"with clues='{kind}', each line has one number")
    return _core.parse_clues(kind, clue_text(rows), clue_text(cols))


def problem_of(board: Any, keywords: Keywords) -> _core.TilingProblem | _core.FillingProblem:
    by_name = _core.nonogram_format_of(os.fspath(board)) if is_path(board) else ""
    if in_use(keywords) & CLUE_KEYWORDS or (by_name and not in_use(keywords) & {"tiles", "cells"}):
        filling = filling_of(board, keywords.get("format") or by_name, keywords)
        if keywords.get("given") is not None:
            filling.give(*text_of(keywords.get("given")))
        return filling
    if board is None:
        raise BadInput("give a board, like '8x8', or clues")
    tiling = _core.TilingProblem(
        board_of(board, keywords.get("cells")), *tiles_and_blocks(keywords)
    )
    apply_rules(tiling, keywords)
    return tiling


def family_of(family: Any, keywords: Keywords) -> _core.Family:
    if in_use(keywords) & CLUE_KEYWORDS:
        raise BadInput("a family is a board with N in it, not a grid with clues")
    has_sides = isinstance(family, str) and is_path(family) and not os.path.isfile(family)
    board = family if has_sides else board_of(family, keywords.get("cells"))
    result = _core.Family(board, *tiles_and_blocks(keywords))
    apply_rules(result, keywords)
    return result
