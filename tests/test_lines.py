"""Paths, loops and trees, as the command reads and shows them."""

import json
import unittest
from xml.etree import ElementTree

from command import CommandTest

SQUARE = "a b\nb c\nc d\nd a\n"


class Lines(CommandTest):
    def test_ends_in_every_spelling(self):
        # OEIS A007764
        for ends in "--end 1,1 --end 5,5", "--end -1,-1 --end 1,1", "--end 1,5 --end=-1,1":
            self.assertEqual(self.answer(f"count 5x5 --lines Path {ends}"), "8512")
        for last in "N,N", "-1,-1":
            self.assertEqual(
                self.answer(
                    f"sequence NxN --lines path --end 1,1 --end {last} --range 0..4 --data"
                ),
                "0, 0, 2, 12, 184",
            )
        self.assertEqual(self.answer("count --graph - --lines path --end a --end c", SQUARE), "2")
        self.assertEqual(
            self.answer("count --graph - --layers 3 --lines path --end a@1 --end c@-1", SQUARE),
            self.answer("count 2x2x3 --lines path --end 1,1,1 --end 2,2,3"),
        )

    def test_a_member_too_small_for_an_end_has_no_path(self):
        paths = "--lines path --end 1,1 --data --range 0..6"
        for end in "3,N-5", "3,-6":
            self.assertEqual(self.answer(f"sequence 3xN {paths} --end {end}"), "0, " * 6 + "168")
        self.assertRegex(self.answer(f"sequence staircase:N {paths} --end 3,3"), "^0, 0, 0, 2, ")
        table = self.answer("sequence NxK --lines path --end 1,1 --end 2,2 --range 1..2")
        self.assertEqual(table.split()[2::3], ["0", "0", "0", "2"])

    def test_a_table_of_paths(self):
        table = self.answer("sequence NxK --lines path --end 1,1 --end N,K --range 2..4")
        # OEIS A064298
        self.assertEqual(table.split()[2::3], "2 4 8 4 12 38 8 38 184".split())

    def test_an_end_that_follows_a_strip_leaves_it_a_strip(self):
        problem = "--lines path --end 1,1 --end"
        self.assertEqual(
            self.answer(f"recurrence 3xN {problem} 3,N"),
            self.answer(f"recurrence 3xN {problem} 3,-1"),
        )
        self.refuses(2, f"recurrence 3x2N {problem} 3,N", "an --end moves with N")

    def test_odds_can_be_read_back_as_weights(self):
        (self.folder / "odds.txt").write_text(self.answer("odds 2x2 --lines tree --exact"))
        self.assertEqual(self.answer("count 2x2 --lines tree --weights odds.txt"), "27/16")

    def test_ways_as_text(self):
        loop = "--lines cycle --spanning"
        for problem, text in (
            (f"2x3 {loop}", "o-o-o\n|   |\no-o-o"),
            (f"1x3 --wrap cylinder {loop}", "-o-o-o-"),
            (f"2x2 --grid hexagon {loop}", "o---o\n \\   \\\n  o---o"),
            ("2x2 --lines path --end 1,1 --end 1,2 --fewest edges", "o-o\n\n. ."),
            ("3x3 --grid knight --lines cycle", "1 4 7\n6 . 2\n3 8 5"),
            ("1x1 --lines tree", "o"),
            ("1x1x3 --lines tree", "1,1,1 1,1,2\n1,1,2 1,1,3"),
            ("--graph - --lines cycle", "a b\nd a\nb c\nc d"),
        ):
            self.assertEqual(self.answer(f"solve {problem}", SQUARE), text)

    def test_ways_as_json(self):
        way = json.loads(self.answer("solve 1x2 --lines path --json"))
        self.assertEqual(way["placements"], [{"tile": "edge", "cells": [[1, 1], [1, 2]]}])

    def test_pictures_show_each_edge_from_both_ends(self):
        for board, cells in ("3x4 --wrap klein", 12), ("hexagon:2", 24), ("4x4 --grid knight", 16):
            run = self.call(f"sample {board} --lines tree --seed 1 -o maze.svg")
            self.assertEqual(run.returncode, 0, run.stderr)
            paths = ElementTree.parse(self.folder / "maze.svg").findall(".//{*}path")
            lines = [path for path in paths if path.get("stroke", "").lower() == "#0072b2"]
            self.assertEqual(lines[0].get("d").count("M"), 2 * (cells - 1))

    def test_no_way_has_its_reason(self):
        for problem, reason in (
            ("41x41 --lines cycle --spanning", "841 and 840 cells"),
            ("40x40 --lines path --spanning --end 1,1 --end 40,40", "the colour of an end"),
            ("1x5 --block 1,3 --lines path --end 1,1 --end 1,5", "nothing joins the two ends"),
            ("2x5 --block 1,3 --block 2,3 --lines tree", "row 1, column 4 is cut off"),
            ("3x3 --lines path --end 2,2 --end 2,2", "its two ends are one cell"),
        ):
            self.refuses(1, f"solve {problem}", reason)

    def test_bad_input_is_refused_by_name(self):
        for arguments, words in (
            ("count 4x4 --lines snake", "use path, cycle"),
            ("count 4x4 --lines path --end 5,1", "--end 5,1 is outside"),
            ("count 4x4 --lines path --end 2,2 --block 2,2", "--end 2,2 is no cell"),
            ("count 4x4 --lines path --end 1,1 --end 2,2 --end 3,3", "two ends"),
            ("count 4x4 --lines cycle --end 1,1", "--end is for --lines path"),
            ("count 4x4 --end 1,1", "--end is for --lines path"),
            ("count 4x4 --spanning", "--spanning is for --lines"),
            ("count 4x4 --lines path --tiles domino", "--tiles"),
            ("count 4x4 --lines path --symbols 0,1", "symbols"),
            ("count 4x4 --lines path --rule tatami", "local rules"),
            ("count 4x4 --lines path --gaps", "--gaps"),
            ("count 4x4 --lines path --moves fixed", "--moves"),
            ("count 4x4 --lines path --by tiles", "the only name is edges"),
            ("count 4x4 --lines path --weight gap=2", "the only name is edges"),
            ("count 4x4 --lines path --method profile", "needs tiles"),
            ("count 4x4 --method mates", "needs --lines"),
            ("count 4x4 --lines path --trace", "--trace"),
            ("solve 4x4 --lines path --heights", "--heights"),
            ("count --graph - --lines path --end e", "no such vertex"),
            ("count --graph - --layers 2 --lines path --end a@3", "no such layer"),
            ("sequence 3xN --lines path --end 4,1 --range 1..3", "an --end is no cell"),
            ("count --clues sums --rows 1 --cols 1 --lines path", "not for clue grids"),
        ):
            self.refuses(2, arguments, words, SQUARE)


if __name__ == "__main__":
    unittest.main()
