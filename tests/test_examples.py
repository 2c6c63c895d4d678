"""Runs the files in examples/."""

import unittest

from command import ROOT, CommandTest

EXAMPLES = ROOT / "examples"


class Examples(CommandTest):
    def count(self, arguments):
        return self.answer(f"count {arguments.format(EXAMPLES)} --check")

    def test_calendar(self):
        puzzle = "{0}/calendar.txt --tiles @{0}/calendar-tiles.txt"
        self.assertEqual(self.count(puzzle + " --block 1,1 --block 3,1"), "64")
        self.assertEqual(self.count(puzzle + " --block 2,6 --block 6,4"), "92")

    def test_chessboard_without_its_centre(self):
        puzzle = "{0}/chessboard.txt --tiles pentominoes:1 --up-to-symmetry"
        self.assertEqual(self.count(puzzle), "65")  # Scott, 1958

    def test_soma_cube(self):
        self.assertEqual(self.count("{0}/cube.txt --tiles soma --up-to-symmetry"), "240")

    def test_tile_file(self):
        self.assertEqual(
            self.count("5x6 --tiles @{0}/paving.txt --by bridge"), "0 320\n1 684\n2 1796"
        )

    def test_tile_file_in_layers_and_its_faults(self):
        (self.folder / "post.txt").write_text("post:\n#\n---\n#\n")
        self.assertEqual(self.answer("count 2x2x2 --tiles @post.txt"), "9")
        self.assertEqual(self.answer("count 2x2x2 --tiles @post.txt --moves fixed"), "1")
        (self.folder / "spaced.txt").write_text("# # #\n")
        self.refuses(2, "count 3x3 --tiles @spaced.txt", "dots")
        self.refuses(2, "count 3x3 --tiles tetrominos,pentominoe", "did you mean pentominoes")
        self.refuses(2, "count 3x3 --tiles T4:3-1", "reversed")
        for text, words in ("L3\n##\n#.\n", "end a name with"), ("##\n#_\n", "for a gap"):
            self.refuses(2, "count 2x3 --tiles @-", words, stdin=text)
        self.refuses(2, "count 2x2x2 --tiles @post.txt:4 -o post.txt", "would be lost")
        self.refuses(2, "solve 2x2 -o a.jpg", ".svg or .png")
        self.refuses(2, "count 3x3 --wrap sphere", "klein")


if __name__ == "__main__":
    unittest.main()
