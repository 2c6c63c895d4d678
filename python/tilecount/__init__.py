"""Counts, exactly, the ways to tile or fill a grid, and shows them.

A board is a size like "8x8", a picture or its path, a list of rows, a set of cells, an array or a
NetworkX graph. Keywords are named as the command's options are. Other threads run during a call;
Ctrl-C ends it.
"""

from __future__ import annotations

import builtins
import itertools
import logging
import math
import operator
import os
import secrets
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeVar, overload

from . import _bundle, _core  # noqa: F401
from ._arguments import joined, request_of
from ._errors import BadInput, Error, PastLimit
from ._keywords import Board, Keywords
from ._page import serve
from ._pictures import SideBySide, side_by_side
from ._progress import Meter, Progress
from ._request import Request
from ._results import (
    Chance,
    Filling,
    Growth,
    Heights,
    Odds,
    Placement,
    Plan,
    Puzzle,
    Recurrence,
    Tiling,
    value_of,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack

_Value = TypeVar("_Value")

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
    "Plan",
    "Progress",
    "Puzzle",
    "Recurrence",
    "SideBySide",
    "Tiling",
    "contest",
    "count",
    "draw",
    "explain",
    "growth",
    "is_unique",
    "make_unique",
    "odds",
    "recurrence",
    "sample",
    "sequence",
    "serve",
    "side_by_side",
    "solutions",
    "solve",
    "trace",
]


def _results(request: Request, keywords: Keywords) -> list[_core.Result]:
    asked, problem = request.read()
    with Meter(keywords.get("progress")) as meter:
        return asked.answer(problem, meter)


def _ask(
    command: str, board: Board | None, keywords: Keywords, **question: str | bool | None
) -> list[Any]:
    """The values of the answer; none where there is no way."""
    request = request_of(command, board, keywords).asking(**question)
    values = (value_of(result, request) for result in _results(request, keywords))
    return [value for value in values if value is not None]


def _first(values: list[_Value]) -> _Value | None:
    return values[0] if values else None


def _text(number: int | None) -> str | None:
    return None if number is None else str(number)


def _names(by: str | Sequence[str] | None) -> str | None:
    return None if by is None else joined(by, ",")


# `| Any` stands for what weights, `most` and several names make of the usual types.
@overload
def count(
    board: Board | None = None, *, by: None = None, **keywords: Unpack[Keywords]
) -> int | Any: ...
@overload
def count(
    board: Board | None = None, *, by: str | Sequence[str], **keywords: Unpack[Keywords]
) -> list[int] | Any: ...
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
    return _ask("count", board, keywords, by=_names(by))[0]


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
    return _first(_ask("solve", board, keywords, heights=bool(heights)))


def is_unique(board: Board | None = None, **keywords: Unpack[Keywords]) -> bool:
    """Whether there is exactly one way. It stops at the second."""
    return len(list(itertools.islice(solutions(board, **keywords), 2))) == 1


@overload
def make_unique(
    board: Board | None = None, *, seed: int = 0, limit: None = None, **keywords: Unpack[Keywords]
) -> Puzzle | None: ...
@overload
def make_unique(
    board: Board | None = None, *, seed: int = 0, limit: int, **keywords: Unpack[Keywords]
) -> list[Puzzle]: ...
def make_unique(
    board: Board | None = None,
    *,
    seed: int = 0,
    limit: int | None = None,
    **keywords: Unpack[Keywords],
) -> Any:
    """Givens that leave exactly one way, with none to spare; None if there is no way.

    With `limit`, a list of up to so many different puzzles.
    """
    puzzles = _ask("solve", board, keywords, make_unique=True, seed=str(seed), limit=_text(limit))
    return puzzles if limit is not None else _first(puzzles)


def draw(board: Board | None = None, **keywords: Unpack[Keywords]) -> Puzzle:
    """The puzzle without its answer, ready to `save` and print."""
    puzzle: Puzzle = _ask("draw", board, keywords)[0]
    return puzzle


def solutions(
    board: Board | None = None, **keywords: Unpack[Keywords]
) -> Iterator[Tiling | Filling]:
    """Every way, each found as it is asked for."""
    request = request_of("solve", board, keywords)
    with Meter(keywords.get("progress")) as meter:
        lister = _core.Lister(*request.read(), meter)

    def next_way() -> _core.Result | None:
        with meter:
            return lister.next()

    return (value_of(result, request) for result in iter(next_way, None))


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
    if seed is None:
        seed = secrets.randbits(63)
        logging.getLogger("tilecount").info("seed=%d draws the same again", seed)
    samples = str(1 if n is None else n)
    ways = _ask("sample", board, keywords, samples=samples, seed=str(seed), heights=bool(heights))
    return ways if n is not None else _first(ways)


def odds(
    board: Board | None = None, *, exact: bool = False, **keywords: Unpack[Keywords]
) -> Odds | None:
    """How likely each placement, or each filled cell, is; None if there is no way."""
    return _first(_ask("odds", board, keywords, exact=bool(exact)))


def _numbers(numbers: Iterable[int]) -> Sequence[int]:
    try:
        return numbers if isinstance(numbers, range) else list(map(operator.index, numbers))
    except TypeError:
        raise BadInput("give the values of N as range(A, B), a list of ints, or 'A..B'") from None


def _spans(numbers: Iterable[int]) -> list[builtins.range]:
    """The fewest ranges that hold these numbers, and no others."""
    if isinstance(numbers, range) and numbers.step == 1:
        return [numbers] if numbers else []
    spans: list[builtins.range] = []
    for n in sorted(set(numbers)):
        spans.append(range(spans.pop().start if spans and spans[-1].stop == n else n, n + 1))
    return spans


def sequence(
    family: Board | None,
    range: Iterable[int] | str,
    *,
    by: str | Sequence[str] | None = None,
    flat: bool = False,
    **keywords: Unpack[Keywords],
) -> list[int | Any]:
    """What `count` gives for a family like "6xN", for each N in a range, a list or "0..20".

    A table like "NxK" is a list of rows. With `flat`, one list has a table's antidiagonals, or the
    rows that `by` makes. Those two take only numbers that follow each other.
    """
    request = request_of("sequence", family, keywords).asking(by=_names(by), flat=bool(flat))

    def terms(span: str, folder: str | None = None) -> tuple[list[Any], bool]:
        """Also whether they are the rows of a table."""
        results = _results(request.asking(range=span, checkpoint=folder), keywords)
        values = [value_of(result, request) for result in results]
        if not results or results[0].k is None:
            return values, False
        side = math.isqrt(len(values))
        return [values[i : i + side] for i in builtins.range(0, len(values), side)], True

    if isinstance(range, str):
        return terms(range)[0]
    wanted = _numbers(range)
    spans = _spans(wanted)
    if len(spans) == 1 and (spans[0] == wanted or list(spans[0]) == wanted):
        return terms(f"{wanted[0]}..{wanted[-1]}")[0]
    if not wanted:
        request.read()  # a bad family is an error all the same
    found: dict[int, Any] = {}
    for span in spans:
        text, saved = f"{span[0]}..{span[-1]}", keywords.get("checkpoint")
        values, is_table = terms(text, None if saved is None else os.path.join(saved, text))
        if is_table or flat:
            raise BadInput("a table, or flat, needs numbers that follow each other; write 2N in it")
        found.update(zip(span, values, strict=True))
    return [found[n] for n in wanted]


def recurrence(
    family: Board | None = None, *, from_: int = 0, **keywords: Unpack[Keywords]
) -> Recurrence:
    """The least linear recurrence of a strip like "4xN", proved, and its generating function."""
    found: Recurrence = _ask("recurrence", family, keywords, from_=str(from_))[0]
    return found


def growth(
    family: Board | None = None, *, digits: int = 10, **keywords: Unpack[Keywords]
) -> Growth:
    """The growth rate of a strip like "4xN", for each cell: its free energy."""
    rate: Growth = _ask("growth", family, keywords, digits=str(digits))[0]
    return rate


def explain(
    board: Board | None = None,
    *,
    command: Literal["count", "solve", "sample", "odds", "sequence", "recurrence", "growth"] = (
        "count"
    ),
    by: str | Sequence[str] | None = None,
    range: Iterable[int] | str | None = None,
    **keywords: Unpack[Keywords],
) -> Plan:
    """The plan that the function named by `command` would follow. Nothing is counted."""
    if command not in ("count", "solve", "sample", "odds", "sequence", "recurrence", "growth"):
        raise BadInput(f"there is no plan for {command!r}")
    if range is not None and not isinstance(range, str):
        numbers = _numbers(range)
        range = f"{min(numbers, default=0)}..{max(numbers, default=0)}"
    if (by and command not in ("count", "sequence")) or (range and command != "sequence"):
        raise BadInput(f"{command} does not take {'range' if range else 'by'}")
    plan: Plan = _ask(command, board, keywords, explain=True, by=_names(by), range=range)[0]
    return plan


def trace(board: Board | None = None, **keywords: Unpack[Keywords]) -> str:
    """The working of a small problem: each column's masks, or the cells that the clues force."""
    return request_of("draw", board, keywords).read()[1].trace()


def contest(name: str, text: str, **keywords: Unpack[Keywords]) -> int:
    """The answer to the input of "domino-tiling", "counting-tilings" or "filling-the-grid"."""
    for word in keywords.keys() - {"check", "threads", "memory", "time_limit", "simd", "progress"}:
        raise TypeError(f"unexpected keyword argument '{word}'")
    request = request_of("count", None, keywords)
    request.files[b"-"] = text.encode()
    with Meter(keywords.get("progress")) as meter:
        answer: int = value_of(request.in_core().contest(name, meter)[0], request)
    return answer
