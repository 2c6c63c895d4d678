"""Shows how far a long call has come, in a terminal or a notebook."""

from __future__ import annotations

import contextlib
import html
import importlib
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

QUIET_SECONDS = 1.0
ERASE_LINE = "\r\x1b[K"


@dataclass(frozen=True)
class Progress:
    """What a function given as `progress` is called with, at most ten times a second."""

    method: str
    fraction: float  # from 0 to 1
    seconds: float
    seconds_left: float | None


def is_in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def is_watched() -> bool:
    """Threads and worker processes would write over each other's lines."""
    pools = sys.modules.get("multiprocessing")
    if pools is not None and pools.parent_process() is not None:
        return False
    is_terminal = hasattr(sys.stderr, "isatty") and sys.stderr.isatty()
    is_main = threading.current_thread() is threading.main_thread()
    return is_main and (is_terminal or is_in_notebook())


class Meter:
    """Takes the progress of the work within each `with`, and leaves no trace after it."""

    def __init__(self, choice: bool | Callable[[Progress], object] | None) -> None:
        self._choice = choice
        self._start = time.monotonic()
        self._is_shown = False
        self._output: Any = None  # a notebook's

    def __enter__(self) -> Meter:
        self._start = time.monotonic()
        return self

    def __exit__(self, *_: object) -> None:
        if self._is_shown:
            self._show("", 0)

    def __call__(
        self, method: str, fraction: float, seconds: float, left: float | None, line: str
    ) -> None:
        if callable(self._choice):
            self._choice(Progress(method, fraction, seconds, left))
        elif time.monotonic() - self._start >= QUIET_SECONDS and (
            is_watched() if self._choice is None else self._choice
        ):
            self._show(line, fraction)

    def _show(self, line: str, fraction: float) -> None:
        self._is_shown = bool(line)
        if not is_in_notebook():
            with contextlib.suppress(OSError):  # the count matters more
                print(ERASE_LINE + line, end="", file=sys.stderr, flush=True)
            return
        display = importlib.import_module("IPython.display")
        bar = display.HTML(line and f'<progress value="{fraction}"></progress> {html.escape(line)}')
        if self._output is None:
            self._output = display.display(bar, display_id=True)
        else:
            self._output.update(bar)
