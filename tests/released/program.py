"""A program against release 0.1.0 that uses every public name and keyword.

Add to it, but change nothing. It must print program.py.out.
"""

import tempfile
from pathlib import Path

from tilecount import (
    BadInput,
    Chance,
    Error,
    Filling,
    Odds,
    PastLimit,
    Placement,
    Recurrence,
    Tiling,
    __version__,
    count,
    odds,
    recurrence,
    sample,
    sequence,
    solutions,
    solve,
)

scratch = tempfile.TemporaryDirectory()
folder = Path(scratch.name)
(folder / "yard").write_text("ooo\no-o\nooo\n")
(folder / "puzzle").write_text("2 2\n1\n1\n1\n1\n")

print(isinstance(__version__, str), count(board="6x6", tiles=None, by=None))
print(count("6x6", tiles={"L3": "0-"}, moves="rotate", wrap="torus", mod="1e9+7", check=True))
print(count("4x4", tiles=["monomino", "domino"], block=[(1, 1), "-1,-1"], by="monomino"))
print(count("6x6", method="profile", order="rows", simd="portable", threads=2, memory=2**30))
print(
    count("6x6", up_to_symmetry=True, time_limit=600, checkpoint=folder, checkpoint_interval="1s")
)
print(count(folder / "yard", cells="o"), count("..\n.."), count(["..", ".X", ".X"]))
print(count([[1, 1], [1, 1]]), count({(0, 0, 0), (0, 0, 1)}), count("aztec:12"))
print(
    count(folder / "puzzle", format="nin", given=["#?", "??"]), count("2:1/1/1/1", format="pattern")
)
print(count(clues="sums", rows=[2, 1, 1], cols="1 2 1"), count(from_picture=[[1, 0], [0, 1]]))

print(sequence(family="3x2N", range=range(4), mod=10), sequence("2xN", "2..3", by="domino"))
found = recurrence(family="Nx3", tiles="trominoes", check=True)
print(isinstance(found, Recurrence), found.order, found.signature, found.start, found.terms)
print(found.numerator, found.denominator, found.generating_function)
print(Recurrence(1, [2], 1, [1], [1], [1, -2], "").signature)

tiling = sample("4x4", wrap="cylinder", seed=41)
print(tiling, isinstance(tiling, Tiling), tiling == sample("4x4", wrap="cylinder", seed=41))
print([(each.tile, each.cells, each.unwrapped) for each in tiling.placements[:3]])
print(solve("1x2").placements == (Placement("domino", ((0, 0), (0, 1))),), solve("3x3"))
print(*sample("3x4", tiles="trominoes", n=2, seed=42), sample("3x3", n=2), sep="\n")
print(sorted(map(str, solutions("2x3"))))

filling = solve(clues="runs", rows=[[1], [1]], cols=[[1], [1]])
print(isinstance(filling, Filling), filling.unique, filling.line_solvable)
print(filling.ambiguous, filling.ambiguous_complete)
print(sample(clues="leading", rows=[0, 3, 1], cols=[0, 2, 3, 0], seed=43).rows)

chances = odds("2x4", exact=True)
first = chances.chances[0]
print(isinstance(chances, Odds), isinstance(first, Chance), first.tile, first.probability)
print(odds(clues="sums", rows=[1, 1], cols=[1, 1]).chances[0].probability, odds("3x3"))

for result in tiling, filling, chances:
    result.save(folder / "picture.svg")
    print("<svg" in result.svg(), result.png()[1:4], result._repr_svg_() == result.svg())

for keywords in {"board": "8y8"}, {"board": "100000x100000"}, {"board": "2x2", "tile": "L3"}:
    try:
        count(**keywords)
    except (Error, TypeError) as error:
        print([isinstance(error, kind) for kind in (BadInput, ValueError, PastLimit, TypeError)])
