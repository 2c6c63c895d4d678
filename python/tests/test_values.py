"""Results are plain values; arrays, sets and graphs go in and come out."""

import copy
import multiprocessing
import os
import pickle
import pty
import random
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction

import networkx
import numpy
import pytest
import tilecount
from jupyter_client.manager import run_kernel

CLUES = {"clues": "runs", "rows": "1/1", "cols": "1/1"}
# Interrupts itself, having run long enough to show its progress.
LONG_CALL = """
import _thread, contextlib, threading, tilecount
threading.Timer(2, _thread.interrupt_main).start()
with contextlib.suppress(KeyboardInterrupt):
    tilecount.count("20x3000", tiles="monomino,domino", threads=1, progress={})
"""


def drawn_results():
    return [
        tilecount.solve("4x4", wrap="klein", tiles="T4"),
        tilecount.solve("hexagon:2"),
        tilecount.solve("2x2x2"),
        tilecount.solve({(5, 5), (5, 6)}),
        tilecount.solve("3x4", lines="cycle", spanning=True),
        tilecount.solve("3x4", lines="path", grid="knight", spanning=True),
        tilecount.solve("2x2", wang=[(0, 1, 0, 1)]),
        tilecount.solve("2x2", symbols="0,1", rule=lambda rows: "1" in "".join(rows)),
        tilecount.solve("2x4", weights=[("domino", [(0, 0), (0, 1)], 3)]),
        tilecount.sample("4x4", heights=True, seed=1),
        tilecount.odds("2x3", exact=True),
        tilecount.odds("3x3", lines="tree"),
        tilecount.solve(**CLUES),
        tilecount.odds(**CLUES),
        tilecount.solve(from_picture=["rg", ".r"], colours="rg"),
        tilecount.make_unique("4x4"),
        tilecount.make_unique(**CLUES),
        tilecount.draw("3x3", lines="path"),
    ]


def test_results_pickle_and_copy():
    for result in drawn_results():
        for twin in pickle.loads(pickle.dumps(result)), copy.deepcopy(result), replace(result):
            assert (twin, str(twin), twin.svg()) == (result, str(result), result.svg())
    for result in tilecount.recurrence("2xN"), tilecount.growth("2xN"), tilecount.explain("2x2"):
        assert pickle.loads(pickle.dumps(result)) == result


def test_a_pickle_needs_none_of_its_files(tmp_path):
    (tmp_path / "board").write_text("...\n...\n")
    (tmp_path / "tiles").write_text("bent:\n##\n#.\n")
    tiling = tilecount.solve(tmp_path / "board", tiles=f"@{tmp_path}/tiles")
    for name in "board", "tiles":
        (tmp_path / name).unlink()
    assert pickle.loads(pickle.dumps(tiling)).svg() == tiling.svg()


def test_multiprocessing():
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        tilings = pool.map(tilecount.solve, ["1x2", "2x1"])
        with pytest.raises(tilecount.BadInput):
            pool.apply(tilecount.count, ["missing.txt"])
    assert list(map(str, tilings)) == ["DD", "D\nD"]


def test_an_edited_result_shows_its_edits():
    first, second = tilecount.solutions("2x2")
    edited = replace(first, placements=second.placements)
    assert (str(edited), edited.svg()) == (str(second), second.svg()) != (str(first), first.svg())
    assert str(replace(first, placements=())) == "..\n.."
    first, second = tilecount.solutions(**CLUES)
    assert replace(first, rows=second.rows).svg() == second.svg() != first.svg()
    first, second = tilecount.make_unique("4x4", limit=2)
    assert replace(first, given=second.given).svg() == second.svg() != first.svg()
    odds = tilecount.odds("2x3")
    assert replace(odds, chances=odds.chances[:2]).svg() != odds.svg()


def test_edits_that_do_not_fit_are_refused():
    dice = random.Random(1)

    def spoilt(value):
        if isinstance(value, tilecount.Placement):
            name = dice.choice(["tile", "cells", "unwrapped"])
            return replace(value, **{name: spoilt(getattr(value, name))})
        if isinstance(value, str):
            return dice.choice(["", value + "?", "z" + value[1:]])
        if not isinstance(value, tuple):
            return dice.choice([-1, 0, 1, 9, 10**9])
        if not value:
            return ((0, 0),)
        i = dice.randrange(len(value))
        middle = dice.choice([(), value[i : i + 1] * 2, (spoilt(value[i]),), (spoilt(value[i]),)])
        return value[:i] + middle + value[i + 1 :]

    refusals = 0
    for result in drawn_results():
        name = result.__match_args__[1]
        for _ in range(60):
            edited = replace(result, **{name: spoilt(getattr(result, name))})
            try:
                assert "<svg" in edited.svg() and isinstance(str(edited), str)
            except tilecount.BadInput:
                refusals += 1
    assert refusals > 200


def test_a_repr_is_short():
    assert repr(tilecount.solve("1x2")) == (
        "Tiling(placements=(Placement(tile='domino', cells=((0, 0), (0, 1)), unwrapped=()),))"
    )
    for result in (
        tilecount.solve("200x200"),
        tilecount.solve("90x90", tiles="90x90"),
        tilecount.solve("200x200", heights=True),
        tilecount.odds("12x12", exact=True),
        tilecount.solve(from_picture=numpy.ones((300, 300))),
        tilecount.recurrence("10xN"),
        tilecount.recurrence("4xN", weight={"domino": 10**900}),
    ):
        assert len(repr(result)) < 8000
    assert tilecount.solve(graph=[(1, 2)])._repr_svg_() is None
    large = tilecount.sample("aztec:300", seed=1)
    assert large._repr_svg_() is None and large._repr_png_().startswith(b"\x89PNG")


def test_a_sequence_takes_any_numbers(tmp_path):
    assert tilecount.sequence("NxN", [2, 4], checkpoint=tmp_path) == [2, 36]
    assert tilecount.sequence("2xN", [10, 3, 4, 3]) == [89, 3, 5, 3]
    assert tilecount.sequence("NxN", range(0, 5, 2)) == [1, 2, 36]
    assert tilecount.sequence("2xN", numpy.arange(3)) == [1, 1, 2]
    assert tilecount.sequence("NxK", [1, 2]) == [[0, 1], [1, 2]]
    for family, numbers in ("NxK", [1, 3]), ("2xN", [1.5]), ("2xN", 5), ("2xN", [-1]):
        with pytest.raises(tilecount.BadInput):
            tilecount.sequence(family, numbers)


def test_ways_as_arrays():
    tiling = tilecount.solve(["..X", "X.."])
    assert numpy.asarray(tiling).tolist() == [[0, 0, -1], [-1, 1, 1]]
    assert tiling.array(by="tile")[0].tolist() == ["domino", "domino", ""]
    assert sorted(tilecount.solve("2x3x4").array().flat) == sorted([*range(12)] * 2)
    hexagon = tilecount.solve("hexagon:2").array() >= 0
    assert hexagon.sum(axis=1).tolist() == [5, 7, 7, 5]
    with pytest.raises(tilecount.BadInput, match="draw the board"):
        tilecount.count(hexagon, grid="triangle")
    picture = numpy.array([[1, 1], [1, 0]])
    assert (tilecount.solve(from_picture=picture).array() == picture).all()
    assert tilecount.solve(from_picture=["rg", ".r"], colours="rg").array().tolist() == [
        [1, 2],
        [0, 1],
    ]
    assert tilecount.solve("1x2", heights=True).array().tolist() == [[0, 1, 0], [-1, -2, -1]]
    assert numpy.isnan(tilecount.solve("aztec:2", heights=True).array()[0, 0])
    for result in tilecount.solve("2x2", lines="cycle"), tilecount.solve(graph=[(1, 2)]):
        with pytest.raises(tilecount.BadInput, match="array"):
            result.array()


def test_odds_as_arrays():
    odds = tilecount.odds("2x3")
    assert odds.orientations == [("domino", ((0, 0), (0, 1))), ("domino", ((0, 0), (1, 0)))]
    assert numpy.allclose(3 * odds.array(), [[[1, 2, 1]] * 2, [[2, 1, 2]] * 2])
    assert numpy.allclose(3 * odds.array(anchored=True)[1], [[2, 1, 2], [0, 0, 0]])
    monomers = tilecount.odds("1x3", tiles="monomino,domino").array("monomino")
    assert numpy.allclose(3 * monomers, [[2, 1, 2]])
    assert len(tilecount.odds("hexagon:2").array()) == 3
    assert numpy.allclose(tilecount.odds(**CLUES), numpy.full((2, 2), 0.5))


def test_tiles_as_arrays_and_sets():
    bent = [[1, 1], [1, 0]]
    cells = {(0, 0), (0, 1), (1, 0)}
    for tiles in bent, numpy.array(bent, bool), cells, [bent], [cells], {"L": ["##", "#."]}:
        assert tilecount.count("4x6", tiles=tiles) == tilecount.count("4x6", tiles="L3") == 18
    limited = tilecount.count("4x4", tiles="L3:2,domino")
    assert tilecount.count("4x4", tiles={"L": (cells, 2), "domino": None}) == limited
    assert tilecount.count("4x4", tiles=[cells, "domino"], by="tile1")[2] == limited
    assert tilecount.count("2x2x4", tiles=numpy.ones((2, 2, 2))) == 1
    assert tilecount.sequence("2xN", [3, 6], tiles=cells) == [2, 4]
    assert tilecount.count("hexagon:1", tiles={"trapezium": ["^v^"]}) == 3
    for tiles, words in (
        ([(0, 0), (0, 1)], "as a set"),
        ([[0, 0], [0, 1], [1, 0]], "may be cells"),
        ([[0]], "needs a cell"),
        ({"domino": (0, 2)}, "like '0-2'"),
        ({"a:b": cells}, "cannot name"),
    ):
        with pytest.raises(tilecount.BadInput, match=words):
            tilecount.count("2x3", tiles=tiles)


@pytest.mark.filterwarnings("error::UserWarning")
def test_a_board_from_networkx():
    grid = networkx.grid_2d_graph(4, 4)
    assert tilecount.count(grid) == 36
    assert tilecount.count(networkx.petersen_graph(), lines="tree") == 2000
    assert tilecount.count(grid, lines="path", end=[(0, 0), (3, 3)]) == 184
    assert tilecount.count(networkx.grid_2d_graph(1, 4), lines="path", end=(0, 0)) == 3
    assert tilecount.count(networkx.MultiGraph([(1, 2, {"weight": 0.5}), (1, 2)])) == Fraction(3, 2)
    assert tilecount.sequence(networkx.path_graph(2), range(4), layers="N") == [1, 1, 2, 3]
    matching = {
        tuple(vertex for (vertex,) in each.cells) for each in tilecount.solve(grid).placements
    }
    assert networkx.is_perfect_matching(grid, matching)
    edge = tilecount.odds(grid).chances[0]
    assert tilecount.count(grid, weights=[(edge.tile, edge.cells, 0)]) == 18
    for graph, words in (grid.to_directed(), "direction"), (networkx.Graph([(1, "1")]), "alike"):
        with pytest.raises(tilecount.BadInput, match=words):
            tilecount.count(graph)


def test_numpy_and_networkx_are_optional():
    program = """
import sys
sys.modules["numpy"] = sys.modules["networkx"] = None
import tilecount
print(tilecount.solve([[1, 1]], tiles=[[1], [1]]).placements[0].tile, tilecount.count({(0, 0)}))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "tile1 0\n"


def test_progress_goes_to_a_function():
    def stop(progress):
        assert 0 <= progress.fraction <= 1
        raise LookupError(progress)

    with pytest.raises(LookupError, match="seconds"):
        tilecount.count("24x3000", tiles="monomino,domino", progress=stop)


@pytest.mark.parametrize("choice", [None, False])
def test_progress_in_a_terminal(choice):
    ours, theirs = pty.openpty()
    subprocess.run([sys.executable, "-c", LONG_CALL.format(choice)], stderr=theirs, check=True)
    os.write(theirs, b"end")
    shown = b""
    while not shown.endswith(b"end"):
        shown += os.read(ours, 4096)
    assert shown == b"end" if choice is False else b"%" in shown and shown.endswith(b"\x1b[Kend")


def test_progress_in_a_notebook():
    messages = []
    with run_kernel() as kernel:
        kernel.execute_interactive(LONG_CALL.format(None), output_hook=messages.append, timeout=60)
    shown = [m["content"]["data"]["text/html"] for m in messages if "display" in m["msg_type"]]
    assert "<progress" in shown[0] and shown[-1] == ""
