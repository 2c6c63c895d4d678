from collections.abc import Sequence
from typing import Any

Cell = tuple[int, int, int]

version: str

class Board:
    is_flat: bool
    def first_column(self, row: int, /) -> int: ...
    def name_of(self, row: int, /) -> str | None: ...

class Request:
    board: str | None
    ready_board: Board | None
    def __init__(self, command: str, /) -> None: ...
    def set(self, name: str, text: str | bytes, /) -> None: ...
    def read(self) -> None: ...
    def give(self, name: str, content: bytes, /) -> None: ...

class PlacedTile:
    tile: str
    cells: list[Cell]
    unwrapped: list[Cell]

class Chance(PlacedTile):
    probability: float
    exact: tuple[int, int] | None

class FillingSolution:
    unique: bool
    line_solvable: bool
    ambiguous: list[Cell]
    ambiguous_complete: bool

class Recurrence:
    start: int
    generating_function: str
    def lists(self) -> tuple[list[Any], list[Any], list[Any], list[Any]]: ...

class Result:
    value: Any
    k: int | None
    is_no_way: bool
    is_heights: bool
    board: Board | None
    verdict: FillingSolution | None
    def text(self) -> str: ...
    def draw(self, suffix: str, /) -> bytes: ...

class Lister:
    def __init__(self, request: Request, /) -> None: ...
    def next(self) -> Result | None: ...

def answer(request: Request, /) -> list[Result]: ...
def is_size(text: str, /) -> bool: ...
def option_names() -> list[str]: ...
def board_of_cells(cells: Sequence[Sequence[int]], sides: Sequence[int] | None, /) -> Board: ...
def write_file(path: str, content: bytes, /) -> None: ...
