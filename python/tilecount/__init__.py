"""Counts, exactly, the ways to tile or fill a grid, and shows them.

A board is a size like "8x8", a picture or its path, a list of rows, a set of cells or an array.
Keywords are named as the command's options are. Other threads run during a call;
Ctrl-C ends it.
"""

from __future__ import annotations

import builtins
import secrets
from collections.abc import Iterator
from typing import TYPE_CHECKING, overload

from . import _core, _results
from ._arguments import (
    COUNT_KEYWORDS,
    RECURRENCE_KEYWORDS,
    SEQUENCE_KEYWORDS,
    Board,
    Keywords,
    request_of,
)
from ._errors import BadInput, Error, PastLimit
from ._results import Chance, Filling, Odds, Placement, Recurrence, Tiling

if TYPE_CHECKING:
    from typing_extensions import Unpack

__version__ = _core.version
__all__ = [
    "BadInput",
    "Chance",
    "Error",
    "Filling",
    "Odds",
    "PastLimit",
    "Placement",
    "Recurrence",
    "Tiling",
    "count",
    "odds",
    "recurrence",
    "sample",
    "sequence",
    "solutions",
    "solve",
]


@overload
def count(board: Board | None = None, *, by: None = None, **keywords: Unpack[Keywords]) -> int: ...
@overload
def count(board: Board | None = None, *, by: str, **keywords: Unpack[Keywords]) -> list[int]: ...
def count(
    board: Board | None = None, *, by: str | None = None, **keywords: Unpack[Keywords]
) -> int | list[int]:
    """The number of ways or, with `by`, a list of that for each number of copies of that tile."""
    request = request_of(board, keywords, COUNT_KEYWORDS)
    options, problem = request.options(), request.problem()
    if by is None:
        return _core.count(problem, options)
    if isinstance(problem, _core.FillingProblem):
        raise BadInput("by is for tilings, not for clue grids")
    return _core.count_by(problem, by, options)


def solve(board: Board | None = None, **keywords: Unpack[Keywords]) -> Tiling | Filling | None:
    """One way, or None. A filling also tells whether it is unique, and where it is not."""
    request = request_of(board, keywords)
    options, problem = request.options(), request.problem()
    if isinstance(problem, _core.FillingProblem):
        return _results.solution_of(problem, _core.solve(problem, options))
    tiles = _core.solve(problem, options)
    return None if tiles is None else _results.tiling_of(problem.board, tiles)


def solutions(
    board: Board | None = None, **keywords: Unpack[Keywords]
) -> Iterator[Tiling | Filling]:
    """Every way, each found as it is asked for."""
    request = request_of(board, keywords)
    options, problem = request.options(), request.problem()
    if isinstance(problem, _core.FillingProblem):
        fillings = _core.solutions(problem, options)
        return (_results.filling_of(problem, rows) for rows in iter(fillings.next, None))
    tilings = _core.solutions(problem, options)
    return (_results.tiling_of(problem.board, tiles) for tiles in iter(tilings.next, None))


@overload
def sample(
    board: Board | None = None,
    *,
    n: None = None,
    seed: int | None = None,
    **keywords: Unpack[Keywords],
) -> Tiling | Filling | None: ...
@overload
def sample(
    board: Board | None = None, *, n: int, seed: int | None = None, **keywords: Unpack[Keywords]
) -> list[Tiling | Filling]: ...
def sample(
    board: Board | None = None,
    *,
    n: int | None = None,
    seed: int | None = None,
    **keywords: Unpack[Keywords],
) -> Tiling | Filling | None | list[Tiling | Filling]:
    """A way drawn uniformly, or None; with `n`, a list of so many, or an empty one."""
    request = request_of(board, keywords)
    options, problem = request.options(), request.problem()
    draws = str(1 if n is None else n), str(secrets.randbits(63) if seed is None else seed)
    ways: list[Tiling | Filling]
    if isinstance(problem, _core.FillingProblem):
        ways = [_results.filling_of(problem, x) for x in _core.sample(problem, *draws, options)]
    else:
        ways = [
            _results.tiling_of(problem.board, x) for x in _core.sample(problem, *draws, options)
        ]
    return ways if n is not None else ways[0] if ways else None


def odds(
    board: Board | None = None, *, exact: bool = False, **keywords: Unpack[Keywords]
) -> Odds | None:
    """How likely each placement, or each filled cell, is; None if there is no way."""
    request = request_of(board, keywords)
    options, problem = request.options(), request.problem()
    found = _core.odds(problem, exact, options)
    return _results.odds_of(problem, found) if found.has_ways else None


@overload
def sequence(
    family: Board | None,
    range: builtins.range | str,
    *,
    by: None = None,
    **keywords: Unpack[Keywords],
) -> list[int]: ...
@overload
def sequence(
    family: Board | None, range: builtins.range | str, *, by: str, **keywords: Unpack[Keywords]
) -> list[list[int]]: ...
def sequence(
    family: Board | None,
    range: builtins.range | str,
    *,
    by: str | None = None,
    **keywords: Unpack[Keywords],
) -> list[int] | list[list[int]]:
    """The counts of a family like "6xN", for each N in `range(0, 21)` or "0..20"."""
    request = request_of(family, keywords, SEQUENCE_KEYWORDS, may_grow=True)
    options, members = request.options(), request.family()
    if not isinstance(range, str):
        if not isinstance(range, builtins.range) or range.step != 1:
            raise BadInput(
                "give range(A, B) or 'A..B'; for every second term write 2N in the family"
            )
        if not range:
            return []
        range = f"{range[0]}..{range[-1]}"
    if by is None:
        return _core.sequence(members, range, options)
    return _core.sequence_by(members, by, range, options)


def recurrence(family: Board | None = None, **keywords: Unpack[Keywords]) -> Recurrence:
    """The least linear recurrence of a strip like "4xN", proved, and its generating function."""
    request = request_of(family, keywords, RECURRENCE_KEYWORDS, may_grow=True)
    found = _core.recurrence(request.family(), request.options())
    return Recurrence(
        len(found.signature),
        found.signature,
        found.start,
        found.terms,
        found.numerator,
        found.denominator,
        found.generating_function,
    )
