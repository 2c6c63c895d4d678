"""Holds the planner against every forced method, on seeded jobs of 0.1 to 10 seconds.

A job is drawn at random, and its board grows until it takes long enough. A method is forced for
only as long as the planner took, since a slower one cannot change the ratio.
"""

import math
import os
import pty
import random
import re
import select
import statistics
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass

METHODS = [
    "formula",
    "determinant",
    "pfaffian",
    "profile",
    "strip",
    "search",
    "backtracking",
    "frontier",
]
FLAT_TILES = [
    *("domino", "monomino,domino", "trominoes", "L3", "I3", "L3,domino", "monomino,O4", "L4"),
    *("tetrominoes", "T4,L4", "I4,O4,domino", "pentominoes", "L5,P5", "2x2,3x3,monomino"),
    *("domino,monomino:0-4", "tetrominoes,monomino:0-3", "pentominoes:0-1", "tetrominoes:0-3"),
]
SOLID_TILES = ["domino", "monomino,domino", "L3", "I3,L3", "L4", "T4,O4", "soma:0-2", "P5"]
SHORTEST, LONGEST = 0.1, 10.0
UNITS = {"ms": 1e-3, "s": 1.0, "min": 60.0, "h": 3600.0}


@dataclass(frozen=True)
class Run:
    seconds: float  # infinite if it did not answer in time
    output: bytes = b""
    promises: tuple[tuple[float, float], ...] = ()  # when, and the time left that it showed


def run(arguments: list[str], limit: float) -> Run:
    """Standard error is a terminal, so that it shows the time left."""
    terminal, errors = pty.openpty()
    promises = []
    start = time.perf_counter()
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=errors) as process:
        assert process.stdout is not None
        answer, output = process.stdout.fileno(), b""
        while (now := time.perf_counter() - start) < limit:
            ready = select.select([terminal, answer], [], [], limit - now)[0]
            if terminal in ready:
                shown = os.read(terminal, 1 << 16).decode(errors="replace")
                for number, unit in re.findall(r"about (\S+) (\w+) left", shown):
                    left = float(number) * UNITS.get(unit, math.inf)
                    promises.append((time.perf_counter() - start, left))
            if answer in ready:
                output += (piece := os.read(answer, 1 << 20))
                if not piece:
                    process.wait()
                    break
        process.kill()
    os.close(terminal)
    os.close(errors)
    seconds = time.perf_counter() - start if process.returncode == 0 else math.inf
    return Run(seconds, output, tuple(promises))


def draw_family(dice: random.Random) -> Callable[[int], str]:
    """The job for each size."""
    shape = dice.choice(["square", "square", "oblong", "strip", "wrapped", "box"])
    options = f"--tiles {dice.choice(SOLID_TILES if shape == 'box' else FLAT_TILES)}"
    if shape == "wrapped":
        options += " --wrap " + dice.choice(["cylinder", "torus", "moebius", "klein"])
    if shape == "strip" or dice.random() < 0.4:
        options += " --mod 1e9+7"
    options += dice.choice(["", "", "", " --up-to-symmetry", " --block 1,1,1 --block 2,2,2"])
    if shape != "box":
        options = options.replace("1,1,1", "1,1").replace("2,2,2", "2,3")
    stretch, length = dice.randint(2, 6), 60 * 10 ** dice.randint(0, 4)
    sides: dict[str, Callable[[int], str]] = {
        "square": lambda n: f"{n}x{n + stretch % 3}",
        "oblong": lambda n: f"{n}x{n * stretch}",
        "strip": lambda n: f"{n}x{length}",
        "wrapped": lambda n: f"{n}x{n * (stretch // 2)}",
        "box": lambda n: f"{n // 3 + 1}x{(n + 1) // 3 + 1}x{(n + 2) // 3 + stretch // 2}",
    }
    return lambda n: f"count {sides[shape](n)} {options}"


def best_forced(arguments: list[str], own: Run) -> tuple[str, float]:
    best, seconds = "", own.seconds
    for method in METHODS:
        forced = run([*arguments, "--method", method], min(seconds, LONGEST / 3))
        if forced.seconds < seconds:
            if own.seconds < math.inf and forced.output != own.output:
                raise SystemExit(f"{method} disagrees on {' '.join(arguments)}")
            best, seconds = method, forced.seconds
    return best, seconds


def error_halfway(own: Run) -> float | None:
    """The time left is shown after a second, and never as less than one."""
    if not 2.4 < own.seconds < math.inf:
        return None
    if not own.promises:
        return math.inf
    when, left = min(own.promises, key=lambda promise: abs(promise[0] - own.seconds / 2))
    return left / (own.seconds - when)


def print_planner(tilecount: str, jobs: int = 200, seed: int = 1) -> None:
    dice = random.Random(seed)
    ratios: list[float] = []
    errors: list[float] = []
    print("| Job | Planner | Quicker method | Ratio | Time left, shown over real |")
    print("|---|---|---|---|---|")
    while len(ratios) < jobs:
        family, enough = draw_family(dice), SHORTEST * 20 ** dice.random()
        for size in [*range(3, 40), *(int(40 * 1.3**k) for k in range(15))]:
            arguments = [tilecount, *family(size).split(), "--memory", "8G"]
            if (own := run(arguments, LONGEST)).seconds >= enough:
                break
        method, seconds = best_forced(arguments, own) if own.seconds >= enough else ("", math.inf)
        if seconds == math.inf:
            continue
        ratios.append(min(own.seconds, LONGEST) / seconds)
        errors += [error] if (error := error_halfway(own)) else []
        shown = f"{error:.2g}" if error else ""
        figures = f"{own.seconds:.2g} s | {method} | {ratios[-1]:.2f} | {shown}"
        print(f"| `{family(size)}` | {figures} |", flush=True)
    print(
        f"\nThe worst ratio is {max(ratios):.2f}, and the geometric mean is",
        f"{statistics.geometric_mean(ratios):.2f}. Halfway, the time left was right within",
        f"a factor of 2 on {sum(0.5 <= x <= 2 for x in errors)} of {len(errors)} long jobs.",
    )
