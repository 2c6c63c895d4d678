import doctest
import os
import re
import signal
import subprocess
import sys
import threading
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import numpy
import pytest
import tilecount

ROOT = Path(__file__).resolve().parents[2]


def test_every_form_of_board(tmp_path):
    (tmp_path / "ring.txt").write_text("...\n.X.\n...\n")
    ring = numpy.ones((3, 3), bool)
    ring[1, 1] = False
    cells = {(r, c) for r, c in numpy.argwhere(ring)}
    path = tmp_path / "ring.txt"
    for board in (
        "...\n.X.\n...",
        ["...", ".X.", "..."],
        path,
        str(path),
        ring,
        ring.tolist(),
        cells,
    ):
        assert tilecount.count(board) == 2
    assert tilecount.count("3x3", block=[(2, -2)]) == 2
    assert tilecount.count(numpy.ones((2, 2, 3), int)) == 32  # OEIS A006253


def test_every_form_of_rule():
    hard_squares = 1234  # OEIS A006506
    for rule in (
        {"symbols": "0,1", "apart": "1"},
        {"symbols": [0, 1], "apart": [[1]]},
        {"symbols": {0: None, 1: "0-8"}, "forbid": ["11", ("1", "1")], "moves": "fixed"},
        {"symbols": "0,1", "around": ["1:1:0"]},
        {"symbols": "0,1", "rule": lambda w: "11" not in (*w, *map("".join, zip(*w, strict=True)))},
        {
            "wang": [(n, 0, 0, w) for n in (0, 1) for w in (0, 1)] + [(0, 1, 1, 0)],
            "border": (0, "?", "?", 0),
        },
    ):
        assert tilecount.count("4x4", **rule) == hard_squares
    assert tilecount.count("6x2", rule="tatami") == 9
    assert str(tilecount.solve("1x3", symbols="a,b", forbid="aa,bb", given=["?b?"])) == "aba"


def test_lines():
    for ends in [(1, 1), (-1, -1)], ["1,1", "4,4"], numpy.array([[1, 1], [4, 4]]):
        assert tilecount.count("4x4", lines="path", end=ends) == 184
    assert tilecount.count("1x3", lines="path", end=(1, 2), spanning=False) == 2
    triangle = [(1, 2), (2, 3), (3, 1)]
    assert tilecount.count(graph=triangle, lines="path", end=(1, 2)) == 2
    assert tilecount.count(graph=triangle, lines="path", end=1, spanning=True) == 2
    loop = tilecount.solve("2x2", lines="cycle")
    assert (len(loop.placements), str(loop).split()) == (4, ["o-o", "|", "|", "o-o"])


def test_a_window_is_not_turned_and_has_a_limit():
    assert tilecount.count("2x3", symbols="0,1", rule=lambda w: w != ("10",), window=(1, 2)) == 16
    assert tilecount.count("2x3", symbols="0,1", rule=lambda w: True) == 64
    with pytest.raises(tilecount.PastLimit, match="131072 windows"):
        tilecount.count("9x9", symbols="0,1", rule=bool, window=(5, 5))
    with pytest.raises(tilecount.BadInput, match="needs symbols"):
        tilecount.count("2x2", rule=bool)


def test_counts_are_ints_of_any_length():
    assert tilecount.count("aztec:400") == 2 ** (400 * 401 // 2)
    assert tilecount.count("2x2", tiles={"monomino": 2, "domino": 1}, mod=1e9 + 7) == 4
    assert tilecount.count("2x100", mod="1e3", check=True) == 101
    assert tilecount.count("2x3", tiles=["monomino", "domino"], by="domino") == [1, 7, 11, 3]


def test_clue_grids():
    assert tilecount.count(clues="leading", rows=[0, 3, 1], cols="0 2 3 0") == 2
    assert (
        tilecount.count(clues="sums", rows=numpy.array([1, 1]), cols=[1, 1], given=["#?", "??"])
        == 1
    )
    assert tilecount.count("2x2:1/1/1/1", format="pattern") == 2
    found = tilecount.solve(clues="runs", rows=[[1], [], [1]], cols=[[1], [1]])
    assert (found.unique, found.ambiguous) == (False, ((0, 0), (0, 1), (2, 0), (2, 1)))
    assert tilecount.solve(from_picture=numpy.array([[1, 1], [1, 0]])).rows == ("##", "#.")


def test_solutions_samples_and_odds():
    everything = set(tilecount.solutions("4x4"))
    assert len(everything) == 36
    assert next(tilecount.solutions("100x100")).placements[0].cells[0] == (0, 0)
    drawn = tilecount.sample("4x4", n=20, seed=5)
    assert set(drawn) <= everything and drawn[0] == tilecount.sample("4x4", seed=5)
    assert tilecount.odds("2x3", exact=True).chances[0].probability == Fraction(1, 3)
    assert [f("3x3") for f in (tilecount.solve, tilecount.sample, tilecount.odds)] == [None] * 3


def test_weights():
    for half in "1/2", 0.5, Fraction(1, 2):
        assert tilecount.count("1x2", gaps=True, weight={"gap": half}) == Fraction(5, 4)
    assert tilecount.count("1x2", gaps=True, weight={"gap": 0.1}) == Fraction(101, 100)
    first = [("domino", [(0, 0), (0, 1)], 3)]
    assert tilecount.count("2x3", weights=first) == 5
    assert tilecount.count("2x3", weights=first, period=(1, 1)) == 19
    assert tilecount.count(graph=[("a", "b", Fraction(2, 3))]) == Fraction(2, 3)
    odds = tilecount.odds("2x2", weights=first, exact=True)
    assert {chance.probability for chance in odds.chances} == {Fraction(3, 4), Fraction(1, 4)}


def test_breakdowns_and_the_best_ways():
    assert tilecount.count("1x3", gaps=True, by="gap") == [0, 2, 0, 1]
    assert tilecount.count("1x3", gaps=True, by=["domino", "gap"]) == {(0, 3): 1, (1, 1): 2}
    assert tilecount.count("1x3", gaps=True, most="domino") == (1, 2)
    assert len(list(tilecount.solutions("1x3", gaps=True, fewest="gap"))) == 2


def test_tables_growth_and_heights():
    assert tilecount.sequence("NxK", range(1, 3)) == [[0, 1], [1, 2]]
    assert tilecount.sequence("NxK", "1..3", flat=True) == [0, 1, 1, 0, 2, 0]
    assert tilecount.sequence("1xN", "1..3", gaps=True, by="domino", flat=True) == [1, 1, 1, 1, 2]
    assert tilecount.recurrence("2x(2N-1)", from_=1).signature == [3, -1]
    growth = tilecount.growth("2xN", digits=5)
    assert str(growth.value) == "0.24061" and growth.lower < growth.upper
    assert tilecount.solve("1x2", heights=True).rows == ((0, 1, 0), (-1, -2, -1))
    assert "<svg" in tilecount.sample("hexagon:2", heights=True, seed=1).svg()


def test_results_draw_themselves(tmp_path):
    grid = {"clues": "runs", "rows": "1/1", "cols": "1/1"}
    for result in (
        tilecount.solve("2x2x2"),
        tilecount.odds("4x4"),
        tilecount.solve(**grid),
        tilecount.odds(**grid),
    ):
        assert len(ElementTree.fromstring(result._repr_svg_())) > 2
        result.save(tmp_path / "picture.png")
        assert (tmp_path / "picture.png").read_bytes().startswith(b"\x89PNG")


def test_doubts_about_a_tile_file_are_warnings(tmp_path):
    (tmp_path / "tiles").write_text("BW\n")
    with pytest.warns(UserWarning, match="no colours") as caught:
        assert tilecount.count("2x2", tiles=f"@{tmp_path}/tiles") == 2
        assert tilecount.sequence("2xN", range(2, 3), tiles=f"@{tmp_path}/tiles") == [2]
    assert [warning.filename for warning in caught] == [__file__] * 2


def test_errors_are_exceptions():
    for keywords, words in (
        ({"board": "8x8", "tiles": "dominoe"}, "did you mean"),
        ({"board": "8x8", "mod": -1}, "mod"),
        ({"board": "missing.txt"}, "cannot read"),
        ({"board": [(0, 0), (0, 1)]}, "as a set"),
        ({"board": [[1, 2]]}, "only 0 and 1"),
        ({"board": "2x2", "clues": "sums", "rows": [1], "cols": [1]}, "either"),
        ({"clues": "sums", "rows": [[1, 1]], "cols": [1, 1]}, "one number"),
    ):
        with pytest.raises(ValueError, match=words):
            tilecount.count(**keywords)
    with pytest.raises(tilecount.PastLimit, match="memory"):
        tilecount.count("60x60", tiles="monomino,domino")
    with pytest.raises(TypeError, match="tile"):
        tilecount.count("2x2", tile="L3")


def test_another_thread_runs_and_can_interrupt():
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        tilecount.count("24x3000", tiles="monomino,domino")


@pytest.mark.parametrize(
    "call", ["count('24x3000', tiles='monomino,domino')", "count('9x9', tiles='L3')"]
)
def test_python_exits_while_a_daemon_thread_counts(call):
    program = f"""
import sys, threading, time, tilecount
class SlowToGo:
    def __del__(self, sleep=time.sleep):
        sleep(0.5)  # so that the thread asks for the lock during the shutdown
def work():
    while True:
        tilecount.{call}
threading.Thread(target=work, daemon=True).start()
time.sleep(0.3)
sys.modules["last"] = SlowToGo()
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert (run.returncode, run.stderr) == (0, b"")


def test_a_checkpoint_keeps_the_work(tmp_path, caplog):
    keywords = {"tiles": "monomino,domino", "checkpoint": tmp_path / "saved"}
    with pytest.raises(tilecount.PastLimit, match="progress is saved"):
        tilecount.count("20x1000000", mod=1009, method="profile", time_limit=1, **keywords)
    with pytest.raises(tilecount.BadInput, match="another problem"):
        tilecount.count("3x3", **keywords)
    assert tilecount.sequence("2xN", range(3), checkpoint=str(tmp_path)) == [1, 1, 2]
    assert tilecount.sequence("2xN", range(5), checkpoint=tmp_path) == [1, 1, 2, 3, 5]
    assert "resuming" in caplog.text
    assert tilecount.count("8x8", order="diagonals") == 12988816
    with pytest.raises(TypeError, match="checkpoint"):
        tilecount.solve("2x2", checkpoint=tmp_path)


def test_the_manual(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runner = doctest.DocTestRunner()
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        text = "\n".join(re.findall(r"```pycon\n(.*?)```", page.read_text(), re.S))
        runner.run(doctest.DocTestParser().get_doctest(text, {}, page.name, page.name, 0))
    assert runner.failures == 0 and runner.tries > 10
