"""Results draw what their fields hold, so an edited copy draws its edits."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

from . import _core
from ._errors import BadInput, Error
from ._repr import Brief
from ._request import Request

MOST_BYTES_IN_A_NOTEBOOK = 1 << 21  # of SVG; a browser is slow with more


class Picture(Brief):
    """Shows itself in a notebook."""

    def _results(self) -> list[_core.Result]:
        raise NotImplementedError

    def svg(self) -> str:
        """The text of an SVG file."""
        return _core.draw(self._results(), ".svg").decode()

    def png(self) -> bytes:
        """The bytes of a PNG file."""
        return _core.draw(self._results(), ".png")

    def pdf(self) -> bytes:
        """The bytes of a PDF file."""
        return _core.draw(self._results(), ".pdf")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a .pdf, .svg or .png file. A failure leaves an older file as it was."""
        suffix = Path(path).suffix.lower()
        if suffix not in (".pdf", ".svg", ".png"):
            raise BadInput("a picture's name must end in .pdf, .svg or .png")
        _core.write_file(os.fsencode(path), _core.draw(self._results(), suffix))

    def _repr_svg_(self) -> str | None:
        try:
            svg = self.svg()
        except Error:  # as for a graph; the notebook then shows the repr
            return None
        return svg if len(svg) <= MOST_BYTES_IN_A_NOTEBOOK else None

    def _repr_png_(self) -> bytes | None:
        try:
            return None if self._repr_svg_() else self.png()
        except Error:
            return None


@dataclass(frozen=True, repr=False)
class Drawable(Picture):
    """One result, with the problem that it answers."""

    _request: Request = field(repr=False, compare=False)
    _type: ClassVar[str]

    def _result(self) -> _core.Result:
        return self._request.problem.result(self._type, self)

    def _results(self) -> list[_core.Result]:
        return [self._result()]

    def _text(self) -> str:
        return self._result().text().rstrip("\n")


@dataclass(frozen=True, repr=False)
class SideBySide(Picture):
    """Several results in one picture."""

    parts: tuple[Drawable, ...]

    def _results(self) -> list[_core.Result]:
        return [part._result() for part in self.parts]


def side_by_side(results: Iterable[Drawable]) -> SideBySide:
    """One picture of several ways of one problem, or of several puzzles, to show or `save`."""
    parts = tuple(results)
    types = {part._type if isinstance(part, Drawable) else None for part in parts}
    if types not in ({"tiling"}, {"filling"}, {"heights"}, {"puzzle"}):
        raise BadInput("side_by_side takes some tilings, fillings, heights or puzzles, all alike")
    if types != {"puzzle"} and not all(p._request.has_problem_of(parts[0]._request) for p in parts):
        raise BadInput("side_by_side takes ways of one problem, asked with the same keywords")
    return SideBySide(parts)
