"""What the functions return. Cells are counted from 0, and have a layer only in a box."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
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

    _draw: Callable[[str], bytes] = field(repr=False, compare=False)

    def svg(self) -> str:
        return self._draw(".svg").decode()

    def png(self) -> bytes:
        return self._draw(".png")

    def pdf(self) -> bytes:
        return self._draw(".pdf")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a .pdf, .svg or .png file. A failure leaves an older file as it was."""
        suffix = Path(path).suffix.lower()
        if suffix not in (".pdf", ".svg", ".png"):
            raise BadInput("a picture's name must end in .pdf, .svg or .png")
        _core.write_file(os.fspath(path), self._draw(suffix))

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
class Heights(Drawable):
    """The height at each corner of the cells, row by row; None where there is no corner."""

    rows: tuple[tuple[int | None, ...], ...]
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
class Puzzle(Drawable):
    """A problem without its answer. `given` is the text that the keyword of that name takes."""

    given: str

    def __str__(self) -> str:
        return self.given.rstrip("\n")


@dataclass(frozen=True)
class Chance(Placement):
    """For a grid with clues, `tile` is empty or a colour's letter, and `cells` has the one cell."""

    probability: float | Fraction = 0.0


@dataclass(frozen=True)
class Odds(Drawable):
    chances: tuple[Chance, ...]


@dataclass(frozen=True)
class Recurrence:
    """a(n) = signature[0] * a(n-1) + signature[1] * a(n-2) + ... for all n >= start.

    Where weights are fractions, so may the numbers be.
    """

    order: int
    signature: list[int]
    start: int
    terms: list[int]
    numerator: list[int]
    denominator: list[int]
    generating_function: str


@dataclass(frozen=True)
class Growth:
    """lim sup of ln a(N) / cells(N), correctly rounded, between proved bounds."""

    value: Decimal
    lower: Decimal
    upper: Decimal
    factor: Decimal  # by which the terms grow for each unit of N

    def __float__(self) -> float:
        return float(self.value)


def shown(result: _core.Result) -> Tiling | Filling | Heights:
    if result.is_heights:
        return Heights(result.draw, tuple(map(tuple, result.value)), result.text)
    return way_of(result)


def cells_of(cells: list[_core.Cell], board: _core.Board | None = None) -> tuple[Cell, ...]:
    if board is not None and cells and board.name_of(cells[0][0]) is not None:
        length = 1 if board.is_flat else 2
        return tuple((board.name_of(row), layer)[:length] for row, _, layer in cells)
    if board is not None:
        cells = [(row, column - board.first_column(row), layer) for row, column, layer in cells]
    is_flat = board is None or board.is_flat
    return tuple(cell[:2] if is_flat else cell for cell in cells)


def way_of(result: _core.Result) -> Tiling | Filling:
    if (board := result.board) is not None:
        placements = (
            Placement(each.tile, cells_of(each.cells, board), cells_of(each.unwrapped, board))
            for each in result.value
        )
        return Tiling(result.draw, tuple(placements), result.text)
    if (verdict := result.verdict) is None:
        return Filling(result.draw, tuple(result.value))
    return Filling(
        result.draw,
        tuple(result.value),
        verdict.unique,
        verdict.line_solvable,
        cells_of(verdict.ambiguous),
        verdict.ambiguous_complete,
    )


def odds_of(result: _core.Result) -> Odds:
    board = result.board
    chances = (
        Chance(
            each.tile,
            cells_of(each.cells, board),
            cells_of(each.unwrapped, board),
            each.probability if (exact := each.exact) is None else Fraction(*exact),
        )
        for each in result.value
    )
    return Odds(result.draw, tuple(chances))
