"""Measures the numbers in src/runtime/costs.hpp again, a method at a time.

Each job spends nearly all its time in one group of them. The last column is the factor by which
that group would have to grow for the estimate to be right here.
"""

import json

from measure import Command, measure, timed

JOBS = {
    "formula, exact": "count 1500x1500 --method formula",
    "formula, modular": "count 20000x1e18 --mod 1e9+7 --method formula",
    "determinant": "count 1000x1000 --mod 1e9+7 --method determinant",
    "determinant, odds": "odds 50x50 --method determinant",
    "profile": "count 22x22 --tiles monomino,domino --method profile",
    "profile, samples": "sample 20x20 --tiles monomino,domino --method profile",
    "frontier": "count 11x12 --tiles tetrominoes --method frontier",
    "strip, modular": "count 6x1e18 --tiles tetrominoes --mod 1e9+7 --method strip",
    "strip, exact": "count 8x100000 --tiles monomino,domino --method strip",
    "search": "count 3x4x5 --tiles pentominoes:1 --method search",
}


def print_costs(tilecount: str) -> None:
    print("| Method | Job | Estimate | Measured | Factor |\n|---|---|---|---|---|")
    for title, job in JOBS.items():
        arguments = [tilecount, *job.split(), "--threads", "1"]
        planning, plan = timed([*arguments, "--explain", "--json"], "")
        estimate = json.loads(plan)["seconds"]
        seconds = measure(Command(arguments)).seconds - planning
        figures = f"{estimate:.2g} s | {seconds:.2g} s | {seconds / estimate:.2g}"
        print(f"| {title} | `{job}` | {figures} |", flush=True)
