"""Weights, tables, growth rates and heights, as the command reads and prints them."""

import json
import unittest
from xml.etree import ElementTree

from command import CommandTest


class Weights(CommandTest):
    def objects(self, arguments):
        return [json.loads(line) for line in self.answer(f"{arguments} --json").splitlines()]

    def test_odds_can_be_read_back_as_weights(self):
        self.call("odds 2x3 --exact -o odds.txt")
        # Three upright dominoes, 2/3 * 1/3 * 2/3, or one at either end, 2/3 * 1/3 * 1/3.
        self.assertEqual(self.answer("count 2x3 --weights odds.txt"), "8/27")

    def test_files_as_people_save_them(self):
        for text in (
            "domino 1,1 1,2 3/2",
            "\ufefftile\tcells\tweight\r\n\r\nDomino\t1,2 1,1\t1.5\r\n",
            'domino,"1,1 1,2",15e-1  # a comment\n',
            'tile,cells,weight\ndomino,"1,1 1,2",1.5\n',
            '"Tile","Cell 1","Cell 2","Weight"\n"domino","1,1","1,2","1.5"\n',
            "domino; (1,1) (1,2); +3/2\n",
        ):
            self.assertEqual(self.answer("count 2x3 --weights -", text), "7/2", text)

    def test_bad_weights_are_refused_by_name(self):
        for arguments, words in (
            ("count 4x4 --weight domino=two", "'two' is no number"),
            ("count 4x4 --weight L3=2", "L3"),
            ("count 4x4 --weight domino=1/3 --mod 9", "3 has no inverse"),
            ("count 4x4 --period 2x2", "--weights"),
            ("count 4x4 --gaps --by gap --most domino", "--most"),
            ("odds 4x4 --gaps --weight gap=-1", "negative"),
            ("growth NxN", "strip"),
            ("solve 2x3 --tiles L3 --heights", "dominoes or lozenges"),
        ):
            self.refuses(2, arguments, words)
        self.refuses(2, "count 4x4 --weights -", "line 2", "domino 1,1 1,2 2\ndomino 1,1 2,2 3\n")

    def test_the_best_ways_may_all_weigh_nothing(self):
        problem = "2x2 --gaps --weight domino=0 --most domino"
        self.assertEqual(self.answer(f"count {problem}"), "2 0")
        for command in ("solve", "sample"):
            self.refuses(
                1, f"{command} {problem}", "no best tiling once the placements of weight 0"
            )

    def test_a_repeating_line_that_fits_nowhere_gets_a_note(self):
        for period, count, is_idle in (("7x1", "3", True), ("3x1", "11", False)):
            run = self.call(f"count 2x3 --weights - --period {period}", "domino 5,1 5,2 5\n")
            self.assertEqual(run.stdout.strip(), count)
            self.assertEqual("line 1: no shift" in run.stderr, is_idle)

    def test_json(self):
        [count] = self.objects("count 1x2 --gaps --weight gap=1/2")
        self.assertEqual(count["count"], "5/4")
        [best] = self.objects("count 1x3 --gaps --most domino")
        self.assertEqual((best["best"], best["count"]), ("1", "2"))
        lines = self.objects("count 1x3 --gaps --by domino,gap")
        self.assertEqual([(x["copies"], x["count"]) for x in lines], [([0, 3], "1"), ([1, 1], "2")])
        entry = self.objects("sequence NxK --range 2..3")[1]
        self.assertEqual((entry["n"], entry["k"], entry["count"]), (2, 3, "3"))
        [growth] = self.objects("growth 2xN")
        self.assertLess(float(growth["lower"]), 0.24060591252980173 + 1e-16)  # ln(phi) / 2
        self.assertGreater(float(growth["upper"]), 0.24060591252980173 - 1e-16)
        self.assertAlmostEqual(float(growth["factor"]), (1 + 5**0.5) / 2)

    def test_a_checkpoint_gives_back_what_it_took(self):
        for index, arguments in enumerate(
            [
                "count 5x5 --gaps --weight domino=-2/3",
                "count 5x5 --gaps --tiles L3 --most L3",
                "sequence 3xN --gaps --weight domino=-2/3 --range 0..5",
                "sequence NxN --gaps --tiles L3 --fewest gap --range 0..5",
                "sequence 3xN --gaps --tiles L3,domino --by L3,gap --range 0..4",
                "sequence NxK --gaps --range 1..4",
            ]
        ):
            expected = self.answer(arguments)
            for _ in "counts", "resumes":
                run = self.call(f"{arguments} --checkpoint {index}")
                self.assertEqual(run.stdout, expected + "\n", run.stderr)
            self.assertIn("resuming", run.stderr)
        self.refuses(2, "count 5x5 --gaps --weight domino=-2/5 --checkpoint 0", "another")

    def test_lower_weights_are_pale(self):
        def fills(weights):
            self.call("solve 1x6 --weights - -o way.svg", weights)
            svg = ElementTree.parse(self.folder / "way.svg")
            return {element.get("fill") for element in svg.iter()}

        self.assertEqual(len(fills("domino 1,1 1,2 1/2") - fills("domino 1,1 1,2 1")), 1)

    def test_heights(self):
        [shown] = self.objects("solve 1x2 --heights")
        self.assertEqual(shown["heights"], [[0, 1, 0], [-1, -2, -1]])
        self.assertEqual(self.call("sample hexagon:3 --heights -o heights.svg").returncode, 0)
        texts = ElementTree.parse(self.folder / "heights.svg").getroot().itertext()
        self.assertIn("height", texts)


if __name__ == "__main__":
    unittest.main()
