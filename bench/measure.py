"""Times a command, and finds its peak memory."""

import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Command:
    arguments: list[str]
    stdin: str = ""


@dataclass(frozen=True)
class Measurement:
    output: bytes
    seconds: float
    megabytes: float


def timed(arguments: list[str], stdin: str) -> tuple[float, bytes]:
    start = time.perf_counter()
    run = subprocess.run(arguments, input=stdin.encode(), capture_output=True)
    seconds = time.perf_counter() - start
    if run.returncode != 0:
        raise SystemExit(f"{' '.join(arguments)} failed: {run.stderr.decode()}")
    return seconds, run.stdout


def measure(command: Command) -> Measurement:
    """The median of as many runs as fit in two seconds, or of one."""
    # A child of this process would inherit its peak memory; a child of GNU time does not.
    with tempfile.NamedTemporaryFile("r") as report:
        wrapper = ["time", "-f", "%M", "-o", report.name]
        first, output = timed(wrapper + command.arguments, command.stdin)
        megabytes = int(report.read()) / 1024
    repeats = [timed(command.arguments, command.stdin)[0] for _ in range(min(50, int(2 / first)))]
    return Measurement(output, statistics.median(repeats or [first]), megabytes)
