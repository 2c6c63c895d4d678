"""The command as users meet it: arguments, streams, files, signals and exit statuses."""

import json
import os
import pty
import signal
import subprocess
import unittest

from command import BINARY, SANITIZED, CommandTest

LONG_JOB = [BINARY, "count", "23x300", "--tiles", "monomino,domino"]


class Contests(CommandTest):
    def test_samples(self):
        self.assertEqual(self.answer("contest domino-tiling", '{"...", "...", "..X"}'), "4")
        self.assertEqual(self.answer("contest counting-tilings", "4 7\r\n"), "781")
        self.assertEqual(self.answer("contest filling-the-grid", "3 4\n0 3 1\n0 2 3 0\n"), "2")

    def test_bad_input(self):
        self.refuses(2, "contest counting-tilings", "found 1 number", "4\n")
        self.refuses(2, "contest filling-the-grid", "line 3", "3 4\n0 3 1\n0 2 3\n")
        self.refuses(2, "contest filling-the-grid", "found 0 clues", "2^63 2^63")
        self.refuses(2, "contest tetris", "domino-tiling")


class Count(CommandTest):
    def test_boards(self):
        (self.folder / "yard").write_text("...\n.X.\n...\n")
        self.assertEqual(self.answer("count yard"), "2")
        self.assertEqual(self.answer("count - --cells '#'", " ##\n ##\n"), "2")
        self.assertEqual(self.answer("count --block -1,-1 3x3"), "4")
        self.assertEqual(self.answer("count aztec:3 --mod 10"), "4")

    def test_clues_from_files(self):
        (self.folder / "rows").write_text("0\n3\n1\n")
        self.assertEqual(self.answer("count --clues leading --rows @rows --cols 0,2,3,0"), "2")

    def test_reason_for_zero_goes_to_standard_error(self):
        run = self.call("count 3x3")
        self.assertEqual((run.returncode, run.stdout), (0, "0\n"))
        self.assertIn("3x3", run.stderr)

    def test_json(self):
        result = json.loads(self.answer("count 12x12 --json --method profile --check"))
        self.assertEqual((result["count"], result["method"]), ("53060477521960000", "profile"))
        self.assertIn("method", result["checked_by"])
        plan = json.loads(self.answer("count 60x60 --method profile --explain --json"))
        self.assertEqual(plan["width"], 60)

    def test_output_file_survives_a_failure(self):
        self.assertEqual(self.call("count 4x4 -o out").stdout, "")
        self.refuses(3, "count 60x60 --tiles monomino,domino -o out", "memory")
        self.assertEqual((self.folder / "out").read_text(), "36\n")
        self.refuses(2, "count 4x4 -o nowhere/out", "cannot write")

    def test_bad_usage(self):
        for arguments, words in [
            ("", "start with a command"),
            ("8x8", "'8x8' is no command"),
            ("count", "give a board"),
            ("count 8x", "neither a file nor a size"),
            ("count missing.txt", "No such file"),
            ("count .", "directory"),
            ("count 8x8 --mod -5", "--mod"),
            ("count 8x8 --block 0,1", "count from 1"),
            ("count 8x8 --tiles dominno", "did you mean domino?"),
            ("count 8x8 --threads 0", "--threads"),
            ("count 8x8 --memory lots", "--memory"),
            ("count 8x8 --colour", "--colour"),
            ("count --clues leading --rows 1", "--cols"),
            ("count --clues leading --rows 1 2 --cols 1", "quotes"),
            ("count '\x1b[2J.txt'", "\\u001b[2J"),
        ]:
            self.refuses(2, arguments, words)

    def test_help_and_version(self):
        self.assertIn("tilecount count 8x8", self.answer("count --help"))
        self.assertRegex(self.answer("--version"), r"^tilecount \d+\.\d+\.\d+$")


class Running(unittest.TestCase):
    def test_progress_on_a_terminal_and_interrupt(self):
        screen, terminal = pty.openpty()
        with subprocess.Popen(LONG_JOB, stdout=subprocess.PIPE, stderr=terminal) as process:
            os.close(terminal)
            shown = os.read(screen, 200)
            process.send_signal(signal.SIGINT)
            self.assertEqual((process.stdout.read(), process.wait()), (b"", 130))
        os.close(screen)
        self.assertIn(b"%", shown)

    def test_time_limit_ends_work_that_cannot_be_polled(self):
        late_input = f"(sleep 1.9; echo ..) | {BINARY} count - --time-limit 50ms"
        run = subprocess.run(["bash", "-c", late_input], capture_output=True)
        self.assertEqual((run.returncode, run.stdout), (3, b""))
        self.assertIn(b"time limit", run.stderr)

    def test_full_disk_is_an_error(self):
        with open("/dev/full", "w") as full:
            run = subprocess.run([BINARY, "count", "2x2"], stdout=full, stderr=subprocess.PIPE)
        self.assertEqual(run.returncode, 2)

    @unittest.skipIf(SANITIZED, "the sanitizers take memory of their own")
    def test_memory_is_four_bytes_a_mask(self):
        for board, width in [("24x24", 24), ("8x100000", 8)]:
            arguments = f"count {board} --tiles monomino,domino --mod 1e9+7 --method profile"
            with subprocess.Popen([BINARY, *arguments.split()], stdout=subprocess.PIPE) as process:
                _, status, usage = os.wait4(process.pid, 0)
            self.assertEqual(status, 0)
            self.assertLess(usage.ru_maxrss * 1024, 4 * 2**width + 50e6)


if __name__ == "__main__":
    unittest.main()
