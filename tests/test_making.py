"""Making puzzles with the command: givens, colours, images, and pages to print."""

import itertools
import json
import re
import struct
import unittest
import zlib
from xml.etree import ElementTree

from command import CommandTest

RED, BLUE, WHITE = (200, 0, 0), (0, 0, 200), (255, 255, 255)


def png(rows, size=None):
    def chunk(kind, body):
        return (
            struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        )

    header = struct.pack(">IIBBBBB", *(size or (len(rows[0]), len(rows))), 8, 2, 0, 0, 0)
    pixels = b"".join(b"\0" + b"".join(map(bytes, row)) for row in rows)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(pixels)) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + chunks


class Making(CommandTest):
    def write(self, name, text):
        (self.folder / name).write_text(text)

    def test_given_pieces(self):
        for given, problem, ways in [
            ("AA..\n....\n....\n????\n", "4x4", "18"),
            ("A..A\n....\n", "2x4 --wrap cylinder", "3"),
            ("aa.\n.#.\n...\n", "3x3 --block 2,2", "1"),
            ("a a . .\r\n. . . .\r\n", "2x4", "2"),
        ]:
            self.assertEqual(self.answer(f"count {problem} --given -", given), ways)
        self.write("square.txt", "a b\nb c\nc d\nd a\n")
        self.assertEqual(self.answer("count --graph square.txt --given -", "b a\n"), "1")

    def test_bad_givens_are_refused_with_their_place(self):
        for given, problem, words in [
            ("....\n.AAA\n", "2x4", "row 2, column 2"),
            ("AA..\n....\n", "2x4 --block 1,2", "line 1, column 2"),
            ("aa..\n..bb\n", "2x4 --tiles domino:1,monomino", "row 2, column 3"),
            ("aa.\n...\n", "2x4", "this row has 3 cells"),
            ("#...\n....\n", "2x4", "write a piece's letter"),
        ]:
            self.refuses(2, f"count {problem} --given -", words, given)

    def test_moves_for_one_tile_in_every_form(self):
        self.write("drawn.txt", "ell: 2 rotate\n#.\n#.\n##\n\ndomino:\n##\n")
        self.write("cells.txt", "ell: 2 rotate (0,0) (1,0) (2,0) (2,1)\n(0,0) (0,1)\n")
        self.write("names.txt", "L4: 2 rotate\ndomino\n")
        self.write("ell.txt", "#.\n#.\n##\n")
        expected = self.answer("count 4x6 --tiles L4:2,domino --moves rotate")
        for tiles in (
            "L4:2:rotate,domino",
            "@drawn.txt",
            "@cells.txt",
            "@names.txt",
            "@ell.txt:2:Rotate,domino",
        ):
            self.assertEqual(self.answer(f"count 4x6 --tiles {tiles}"), expected)
        family = "sequence 4x3N --tiles L4:N:rotate,domino --range 2..2 --data"
        self.assertEqual(self.answer(family), expected)
        self.refuses(2, "count 4x4 --tiles T4:4:sideways", ":rotate")

    def test_colours(self):
        self.write("tiles.txt", "red:\nR\n\nplain:\n##\n")
        coloured = "--colours RG --tiles @tiles.txt"
        self.assertEqual(self.answer(f"count - {coloured}", "RG\nGR\n"), "2")
        self.assertEqual(self.answer(f"count - {coloured}", "R.\nGR\n"), "4")
        self.assertEqual(self.answer(f"count 1x3 {coloured} --board-colours checker"), "2")
        self.assertEqual(self.answer(f"count - {coloured} --layers 2", "G\n"), "1")
        self.refuses(2, "count 2x2 --colours BW --tiles @tiles.txt", "'R' is none of the --colours")
        self.refuses(2, "count 2x2 --board-colours checker", "needs two colours")

    def test_drawn_colours_do_not_hide_the_chessboard_from_a_symmetry(self):
        self.write("tiles.txt", "W\n\n##\n#.\n")
        problem = "count - --tiles @tiles.txt --colours BWR --board-colours checker"
        for option, ways in ("--method frontier", "10"), ("--up-to-symmetry", "4"):
            self.assertEqual(self.answer(f"{problem} {option}", "R..R\n....\n....\nR..R\n"), ways)

    def test_the_letter_tells_which_tile_is_given(self):
        self.write("split.txt", "m:\n#\n\ns: 0-1\n#.#\n")
        self.assertEqual(self.answer("count 1x4 --tiles @split.txt --given -", "S.S."), "1")
        self.assertEqual(self.answer("count 1x4 --tiles @split.txt --given -", "M.M."), "2")
        self.refuses(2, "count 1x4 --tiles @split.txt --given -", "may be m, or part of s", "a.a.")
        self.write("twins.txt", "a: 1\n##\n\nb: 1\n##\n")
        self.assertEqual(self.answer("count 1x4 --tiles @twins.txt --given -", "QQAA"), "1")
        self.assertEqual(self.answer("count 1x4 --tiles @twins.txt --given -", "zz..\nz: b\n"), "1")
        self.refuses(2, "count 1x4 --given -", "is no piece", "zz..\nz: dimino\n")
        self.write("pairs.txt", "a: 2\n##\n\nb: 2\n##\n")
        self.write("like.txt", "p:\nB\n\nq:\nW\n\nwall:\nR\n")
        self.write("row.txt", ".R.\n")
        problems = (
            "row.txt --tiles @like.txt --colours BWR",
            "2x4 --tiles @pairs.txt",
            "1x8 --tiles @split.txt",
        )
        for problem, seed in itertools.product(problems, range(6)):
            given = self.answer(f"solve {problem} --make-unique --seed {seed}")
            self.assertEqual(self.answer(f"count {problem} --given -", given), "1")

    def test_unique_givens_read_back(self):
        for problem in "4x5 --tiles L4,T4,domino:0-2", "3x3 --symbols 0,1:3 --apart 1", "hexagon:2":
            made = {self.answer(f"solve {problem} --make-unique --seed {n}") for n in range(4)}
            self.assertGreater(len(made), 1)
            for given in made:
                self.assertEqual(self.answer(f"count {problem} --given -", given), "1")
        self.assertEqual(
            len(set(self.answer("solve 4x4 --make-unique --limit 3").split("\n\n"))), 3
        )
        self.refuses(1, "solve 3x3 --make-unique", "no way")

    def test_an_ambiguous_picture_is_shown_itself(self):
        for picture in "#..\n.#.", ".#.\n#..":
            run = self.call("solve --from-picture -", picture)
            self.assertEqual(run.stdout, picture + "\n")
            self.assertIn("??.\n", run.stderr)
            for name in "saved.non", "saved.xml", "saved.pattern":
                self.answer(f"solve --from-picture - --make-unique -o {name}", picture)
                self.assertEqual(self.answer(f"solve {name} --unique"), picture)
            run = self.call("solve --from-picture - --make-unique -o saved.g", picture)
            self.assertIn("cannot hold given cells", run.stderr)

    def test_images(self):
        cells = [[WHITE, RED, WHITE, WHITE], [WHITE, RED, BLUE, WHITE], [WHITE] * 4]
        rows = [[cell for cell in row for _ in range(10)] for row in cells for _ in range(10)]
        (self.folder / "in.png").write_bytes(png(rows))
        self.assertEqual(self.answer("solve --from-picture in.png --size 4"), ".#..\n.##.\n....")
        coloured = "solve --from-picture in.png --size 4 --palette 3 -o out.non"
        self.assertEqual(self.answer(coloured), ".a..\n.ab.\n....")
        self.assertIn("color b #0000c8", (self.folder / "out.non").read_text())
        (self.folder / "huge.png").write_bytes(png(rows, (60000, 60000)))
        self.refuses(3, "solve --from-picture huge.png --size 9", "past the limit")
        (self.folder / "cut.png").write_bytes(png(rows)[:60])
        self.refuses(2, "solve --from-picture cut.png", "cannot read cut.png")

    def test_a_letter_in_the_rows_alone_is_a_slip(self):
        self.assertEqual(self.answer("solve --clues runs --rows '1r 1g' --cols 1r/1g"), "rg")
        self.refuses(2, "count --clues runs --rows '1 1o' --cols 1/0/1", "none in the columns")

    def test_many_files(self):
        self.write("one.non", "rows\n1\ncolumns\n1\n")
        self.write("two.txt", "..\n..\n")
        self.write("bad.non", "rows\n")
        run = self.call("count one.non bad.non gone.non two.txt")
        self.assertEqual((run.returncode, run.stdout), (2, "one.non: 1\ntwo.txt: 2\n"))
        self.assertRegex(run.stderr, "bad.non.*\n.*gone.non")
        lines = map(json.loads, self.answer("count one.non two.txt --json").splitlines())
        self.assertEqual(
            [(x["file"], x["count"]) for x in lines], [("one.non", "1"), ("two.txt", "2")]
        )
        self.refuses(2, "count one.non two.txt -o two.txt", "would be lost")

    def test_a_drawn_tray_shows_the_pieces_that_are_left(self):
        self.write("tiles.txt", "<b>&: 2\n##\n\nL3: 1\n##\n#.\n\nlast: 1\n#\n")
        self.assertEqual(
            self.call(
                "draw 2x4 --tiles @tiles.txt --given - -o tray.svg", "LL..\nL...\n"
            ).returncode,
            0,
        )
        texts = [
            node.text for node in ElementTree.parse(self.folder / "tray.svg").findall(".//{*}text")
        ]
        self.assertEqual(sorted(texts), ["<b>&: 2", "L3", "last"])
        self.refuses(2, "draw 2x4", "needs -o FILE")

    def test_pages_fit_a4_and_letter(self):
        for problem in (
            "6x6 --make-unique --limit 9",
            "--clues runs --rows 90 --cols " + "/".join("1" * 90),
        ):
            self.assertEqual(self.call(f"draw {problem} -o page.pdf").returncode, 0)
            sizes = re.findall(
                rb"/MediaBox \[ 0 0 (\d+) (\d+) \]", (self.folder / "page.pdf").read_bytes()
            )
            self.assertEqual({tuple(sorted(map(int, size))) for size in sizes}, {(595, 792)})


if __name__ == "__main__":
    unittest.main()
