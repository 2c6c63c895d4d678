"""Counts, exactly, the ways to tile or fill a grid, and shows them.

A board is a size like "8x8", a picture or its path, a list of rows, a set of cells or an array.
Keywords are named as the command's options are. Other threads run during a call;
Ctrl-C ends it.
"""

from __future__ import annotations

import builtins
import math
import secrets
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Literal, overload

from . import _core, _results
from ._arguments import joined, request_of
from ._errors import BadInput, Error, PastLimit
from ._keywords import Board, Keywords
from ._results import Chance, Filling, Growth, Heights, Odds, Placement, Puzzle, Recurrence, Tiling

if TYPE_CHECKING:
    from typing_extensions import Unpack

__version__ = _core.version
__all__ = [
    "BadInput",
    "Chance",
    "Error",
    "Filling",
    "Growth",
    "Heights",
    "Odds",
    "PastLimit",
    "Placement",
    "Puzzle",
    "Recurrence",
    "Tiling",
    "count",
    "draw",
    "growth",
    "make_unique",
    "odds",
    "recurrence",
    "sample",
    "sequence",
    "solutions",
    "solve",
]


def _ask(request: _core.Request, **question: str | None) -> list[_core.Result]:
    for name, text in question.items():
        if text is not None:
            request.set(name, text)
    return [result for result in _core.answer(request) if not result.is_no_way]


# This call is as deep as `_ask`, so that a warning names the line of the same caller.
def _list(request: _core.Request) -> Iterator[_core.Result]:
    return iter(_core.Lister(request).next, None)


def _flag(is_raised: bool) -> str | None:
    return "" if is_raised else None


def _names(by: str | Sequence[str] | None) -> str | None:
    return None if by is None else joined(by, ",")


def count(
    board: Board | None = None,
    *,
    by: str | Sequence[str] | None = None,
    **keywords: Unpack[Keywords],
) -> Any:
    """The number of ways: an int or, where weights make it one, a Fraction.

    With `by`, a list of that for each number of copies, or a dict if `by` has several names.
    With `most` or `fewest`, a pair: the best number, and the ways that reach it.
    """
    [result] = _ask(request_of("count", board, keywords), by=_names(by))
    return result.value


@overload
def solve(
    board: Board | None = None, *, heights: Literal[False] = False, **keywords: Unpack[Keywords]
) -> Tiling | Filling | None: ...
@overload
def solve(
    board: Board | None = None, *, heights: Literal[True], **keywords: Unpack[Keywords]
) -> Heights | None: ...
def solve(
    board: Board | None = None, *, heights: bool = False, **keywords: Unpack[Keywords]
) -> Tiling | Filling | Heights | None:
    """One way, or None. A filling also tells whether it is unique, and where it is not."""
    results = _ask(request_of("solve", board, keywords), heights=_flag(heights))
    return next(map(_results.shown, results), None)


def make_unique(
    board: Board | None = None, *, seed: int = 0, **keywords: Unpack[Keywords]
) -> Puzzle | None:
    """Givens that leave exactly one way, with none to spare; None if there is no way."""
    request = request_of("solve", board, keywords)
    results = _ask(request, **{"make-unique": "", "seed": str(seed)})
    return Puzzle(results[0].draw, results[0].text()) if results else None


def draw(board: Board | None = None, **keywords: Unpack[Keywords]) -> Puzzle:
    """The puzzle without its answer, ready to `save` and print."""
    [result] = _ask(request_of("draw", board, keywords))
    return Puzzle(result.draw, result.text())


def solutions(
    board: Board | None = None, **keywords: Unpack[Keywords]
) -> Iterator[Tiling | Filling]:
    """Every way, each found as it is asked for."""
    results = _list(request_of("solve", board, keywords))
    return (_results.way_of(result) for result in results)


@overload
def sample(
    board: Board | None = None,
    *,
    n: None = None,
    seed: int | None = None,
    heights: Literal[False] = False,
    **keywords: Unpack[Keywords],
) -> Tiling | Filling | None: ...
@overload
def sample(
    board: Board | None = None,
    *,
    n: int,
    seed: int | None = None,
    heights: Literal[False] = False,
    **keywords: Unpack[Keywords],
) -> list[Tiling | Filling]: ...
@overload
def sample(
    board: Board | None = None,
    *,
    n: None = None,
    seed: int | None = None,
    heights: Literal[True],
    **keywords: Unpack[Keywords],
) -> Heights | None: ...
@overload
def sample(
    board: Board | None = None,
    *,
    n: int,
    seed: int | None = None,
    heights: Literal[True],
    **keywords: Unpack[Keywords],
) -> list[Heights]: ...
def sample(
    board: Board | None = None,
    *,
    n: int | None = None,
    seed: int | None = None,
    heights: bool = False,
    **keywords: Unpack[Keywords],
) -> Any:
    """A way drawn by its weight, or None; with `n`, a list of so many, or an empty one."""
    results = _ask(
        request_of("sample", board, keywords),
        samples=str(1 if n is None else n),
        seed=str(secrets.randbits(63) if seed is None else seed),
        heights=_flag(heights),
    )
    ways = [_results.shown(result) for result in results]
    return ways if n is not None else ways[0] if ways else None


def odds(
    board: Board | None = None, *, exact: bool = False, **keywords: Unpack[Keywords]
) -> Odds | None:
    """How likely each placement, or each filled cell, is; None if there is no way."""
    results = _ask(request_of("odds", board, keywords), exact=_flag(exact))
    return _results.odds_of(results[0]) if results else None


def sequence(
    family: Board | None,
    range: builtins.range | str,
    *,
    by: str | Sequence[str] | None = None,
    flat: bool = False,
    **keywords: Unpack[Keywords],
) -> list[Any]:
    """What `count` gives for a family like "6xN", for each N in `range(0, 21)` or "0..20".

    A table like "NxK" is a list of rows. With `flat`, one list has a table's antidiagonals, or the
    rows that `by` makes.
    """
    request = request_of("sequence", family, keywords)
    if not isinstance(range, str):
        if not isinstance(range, builtins.range) or range.step != 1:
            raise BadInput(
                "give range(A, B) or 'A..B'; for every second term write 2N in the family"
            )
        if not range:
            request.read()  # a bad family is an error all the same
            return []
        range = f"{range[0]}..{range[-1]}"
    results = _ask(request, range=range, by=_names(by), flat=_flag(flat))
    values = [result.value for result in results]
    if not results or results[0].k is None:
        return values
    side = math.isqrt(len(values))
    return [values[start : start + side] for start in builtins.range(0, len(values), side)]


def recurrence(
    family: Board | None = None, *, from_: int = 0, **keywords: Unpack[Keywords]
) -> Recurrence:
    """The least linear recurrence of a strip like "4xN", proved, and its generating function."""
    [result] = _ask(request_of("recurrence", family, keywords), **{"from": str(from_)})
    found: _core.Recurrence = result.value
    signature, terms, numerator, denominator = found.lists()
    return Recurrence(
        len(signature),
        signature,
        found.start,
        terms,
        numerator,
        denominator,
        found.generating_function,
    )


def growth(
    family: Board | None = None, *, digits: int = 10, **keywords: Unpack[Keywords]
) -> Growth:
    """The growth rate of a strip like "4xN", for each cell: its free energy."""
    [result] = _ask(request_of("growth", family, keywords), digits=str(digits))
    return Growth(*map(Decimal, result.value))
