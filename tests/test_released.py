"""What was written against the last release still works, and prints what it printed then."""

import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

from command import BINARY, ROOT, CommandTest

RELEASED = ROOT / "tests" / "released"
BUILD = Path(BINARY).parent


class Released(CommandTest):
    def test_commands(self):
        steps = (RELEASED / "commands.txt").read_text().split("\n$ ")[1:]
        self.assertGreater(len(steps), 50)
        for step in steps:
            command, _, expected = step.partition("\n")
            with self.subTest(command):
                self.assertEqual(self.shell(command).stdout.strip(), expected.strip())

    def test_flags(self):
        for command, *flags in map(str.split, (RELEASED / "flags.txt").read_text().splitlines()):
            listed = re.findall(r"-[-\w]+", self.answer(f"{command} --help").split("Examples")[0])
            self.assertLessEqual(set(flags), set(listed), command)

    def assert_prints(self, name, arguments, **keywords):
        run = subprocess.run(arguments, capture_output=True, text=True, **keywords)
        self.assertEqual(run.returncode, 0, run.stderr)
        self.assertEqual(run.stdout, (RELEASED / f"{name}.out").read_text())

    def test_cpp_program(self):
        self.assert_prints("program.cpp", [BUILD / "tests" / "tilecount_released"])

    @unittest.skipUnless((BUILD / "python").is_dir(), "this build has no Python module")
    def test_python_program(self):
        self.assert_prints(
            "program.py",
            [sys.executable, "-B", RELEASED / "program.py"],
            env=os.environ | {"PYTHONPATH": str(BUILD / "python")},
        )


if __name__ == "__main__":
    unittest.main()
