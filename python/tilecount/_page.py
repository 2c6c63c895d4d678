"""Starts the page, which the command serves."""

from __future__ import annotations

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
        stderr=subprocess.PIPE,
        text=True,
    ) as server:
        assert server.stdout is not None
        try:
            print(server.stdout.readline(), end="", flush=True)
            raise BadInput(server.communicate()[1].strip() or "the page's server has ended")
        except KeyboardInterrupt:
            server.terminate()
