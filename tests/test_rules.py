"""Local rules, as the command reads and shows them."""

import itertools
import unittest
from xml.etree import ElementTree

from command import ROOT, CommandTest

HARD_SQUARES = "--symbols 0,1 --apart 1"
DOMINOES = "left: o h o o\nright: o o o h\ntop: o o v o\nbottom: v o o o\n"


class Rules(CommandTest):
    def test_hard_squares_in_every_spelling(self):
        tiles = ROOT / "examples" / "hard-squares.txt"
        for rule in HARD_SQUARES, "--symbols .,■ --forbid ■■", f"--wang {tiles} --border 0,?,?,0":
            # OEIS A006506
            self.assertEqual(self.answer(f"count 9x9 {rule} --check"), "770548397261707")

    def test_patterns_on_other_grids_and_on_graphs(self):
        (self.folder / "ring.txt").write_text("a b\nb c\nc d\nd e\ne a\n")
        for board in "4x5 --grid hexagon", "3x3 --grid triangle", "2x3x3", "--graph ring.txt":
            self.assertEqual(
                self.answer(f"count {board} --symbols 0,1 --forbid 11"),
                self.answer(f"count {board} {HARD_SQUARES}"),
            )

    def test_a_pattern_is_found_where_it_straddles_a_twisted_seam(self):
        patterns = "01/10/1?,10/11/1?"
        self.assertEqual(
            self.answer(f"count 3x4 --wrap klein --symbols 0,1 --forbid {patterns}"), "458"
        )

    def test_half_a_sweep_sees_a_line_that_no_tile_can_cross(self):
        board = ("X" * 1000 + "." * 1000 + "\n") * 3 + ("." * 1000 + "X" * 1000 + "\n") * 3
        self.assertEqual(
            self.answer("count - --tiles rectangles --rule fault-free --mod 1000003", board), "0"
        )

    def test_sizes_of_a_set(self):
        for board in "2x3x2", "3x2x2":
            self.assertEqual(
                self.answer(f"count {board} --tiles rectangles --moves fixed"), str(34**2)
            )
        self.assertEqual(
            self.answer("sequence NxN --tiles squares --by 2x2 --range 1..3 --data"),
            "1, 1, 1, 2, 4",
        )

    def test_files_as_people_save_them(self):
        for text in (
            DOMINOES,
            "\ufeff" + DOMINOES.replace("\n", "\r\n\r\n").replace(" ", "\t"),
            "# N E S W\no,#f00,o,o # left\no,o,o,#f00\ntop one : o o v o\nv o o o",
        ):
            self.assertEqual(self.answer("count 4x4 --wang - --border o", text), "36", text)
        for text in "11\n1?/?1", "\ufeff11\r\n\r\n 1 ? / ? 1 \r\n", "11, 1?/?1,":
            self.assertEqual(self.answer("count 4x4 --symbols 0,1 --forbid @-", text), "314", text)

    def test_a_way_can_be_given_back(self):
        (self.folder / "dominoes.txt").write_text(DOMINOES)
        (self.folder / "path.txt").write_text('a b\nb "c d"\n')
        for problem in (
            f"3x4 --block 2,2 {HARD_SQUARES}",
            f"hexagon:2 --grid hexagon {HARD_SQUARES}",
            f"triangle:3 {HARD_SQUARES}",
            f"2x2x3 {HARD_SQUARES}",
            f"--graph path.txt {HARD_SQUARES}",
            "3x3 --block 1,1 --symbols .,# --apart #",
            "3x3 --block 1,1 --wang dominoes.txt --border o",
        ):
            way = self.answer(f"sample {problem} --seed 5")
            self.assertEqual(self.answer(f"solve {problem} --given - --unique", way), way)

    def test_names_stay_text_in_a_picture(self):
        self.answer("solve 2x2 --symbols '<,&' --forbid '<<,&&' --json")
        self.call("solve 2x2 --symbols '<,&' --forbid '<<,&&' -o symbols.svg")
        self.call("solve 2x2 --wang - -o wang.svg", "<b> & <b> &")
        for name, expected in ("symbols.svg", {"<", "&"}), ("wang.svg", {"<b>", "&"}):
            texts = ElementTree.parse(self.folder / name).iter("{http://www.w3.org/2000/svg}text")
            self.assertEqual({text.text for text in texts}, expected)

    def test_families(self):
        # OEIS A001333.
        self.assertIn("signature: (2,1)", self.answer(f"recurrence 2xN {HARD_SQUARES}"))
        self.assertEqual(self.answer(f"growth 1xN {HARD_SQUARES} --digits 6"), "0.481212")
        self.assertEqual(
            self.answer("sequence 2xN --tiles rectangles --range 0..4 --data"), "1, 2, 8, 34, 148"
        )
        self.assertEqual(
            self.answer("sequence 3xN --tiles squares --range 0..5 --data"), "1, 1, 3, 6, 13, 28"
        )
        self.assertEqual(
            self.answer("sequence NxN --symbols 0,1:N --apart 1 --range 1..3 --data"), "1, 2, 22"
        )

    def test_a_table_is_not_mirrored_where_its_rule_is_not(self):
        lines = self.answer("sequence NxK --symbols 0,1 --forbid 11 --moves fixed --range 1..2")
        self.assertEqual(lines, "1 1 2\n1 2 3\n2 1 4\n2 2 9")

    def test_bad_rules_are_refused_by_name(self):
        for arguments, words in (
            ("4x4 --symbols 0,1 --apart 2", "--apart 2: there is no such symbol"),
            ("4x4 --symbols a,b --forbid AA", "--forbid A"),
            ("4x4 --symbols 0,1 --forbid 11/1", "11/1 is ragged"),
            ("4x4 --symbols 0,1 --forbid ??", "needs a symbol"),
            ("4x4 --symbols 0,1 --tiles domino", "--tiles does not go with --symbols"),
            ("4x4 --symbols 01", "'01' is not one character"),
            ("4x4 --symbols 0,0", "two symbols are named 0"),
            ("4x4 --symbols 0,1 --around 0:1:3-1", "reversed"),
            ("4x4 --symbols 0,1 --rule tatami", "is for tiles"),
            ("4x4 --symbols 0,1 --border 0", "--border is for Wang tiles"),
            ("4x4 --symbols 0,1 --forbid 10/11 --moves fixed --wrap klein", "mirrors a pattern"),
            ("4x4 --forbid 11", "--forbid is for symbols"),
            ("4x4 --rule tatamy", "no rule 'tatamy'"),
            ("hexagon:2 --rule tatami", "boards of squares"),
            ("4x4 --grid hexagon --tiles bars", "boards of squares"),
            ("--clues sums --rows 1 --cols 1 --apart 1", "not for clue grids"),
        ):
            self.refuses(2, f"count {arguments}", words)
        self.refuses(2, "count 4x4 --wang -", "line 2", "0 0 0 0\n1 0 1\n")
        self.refuses(2, "count 4x4 --wang - --border red", "no tile has the colour 'red'", DOMINOES)
        self.refuses(2, "count 2x2 --symbols 0,1 --given -", "line 2", "1?\n2?\n")
        self.refuses(2, "recurrence 3xN --tiles bars --gaps", "only alone")

    def test_what_is_too_large_is_refused(self):
        self.refuses(3, f"count 100x100 {HARD_SQUARES}", "limit")
        self.refuses(3, "odds 200x200 --tiles rectangles", "2000000 cells")
        rows = ("".join(row) for row in itertools.product("01", repeat=15))
        twins = "\n".join(f"{row}/{row}" for row in rows)
        self.refuses(3, "count 2x15 --symbols 0,1 --moves fixed --forbid @-", "limit", twins)


if __name__ == "__main__":
    unittest.main()
