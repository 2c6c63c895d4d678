"""The sequence and recurrence commands."""

import json
import signal
import subprocess
import unittest

from command import BINARY, CommandTest


class Families(CommandTest):
    def test_sequence_is_a_b_file(self):
        self.assertEqual(
            self.answer("sequence 2Nx2N --range 0..3 --check"), "0 1\n1 2\n2 36\n3 6728"
        )
        by = self.answer("sequence 1xN --tiles monomino,domino --by domino --range 2..3")
        self.assertEqual(by, "2 0 1\n2 1 1\n3 0 1\n3 1 2")
        line = json.loads(self.answer("sequence 2xN --range 100..100 --mod 1000 --json"))
        self.assertEqual((line["n"], line["count"]), (100, "101"))
        self.assertEqual(self.answer("sequence 2xN --range 1e18..1e18 --mod 2"), f"{10**18} 1")
        self.refuses(2, "sequence 2xN --tiles monomino,domino:N-3 --range 3..3", "(N-1)")
        self.refuses(2, "sequence 2xN", "--range")

    def test_an_interrupted_sequence_keeps_its_terms(self):
        arguments = [BINARY, "sequence", "NxN", "--tiles", "monomino,domino", "--range", "0..29"]
        with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as run:
            lines = [run.stdout.readline() for _ in range(4)]
            run.send_signal(signal.SIGINT)
            self.assertEqual(run.wait(), 130)
        self.assertEqual(lines, [b"0 1\n", b"1 1\n", b"2 7\n", b"3 131\n"])

    def test_a_failed_sequence_leaves_an_older_file_alone(self):
        (self.folder / "b.txt").write_text("old\n")
        arguments = "sequence 40Nx40N --tiles monomino,domino -o b.txt --range "
        self.refuses(3, arguments + "0..2", "b.txt.partial")
        self.assertEqual((self.folder / "b.txt").read_text(), "old\n")
        self.assertEqual((self.folder / "b.txt.partial").read_text(), "0 1\n")
        self.assertEqual(self.call(arguments + "0..0").returncode, 0)
        self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["0 1\n"])

    def test_pari_expands_the_generating_function_to_the_sequence(self):
        for family, terms in (
            ("4xN", 30),
            ("2xN --up-to-symmetry", 40),
            ("3x2N --wrap torus", 30),
            ("2x3xN", 40),
            ("3xN --tiles domino,monomino:1 --block 1,-1", 50),
            ("4xN --tiles tetrominoes --mod 101", 100),
            ("5xN --tiles pentominoes", 700),
        ):
            printed = self.answer(f"recurrence {family}").split("generating function: ")[1]
            script = f"s = lift({printed} + O(x^{terms}));\n"
            script += f'for(n = 0, {terms - 1}, print(n, " ", polcoef(s, n)))'
            pari = subprocess.run(
                ["gp", "-q", "-f", "-s", "200M"], input=script, capture_output=True, text=True
            )
            expected = self.answer(f"sequence {family} --range 0..{terms - 1}")
            self.assertEqual(pari.stdout.strip(), expected, family)

    def test_recurrence_in_json(self):
        found = json.loads(self.answer("recurrence 2xN --json"))
        expected = {"order": 2, "signature": ["1", "1"], "from": 2, "terms": ["1", "1"]}
        expected |= {"numerator": ["1"], "denominator": ["1", "-1", "-1"], "proved": True}
        self.assertEqual({key: found[key] for key in expected}, expected)


if __name__ == "__main__":
    unittest.main()
