"""Starts `tilecount serve` for the tests of the page."""

import os
import subprocess
import time
from pathlib import Path
from urllib.parse import urlsplit

from command import BINARY, CommandTest


class PageTest(CommandTest):
    """Each test has a server of its own, in its own folder."""

    def serve(self, *options):
        self.server = subprocess.Popen(
            [BINARY, "serve", "--no-browser", *options],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.addCleanup(self.server.communicate)
        self.addCleanup(self.server.kill)
        self.address = self.server.stdout.readline().strip()
        self.port, self.token = urlsplit(self.address).port, urlsplit(self.address).query

    def jobs(self):
        """The processes of the jobs that are running."""
        found = []
        for name in filter(str.isdigit, os.listdir("/proc")):
            try:
                parent = Path(f"/proc/{name}/stat").read_text().rpartition(")")[2].split()[1]
            except OSError:
                continue
            found += [int(name)] * (int(parent) == self.server.pid)
        return found

    def wait_until(self, condition):
        deadline = time.monotonic() + 60
        while not (value := condition()):
            self.assertLess(time.monotonic(), deadline, "it did not come about in a minute")
            time.sleep(0.02)
        return value
