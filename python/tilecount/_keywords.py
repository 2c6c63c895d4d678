"""The types of what the functions take."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from decimal import Decimal
from fractions import Fraction
from typing import Any, Protocol, TypedDict

from ._progress import Progress


class Array(Protocol):
    def tolist(self) -> Any: ...


class NetworkX(Protocol):
    @property
    def nodes(self) -> Any: ...
    @property
    def edges(self) -> Any: ...


Picture = str | os.PathLike[str] | Sequence[str] | Sequence[Sequence[int]] | Array
Board = Picture | AbstractSet[tuple[int, ...]] | NetworkX
Graph = str | os.PathLike[str] | Iterable[Sequence[Any]] | NetworkX
Shape = AbstractSet[tuple[int, ...]] | Sequence[str] | Sequence[Sequence[int]] | Array
Copies = int | str | None
Tiles = str | Shape | Sequence[str | Shape] | Mapping[str, Copies | Shape | tuple[Shape, Copies]]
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
    tiles: Tiles | None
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
    progress: bool | Callable[[Progress], object] | None  # default: shown where someone looks
