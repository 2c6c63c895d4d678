"""What the functions return. Cells are counted from 0, and have a layer only in a box."""

from __future__ import annotations

import importlib
import itertools
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal

from . import _core
from ._errors import BadInput
from ._pictures import Drawable
from ._repr import Brief
from ._request import Request

# Off a grid, a vertex or the name of an item stands in place of the row and the column.
Cell = tuple[Any, ...]
Shape = tuple[Cell, ...]


def numpy() -> Any:
    return importlib.import_module("numpy")


def as_index(cells: Iterable[Cell], axes: int) -> tuple[Any, ...]:
    return tuple(numpy().fromiter(itertools.chain.from_iterable(cells), int).reshape(-1, axes).T)


class HasArray:
    """Lets NumPy and matplotlib take the result itself."""

    def __array__(self: Any, dtype: Any = None, copy: bool | None = None) -> Any:
        return numpy().asarray(self.array(), dtype)


@dataclass(frozen=True, repr=False)
class Placement(Brief):
    """One tile where it lies; or a symbol, or an edge of a line."""

    tile: str
    cells: tuple[Cell, ...]
    unwrapped: tuple[Cell, ...] = ()  # on a wrapped board: before the seams fold them back


@dataclass(frozen=True, repr=False)
class Tiling(Drawable, HasArray):
    """One way on a board. `str` gives the text that the command prints."""

    placements: tuple[Placement, ...]
    _type = "tiling"

    def __str__(self) -> str:
        return self._text()

    def array(self, by: Literal["placement", "tile"] = "placement") -> Any:
        """For each cell, the index of its placement or -1; by "tile", the tile's name or ""."""
        if by not in ("placement", "tile"):
            raise BadInput(f"an array is by 'placement' or by 'tile', not by {by!r}")
        if "lines" in dict(self._request.options):
            raise BadInput("the edges of lines share their cells, so they make no array")
        labels = numpy().full(self._request.problem.sides(), -1)
        self._result()  # refuses cells that are off the board
        cells = as_index((cell for each in self.placements for cell in each.cells), labels.ndim)
        sizes = [len(each.cells) for each in self.placements]
        labels[cells] = numpy().repeat(range(len(sizes)), sizes)
        if by == "placement":
            return labels
        return numpy().array([each.tile for each in self.placements] + [""])[labels]


@dataclass(frozen=True, repr=False)
class Heights(Drawable, HasArray):
    """The height at each corner of the cells, row by row; None where there is no corner."""

    rows: tuple[tuple[int | None, ...], ...]
    _type = "heights"

    def __str__(self) -> str:
        return self._text()

    def array(self) -> Any:
        """The rows as floats, with NaN where there is no corner."""
        return numpy().array(self.rows, float)


@dataclass(frozen=True, repr=False)
class Filling(Drawable, HasArray):
    """One way to meet the clues. Only `solve` fills in the fields after `rows`."""

    rows: tuple[str, ...]
    unique: bool | None = field(default=None, compare=False)
    line_solvable: bool | None = field(default=None, compare=False)
    ambiguous: tuple[Cell, ...] | None = field(default=None, compare=False)
    ambiguous_complete: bool | None = field(default=None, compare=False)
    _type = "filling"

    def __str__(self) -> str:
        return "\n".join(self.rows)

    def array(self) -> Any:
        """0 for an empty cell and 1 for a filled one; colours are numbered from 1."""
        marks = self._request.problem.marks()
        return numpy().array([[marks.find(mark) for mark in row] for row in self.rows], int)


@dataclass(frozen=True, repr=False)
class Puzzle(Drawable):
    """A problem without its answer. `given` is the text that the keyword of that name takes."""

    given: str
    _type = "puzzle"

    def __str__(self) -> str:
        return self.given.rstrip("\n")

    def _result(self) -> _core.Result:
        as_asked = super()._result()
        if as_asked.text() == self.given:
            return as_asked
        return self._request.with_givens(self.given).problem.result(self._type, self)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a .pdf, .svg or .png file; or a nonogram as .non, .xml, .g or .pattern."""
        suffix = Path(path).suffix.lower()
        if suffix not in (".non", ".xml", ".g", ".pattern"):
            return super().save(path)
        content = self._result().problem.file(suffix[1:])
        if suffix == ".g" and self.given.strip("?\n"):
            raise BadInput("a .g file cannot hold given cells; save it as .non or .xml")
        _core.write_file(os.fsencode(path), content)


@dataclass(frozen=True, repr=False)
class Chance(Placement):
    """For a grid with clues, `tile` is empty or a colour's letter, and `cells` has the one cell."""

    probability: float | Fraction = 0.0


@dataclass(frozen=True, repr=False)
class Odds(Drawable, HasArray):
    """The chance of every placement, or of every cell to be filled."""

    chances: tuple[Chance, ...]
    _type = "odds"

    def _orientation_of_each(self) -> list[tuple[str, Shape]]:
        shapes = self._result().shapes()
        return [(each.tile, shape) for each, shape in zip(self.chances, shapes, strict=True)]

    @property
    def orientations(self) -> list[tuple[str, Shape]]:
        """Each tile in each of its turns, as a name and cells: the first axis of `array()`."""
        return sorted(set(self._orientation_of_each()))

    def array(self, tile: str | None = None, *, anchored: bool = False) -> Any:
        """For each of the `orientations`, the chance that it covers each cell.

        With `tile`, just that tile's chance, in any turn. Clues in black alone give just the chance
        to be filled. If `anchored`, a placement's chance stands only at its first cell.
        """
        sides = self._request.problem.sides()
        of_each = self._orientation_of_each()
        numbers = {orientation: k for k, orientation in enumerate(sorted(set(of_each)))}
        places, values = [], []
        for each, orientation in zip(self.chances, of_each, strict=True):
            for cell in each.cells[: 1 if anchored else None]:
                places.append((numbers[orientation], *cell))
                values.append(float(each.probability))
        sums = numpy().zeros((len(numbers), *sides))
        numpy().add.at(sums, as_index(places, sums.ndim), values)
        names = [name for name, _ in numbers]
        if tile is None:
            return sums[0] if names == [""] else sums
        if tile not in names:
            raise BadInput(f"no placement is of {tile!r}, but of {', '.join(sorted(set(names)))}")
        return sums[[name == tile for name in names]].sum(axis=0)


@dataclass(frozen=True, repr=False)
class Recurrence(Brief):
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


@dataclass(frozen=True, repr=False)
class Growth(Brief):
    """lim sup of ln a(N) / cells(N), correctly rounded, between proved bounds."""

    value: Decimal
    lower: Decimal
    upper: Decimal
    factor: Decimal  # by which the terms grow for each unit of N

    def __float__(self) -> float:
        return float(self.value)


@dataclass(frozen=True)
class Plan:
    """How a job would be done. Time and memory are estimates, and 0 where there is none."""

    method: str
    why: str
    order: str  # the direction of the sweep, if there is one
    width: int  # the most cells or unknowns on the frontier
    seconds: float
    bytes: float


def with_vertices(tiles: Sequence[tuple[Any, ...]], request: Request) -> Iterable[tuple[Any, ...]]:
    """Puts the caller's own vertices in place of their names."""
    if not request.vertices:
        return tiles
    return (
        (tile, tuple((request.vertices[name], *layer) for name, *layer in cells), *rest)
        for tile, cells, *rest in tiles
    )


def value_of(result: _core.Result, request: Request) -> Any:
    """None where there is no way."""
    match result.plain():
        case "tiling", tiles:
            return Tiling(request, tuple(Placement(*t) for t in with_vertices(tiles, request)))
        case "odds", tiles:
            return Odds(request, tuple(Chance(*t) for t in with_vertices(tiles, request)))
        case "filling", (rows, *verdict):
            return Filling(request, tuple(rows), *verdict)
        case "heights", rows:
            return Heights(request, tuple(map(tuple, rows)))
        case "puzzle", given:
            is_made = "make-unique" in dict(request.options)
            return Puzzle(request.with_givens(given, result.problem) if is_made else request, given)
        case "recurrence", fields:
            return Recurrence(*fields)
        case "growth", digits:
            return Growth(*map(Decimal, digits))
        case "plan", fields:
            return Plan(*fields)
        case "count", value:
            return value
    return None
