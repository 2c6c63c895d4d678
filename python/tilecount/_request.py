"""A request in plain values, so that a result can be pickled with all that it takes to draw it."""

from __future__ import annotations

import copy
import sys
import warnings
from collections.abc import Sequence
from types import FrameType
from typing import Any

from . import _core

# What messages call a graph that came from Python's values, where no line can be a heading.
LISTED_GRAPH = "the graph"
# These options are no part of the problem.
ASKING = {"seed", "samples", "heights", "method", "threads", "memory", "time-limit", "simd"}


def warn_caller(note: str) -> None:
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    if not note.startswith(f"the first line of {LISTED_GRAPH} "):
        warnings.warn(note, stacklevel=level)


class Request:
    """The texts of the options, as the command has them, and the bytes of their files."""

    def __init__(self, command: str) -> None:
        self.command = command
        self.board: str | None = None
        self.cells: tuple[Sequence[Sequence[int]], Sequence[int] | None] | None = None
        self.options: list[tuple[str, str | bytes]] = []
        self.contents: dict[str, bytes] = {}  # by the name of the option
        self.files: dict[bytes, bytes] = {}  # by path, as they were when first read
        self.vertices: dict[str, Any] = {}  # the caller's own objects, by their names
        self._problem: _core.Problem | None = None

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_problem": None}

    def asking(self, **question: str | bool | None) -> Request:
        """The same with more options. True raises a flag; False and None add nothing."""
        more = copy.copy(self)
        more.options = self.options + [
            (name.strip("_").replace("_", "-"), "" if text is True else text)
            for name, text in question.items()
            if text is not None and text is not False
        ]
        return more

    def with_givens(self, text: str, problem: _core.Problem | None = None) -> Request:
        more = self.asking(given="given")
        more.contents = self.contents | {"given": text.encode()}
        more._problem = problem
        return more

    def has_problem_of(self, other: Request) -> bool:
        def texts(request: Request) -> list[object]:
            options = sorted(repr(each) for each in request.options if each[0] not in ASKING)
            return [request.board, request.cells, request.contents, request.files, options]

        return self is other or texts(self) == texts(other)

    def _read(self, path: bytes) -> bytes:
        if path not in self.files:
            self.files[path] = _core.read_file(path)
        return self.files[path]

    def in_core(self, *, warns: bool = True) -> _core.Request:
        request = _core.Request(
            self.command, self._read, warn_caller if warns else lambda note: None
        )
        request.board = self.board
        if self.cells is not None:
            request.set_cells(*self.cells)
        for name, text in self.options:
            request.set(name, text)
        for name, content in self.contents.items():
            request.give(name, content)
        return request

    def read(self) -> tuple[_core.Request, _core.Problem]:
        """Reads the problem for the first time, with a warning of all that may be misread."""
        request = self.in_core()
        self._problem = request.problem()
        return request, self._problem

    @property
    def problem(self) -> _core.Problem:
        if self._problem is None:
            self._problem = self.in_core(warns=False).problem()
        return self._problem
