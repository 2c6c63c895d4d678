"""The solve, sample and odds commands, and their pictures."""

import json
import os
import pty
import subprocess
import unittest
from xml.etree import ElementTree

from command import BINARY, CommandTest


class Ways(CommandTest):
    def test_no_letter_is_a_neighbours(self):
        for board in (
            "12x12 --tiles monomino,domino,L3",
            "4x6 --wrap torus",
            "6x5 --block 1,1 --block 1,2",
        ):
            rows = self.answer(f"sample {board} --seed 3").split("\n")
            tiles = json.loads(self.answer(f"sample {board} --seed 3 --json"))["placements"]
            owner = {(r - 1, c - 1): i for i, tile in enumerate(tiles) for r, c in tile["cells"]}
            for r, c in owner:
                for other in (r + 1, c), (r, c + 1):
                    y, x = (other[0] % 4, other[1] % 6) if "torus" in board else other
                    if (y, x) in owner:
                        self.assertEqual(rows[r][c] == rows[y][x], owner[r, c] == owner[y, x])
        self.assertEqual(
            set(self.answer("solve 6x10 --tiles pentominoes:1")), set("FILNPTUVWXYZ\n")
        )

    def test_limits_and_exit_statuses(self):
        self.assertEqual(len(set(self.answer("solve 4x4 --all").split("\n\n"))), 36)
        self.assertEqual(len(self.answer("solve 4x4 --limit 5 --json").split("\n")), 5)
        for arguments, status in ("2x1", 0), ("2x2", 1), ("--clues runs --rows 1/1 --cols 1/1", 1):
            self.assertEqual(self.call(f"solve {arguments} --unique").returncode, status)
        for command in "solve", "sample", "odds":
            self.refuses(1, f"{command} 3x3", "9 cells")
        self.refuses(2, "sample 4x4 --up-to-symmetry", "symmetry")
        self.refuses(1, "solve -", "*", stdin="X.XX.X\n......\n")

    def test_a_closed_pipe_ends_it_quietly(self):
        arguments = [BINARY, "solve", "20x20", "--all"]
        with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
            run.stdout.readline()
            run.stdout.close()
            self.assertEqual((run.stderr.read(), run.wait()), (b"", 0))

    def test_colours_only_on_a_terminal_that_wants_them(self):
        for no_colour in "", "1":
            ours, theirs = pty.openpty()
            subprocess.run(
                [BINARY, "solve", "2x2"], stdout=theirs, env=os.environ | {"NO_COLOR": no_colour}
            )
            self.assertEqual(b"\x1b[" in os.read(ours, 4096), not no_colour)
            os.close(ours)
            os.close(theirs)

    def test_users_text_stays_text(self):
        name = "<script>&\x1b[2J"
        (self.folder / "tile.txt").write_text(f"{name}:\n##\n")
        (self.folder / "a.non").write_text(f'title "{name}"\nrows\n1\ncolumns\n1\n')
        for arguments in "odds 2x2 --tiles @tile.txt", "solve a.non":
            self.assertEqual(self.call(f"{arguments} -o a.svg").returncode, 0)
            self.assertIn(
                "<script>&", "".join(ElementTree.parse(self.folder / "a.svg").getroot().itertext())
            )
        self.assertNotIn("\x1b", self.answer("odds 2x2 --tiles @tile.txt"))
        line = self.answer("odds 2x2 --tiles @tile.txt --json --exact")
        self.assertEqual(
            [json.loads(line)["odds"][0][key] for key in ("tile", "exact")], [name, "1/2"]
        )

    def test_a_failed_run_leaves_an_older_picture(self):
        self.assertEqual(self.call("solve 4x4 -o a.png").returncode, 0)
        older = (self.folder / "a.png").read_bytes()
        self.assertTrue(older.startswith(b"\x89PNG"))
        self.refuses(1, "solve 3x3 -o a.png", "9 cells")
        self.refuses(3, "solve 6x6 --all -o a.png", "at most 400")
        self.assertEqual([path.read_bytes() for path in self.folder.iterdir()], [older])


if __name__ == "__main__":
    unittest.main()
