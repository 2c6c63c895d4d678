"""What the functions return. Cells are counted from 0, and have a layer only in a box."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any

from . import _core
from ._errors import BadInput

# Off a grid, the name of a vertex or an item stands in place of the row and the column.
Cell = tuple[Any, ...]


@dataclass(frozen=True)
class Drawable:
    """Shows itself in a notebook."""

    _draw: Callable[[bool], bytes] = field(repr=False, compare=False)

    def svg(self) -> str:
        return self._draw(False).decode()

    def png(self) -> bytes:
        return self._draw(True)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes an .svg or .png file. A failure leaves an older file as it was."""
        suffix = Path(path).suffix.lower()
        if suffix not in (".svg", ".png"):
            raise BadInput("a picture's name must end in .svg or .png")
        _core.write_file(os.fspath(path), self._draw(suffix == ".png"))

    def _repr_svg_(self) -> str:
        return self.svg()


@dataclass(frozen=True)
class Placement:
    tile: str
    cells: tuple[Cell, ...]
    unwrapped: tuple[Cell, ...] = ()  # on a wrapped board: before the seams fold them back


@dataclass(frozen=True)
class Tiling(Drawable):
    placements: tuple[Placement, ...]
    _text: Callable[[], str] = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self._text().rstrip("\n")


@dataclass(frozen=True)
class Filling(Drawable):
    """Only `solve` fills in the fields after `rows`."""

    rows: tuple[str, ...]
    unique: bool | None = field(default=None, compare=False)
    line_solvable: bool | None = field(default=None, compare=False)
    ambiguous: tuple[Cell, ...] | None = field(default=None, compare=False)
    ambiguous_complete: bool | None = field(default=None, compare=False)

    def __str__(self) -> str:
        return "\n".join(self.rows)


@dataclass(frozen=True)
class Chance(Placement):
    """For a grid with clues, `tile` is empty and `cells` has the one cell."""

    probability: float | Fraction = 0.0


@dataclass(frozen=True)
class Odds(Drawable):
    chances: tuple[Chance, ...]


@dataclass(frozen=True)
class Recurrence:
    """a(n) = signature[0] * a(n-1) + signature[1] * a(n-2) + ... for all n >= start."""

    order: int
    signature: list[int]
    start: int
    terms: list[int]
    numerator: list[int]
    denominator: list[int]
    generating_function: str


def cells_of(cells: list[_core.Cell], board: _core.Board | None = None) -> tuple[Cell, ...]:
    if board is not None and cells and board.name_of(cells[0][0]) is not None:
        length = 1 if board.is_flat else 2
        return tuple((board.name_of(row), layer)[:length] for row, _, layer in cells)
    is_flat = board is None or board.is_flat
    return tuple(cell[:2] if is_flat else cell for cell in cells)


def tiling_of(board: _core.Board, tiles: list[_core.PlacedTile]) -> Tiling:
    return Tiling(
        lambda is_png: _core.draw_tiling(board, tiles, is_png),
        tuple(
            Placement(t.tile, cells_of(t.cells, board), cells_of(t.unwrapped, board)) for t in tiles
        ),
        lambda: _core.tiling_text(board, tiles),
    )


def filling_of(problem: _core.FillingProblem, rows: list[str]) -> Filling:
    return Filling(lambda is_png: _core.draw_filling(problem, rows, [], is_png), tuple(rows))


def solution_of(problem: _core.FillingProblem, found: _core.FillingSolution) -> Filling | None:
    if (rows := found.filling) is None:
        return None
    return Filling(
        lambda is_png: _core.draw_filling(problem, rows, found.ambiguous, is_png),
        tuple(rows),
        found.unique,
        found.line_solvable,
        cells_of(found.ambiguous),
        found.ambiguous_complete,
    )


def odds_of(problem: _core.TilingProblem | _core.FillingProblem, found: _core.Odds) -> Odds:
    board = None if isinstance(problem, _core.FillingProblem) else problem.board
    chances = tuple(
        Chance(
            each.tile,
            cells_of(each.cells, board),
            cells_of(each.unwrapped, board),
            each.probability if (exact := each.exact) is None else Fraction(*exact),
        )
        for each in found.chances
    )
    return Odds(lambda is_png: _core.draw_odds(problem, found, is_png), chances)
