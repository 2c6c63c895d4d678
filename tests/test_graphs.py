"""Graphs and exact covers, through the command."""

import json
import unittest

from command import CommandTest

SQUARE = "a b\nb c\nc d\nd a\n"


class Graphs(CommandTest):
    def test_json_names_the_cells(self):
        way = json.loads(self.answer("solve --graph - --layers 2 --json", 'é"\n'))
        self.assertEqual(way, {"placements": [{"tile": "domino", "cells": [['é"', 1], ['é"', 2]]}]})
        odds = json.loads(self.answer("odds - --format dlx --json --exact", "p | x\np x\np\nx\n"))
        found = [(each["tile"], each["cells"], each["exact"]) for each in odds["odds"]]
        self.assertEqual(found, [("p x", [["p"]], "1/2"), ("p", [["p"]], "1/2")])

    def test_names_stay_text_on_a_terminal(self):
        for command in "solve", "odds":
            self.assertNotIn("\x1b", self.answer(f"{command} --graph -", "\x1b[2Ja b\n"))
            self.assertNotIn("\x1b", self.answer(f"{command} - --format dlx", "\x1b[2J\n\x1b[2J\n"))

    def test_a_checkpoint_belongs_to_one_graph(self):
        self.assertEqual(self.answer("count --graph - --checkpoint saved", SQUARE), "2")
        self.refuses(2, "count --graph - --checkpoint saved", "another problem", "a b\nb c\nc d\n")

    def test_what_does_not_apply_is_refused_by_name(self):
        (self.folder / "g.txt").write_text(SQUARE)
        (self.folder / "p.dlx").write_text("a\na\n")
        for option in "--block 1,1", "--wrap torus", "--moves free", "--up-to-symmetry", "--trace":
            for problem in "--graph g.txt", "p.dlx":
                self.refuses(2, f"count {problem} {option}", option.split()[0])
        for option in "--tiles domino", "--layers 2", "--by domino":
            self.refuses(2, f"count p.dlx {option}", option.split()[0])
        self.refuses(2, "count 2x2 --graph g.txt", "not both")
        self.refuses(2, "count --graph g.txt -o g.txt", "would be lost")
        self.refuses(2, "solve --graph g.txt -o g.svg", "only a grid has a picture")

    def test_a_file_that_may_mean_another_graph_gets_a_note(self):
        for text, words in (
            ("4 2\n1 2\n3 4\n", "put # before it"),
            ("4\n0 1\n2 3\n", "put # before it"),
            ("atom1,atom2\n1,2\n", "put # before it"),
            ("1-2\n3-4\n", "no edges"),
            ("a b\nb a\n", "both ways"),
        ):
            self.assertIn(words, self.call("count --graph -", text).stderr, text)
        self.assertEqual(self.call("count --graph -", "1 2\n3 4\n").stderr, "")


if __name__ == "__main__":
    unittest.main()
