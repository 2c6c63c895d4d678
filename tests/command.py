"""Runs the tilecount command for the tests beside this file."""

import os
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BINARY = os.environ.get("TILECOUNT", str(ROOT / "build" / "tilecount"))
SANITIZED = os.environ.get("TILECOUNT_SANITIZED") == "1"


class CommandTest(unittest.TestCase):
    """Each test works in an empty folder of its own."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def call(self, arguments, stdin=""):
        return subprocess.run(
            [BINARY, *shlex.split(arguments)],
            input=stdin,
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )

    def shell(self, line):
        """Runs a line of bash, in which `tilecount` is the command under test."""
        return subprocess.run(
            ["bash", "-c", line],
            cwd=self.folder,
            env=os.environ | {"PATH": f"{Path(BINARY).parent}:{os.environ['PATH']}"},
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )

    def answer(self, arguments, stdin=""):
        run = self.call(arguments, stdin)
        self.assertEqual(run.returncode, 0, run.stderr)
        self.assertTrue(run.stdout.endswith("\n"))
        return run.stdout[:-1]

    def refuses(self, status, arguments, words, stdin=""):
        run = self.call(arguments, stdin)
        self.assertEqual((run.returncode, run.stdout), (status, ""), arguments)
        self.assertIn(words, run.stderr)
