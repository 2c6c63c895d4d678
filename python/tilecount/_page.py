"""Starts the page, which the command serves."""

from __future__ import annotations

import itertools
import os
import shutil
import subprocess
import sysconfig

from ._errors import BadInput


def serve(
    *,
    port: int | None = None,
    no_browser: bool = False,
    threads: int | None = None,
    memory: int | str | None = None,
    time_limit: float | str | None = None,
    simd: str | None = None,
) -> None:
    """Opens the page to draw on, prints its address, and serves it until Ctrl-C."""
    folders = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    command = shutil.which("tilecount", path=folders)
    if command is None:
        raise BadInput("the page needs the command tilecount, which is not on the PATH")
    limits = {"threads": threads, "memory": memory, "time-limit": time_limit}
    options = {"port": port, "simd": simd, **limits}
    arguments = [f"--{name}={value}" for name, value in options.items() if value is not None]
    with subprocess.Popen(
        [command, "serve", *arguments, *["--no-browser"] * no_browser],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,  # a notebook shows only what Python prints
        text=True,
    ) as server:
        lines = iter(server.stdout or ())
        try:
            first = next(lines, "the server has ended")
            if not first.startswith("http"):
                raise BadInput(first.strip())
            for line in itertools.chain([first], lines):
                print(line, end="", flush=True)
        except KeyboardInterrupt:
            pass
        finally:
            server.terminate()
