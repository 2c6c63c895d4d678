"""Measures the numbers in src/runtime/costs.hpp again.

Each job spends nearly all its time in the work that one or two of them price. A number's measured
value is the one that would make the job's estimate right on this machine.
"""

import json
import re
from pathlib import Path

from measure import Command, measure, timed

HEADER = Path(__file__).parent.parent / "src/runtime/costs.hpp"
PRIME = "--mod 1e9+7"
MONOMERS = "--tiles monomino,domino"

# The numbers' names, then the method and the job.
RUNS = {
    "root_of_unity modular_product": "formula count 1500x1500",
    "polynomial_product": f"formula count 20000x1e18 {PRIME}",
    "euclid_step": "formula count 3000x1e6 --mod 2^40",
    "drawn_cell": "formula sample 2x500000",
    "shuffled_cell": "formula sample aztec:700",
    "coefficient_in_doubles": f"determinant count 1000x1000 {PRIME}",
    "coefficient_in_words": "determinant count 600x600 --mod 2305843009213693951",
    "row_sum elimination_event": "determinant count 6x20000",
    "band_entry": "determinant odds 50x50",
    "band_row remainder_limb": "determinant odds 4x1500",
    "sieved_number": f"formula count hexagon:1e6 {PRIME}",
    "front_entry_in_vectors": f"pfaffian count 300x300 --wrap torus {PRIME}",
    "front_entry_in_words": "pfaffian count 200x200 --wrap torus --mod 2^61-1",
    "front_edge": f"pfaffian count 8x50000 --wrap cylinder {PRIME}",
    "descent_edge": "pfaffian odds 30x30 --wrap torus",
    "vector_addition": f"profile count 22x22 {MONOMERS}",
    "dense_operation": f"profile count 3x20000 {MONOMERS}",
    "stretch_placement": f"profile count 4x1000000 {MONOMERS} {PRIME}",
    "rounded_addition entry_at_a_stop": f"profile sample 20x20 {MONOMERS}",
    "rounded_operation": f"profile odds 3x20000 {MONOMERS}",
    "state_step": "frontier count 11x12 --tiles tetrominoes",
    "stage_entry": f"frontier count 3x100000 {MONOMERS} {PRIME}",
    "compiled_entry": f"strip count 9x40 --tiles tetrominoes {PRIME}",
    "modular_entry replay_step": f"strip count 7x5000 --tiles tetrominoes {PRIME}",
    "exact_entry exact_limb": "strip count 6x5000 --tiles tetrominoes",
    "guessed_coefficient modular_leap_bit": f"strip count 6x1e18 --tiles tetrominoes {PRIME}",
    "exact_leap_bit exact_leap_product": f"strip count 8x100000 {MONOMERS}",
    "bitboard_step": "search count 2x5x6 --tiles pentominoes:1",
    "line_state line_word": "mates count 13x13 --lines cycle",
    "line_step": f"mates count 2x100000 --lines cycle {PRIME}",
    "line_node": "mates sample 12x12 --lines cycle",
    "motzkin_entry": f"motzkin count 17x17 --lines cycle {PRIME}",
    "motzkin_byte": "motzkin count 17x17 --lines cycle",
    "motzkin_mask": f"motzkin count 20x20 --lines cycles {PRIME}",
    "walk_step": "kirchhoff sample 700x700 --lines tree",
}
# These price the plan itself: its units of work, then the method and the job.
PLANS = {
    "planned_cell": (1000 * 1000, f"determinant count 1000x1000 {PRIME}"),
    "pfaffian_planning": (4 * 300 * 300, f"pfaffian count 300x300 --wrap torus {PRIME}"),
    "profile_planning": (5 * 24 * 1000, f"profile count 24x1000 {MONOMERS} {PRIME}"),
    "line_planning": (4 * 8 * 20000, f"mates count 8x20000 --lines cycle {PRIME}"),
    "frontier_planning": (5 * 12 * 5000, f"frontier count 12x5000 {MONOMERS} {PRIME}"),
}


def print_costs(tilecount: str) -> None:
    stated = {
        name: float(x) for name, x in re.findall(r"(\w+) =\s+([\d.e-]+);", HEADER.read_text())
    }

    def arguments_of(job: str) -> list[str]:
        method, *rest = job.split()
        return [tilecount, *rest, "--method", method, "--threads", "1"]

    def show(name: str, measured: float, job: str) -> None:
        print(f"| `{name}` | {stated.pop(name):.2g} | {measured:.2g} | {job} |", flush=True)

    print("| Number | Stated | Measured | Method and job |\n|---|---|---|---|")
    for names, job in RUNS.items():
        planning, plan = timed([*arguments_of(job), "--explain", "--json"], "")
        seconds = measure(Command(arguments_of(job))).seconds - planning
        for name in names.split():
            show(name, stated[name] * seconds / json.loads(plan)["seconds"], job)
    for name, (units, job) in PLANS.items():
        show(name, measure(Command([*arguments_of(job), "--explain"])).seconds / units, job)
    print(f"\nNo job here measures these: {', '.join(stated)}.")
