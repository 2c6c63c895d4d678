"""Turns Python's values into a request: the texts of the options, as the command has them."""

from __future__ import annotations

import itertools
import operator
import os
from collections.abc import Callable, Iterable, Mapping
from collections.abc import Set as AbstractSet
from numbers import Integral
from typing import Any

from . import _core, _files
from ._errors import BadInput, PastLimit
from ._files import as_lists, is_path, is_set, text_of
from ._keywords import Keywords, WindowRule
from ._request import Request, warn_caller
from ._tiles import tiles_text

CLUE_KEYWORDS = {"clues", "rows", "cols", "format", "from_picture", "size", "palette", "given"}
MOST_WINDOWS = 1 << 17
FLAG_KEYWORDS = {"check", "gaps", "spanning", "up_to_symmetry"}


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
    if isinstance(value, str | Integral):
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


def end_texts(value: Any, on_graph: bool, vertices: Mapping[str, Any]) -> list[str | bytes]:
    """On a graph, a number names a vertex. On a grid, numbers make up a cell."""
    is_one = isinstance(value, str | int) or str(value) in vertices
    ends = [value] if is_one else as_lists(value)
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


def set_board(request: Request, board: Any, keywords: Keywords, may_grow: bool) -> bool:
    """Returns whether it is a picture or a file."""
    if keywords.get("format") == "matrix" and not isinstance(board, str | os.PathLike):
        rows = (
            row if isinstance(row, str) else "".join("01"[is_set(x)] for x in row)
            for row in as_lists(board)
        )
        board = "\n".join(rows) + "\n"
    if isinstance(board, AbstractSet):
        request.cells = _files.cells_in_set(board), None
        return False
    if isinstance(board, str):
        is_family = may_grow and is_path(board) and not os.path.isfile(board)
        if is_family or (_core.is_size(board) and keywords.get("format") is None):
            request.board = board
            return False
    elif not isinstance(board, os.PathLike):
        board = as_lists(board)
        if not board or not all(isinstance(row, str) for row in board):
            request.cells = _files.cells_in_array(board)
            return False
    is_id = keywords.get("format") == "pattern" and isinstance(board, str) and ":" in board
    content, request.board = (board.encode(), "game id") if is_id else text_of(board)
    request.contents["board"] = content
    return True


def set_option(request: Request, name: str, value: Any, keywords: Keywords) -> None:
    on_graph = keywords.get("graph") is not None
    readers: dict[str, Callable[[Any], tuple[bytes, str]]] = {
        "graph": lambda graph: _files.edges_of(graph, request.vertices),
        "weights": lambda weights: _files.weights_of(weights, on_graph),
        "wang": _files.wang_tiles_of,
        "from_picture": text_of,
        "given": text_of,
    }
    option = name.replace("_", "-")
    texts: list[str | bytes]
    if name in readers:
        request.contents[option], source = readers[name](value)
        texts = [source]
    elif name == "tiles":
        texts = [tiles_text(value, request)]
    elif name == "end":
        texts = end_texts(value, on_graph, request.vertices)
    else:
        texts = option_texts(name, value, keywords)
    request.options += [(option, text) for text in texts]


def request_of(command: str, board: Any, keywords: Keywords) -> Request:
    if _files.is_networkx(board) and keywords.get("graph") is None:
        board, keywords = None, {**keywords, "graph": board}
    may_grow = command in ("sequence", "recurrence", "growth")
    used = {name: x for name, x in keywords.items() if x is not None and x is not False}
    barred = {name for name in used.keys() - CLUE_KEYWORDS if _core.lacks_option(command, name)}
    for name in barred | (keywords.keys() - Keywords.__annotations__.keys()):
        raise TypeError(f"unexpected keyword argument '{name}'")
    if may_grow and used.keys() & CLUE_KEYWORDS:
        raise BadInput("a family is a board with N in it, not a grid with clues")

    request = Request(command)
    if callable(rule := keywords.get("rule")):
        del used["rule"]
        if windows := forbidden_windows(rule, keywords):
            request.contents["window"] = windows
    elif "window" in used:
        raise BadInput("window goes with a rule that is a function")
    is_picture = board is not None and set_board(request, board, keywords, may_grow)
    unused = {"window", "progress", *(name for name in FLAG_KEYWORDS if not used.get(name))}
    unused |= {name for name in ("cells", "clues", "format") if used.get(name) == ""}
    if used.get("cells") and not is_picture and "from_picture" not in used:
        warn_caller("cells is for pictures, so it is of no use here")  # 0.1.0 let this pass
        unused.add("cells")
    for name in sorted(used, key=lambda name: name != "graph"):  # others name its vertices
        if name not in unused:
            set_option(request, name, used[name], keywords)
    return request
