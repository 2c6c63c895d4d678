"""The page's server refuses all but the page, keeps its limits, and goes on."""

import http.client
import json
import os
import signal
import subprocess
import unittest
from pathlib import Path

from command import BINARY
from page import PageTest

LONG_JOB = {"command": "count", "board": "22x2000", "options": [["tiles", "monomino,domino"]]}


class Server(PageTest):
    def send(self, method, target, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        self.addCleanup(connection.close)
        connection.request(method, target, body, headers)
        return connection, connection.getresponse()

    def start(self, job, **headers):
        body = job if isinstance(job, bytes) else json.dumps(job)
        return self.send("POST", f"/{self.token}/job", body, **headers)

    def ask(self, job):
        """The status, and all lines as one object."""
        _, reply = self.start(job)
        lines = (json.loads(line) for line in reply if line.endswith(b"}\n"))
        return reply.status, {key: value for line in lines for key, value in line.items()}

    def assert_goes_on(self):
        status, answer = self.ask({"command": "count", "board": "8x8"})
        self.assertEqual((status, answer["count"]), (200, "12988816"))

    def assert_refused(self, job, words):
        status, answer = self.ask(job)
        self.assertEqual((status, list(answer)), (400, ["error"]), job)
        self.assertIn(words, answer["error"])

    def test_it_listens_on_loopback_alone_and_prints_one_line(self):
        self.serve()
        self.assertRegex(self.address, r"^http://127\.0\.0\.1:\d+/\?[0-9a-f]{32}$")
        sockets = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
        listening = [s[1] for s in sockets if s[3] == "0A" and s[1].endswith(f":{self.port:04X}")]
        self.assertEqual(listening, [f"0100007F:{self.port:04X}"])
        self.refuses(2, f"serve --no-browser --port {self.port}", "another --port")
        self.refuses(2, "serve --no-browser --port 65536", "at most")
        self.assert_goes_on()
        self.server.terminate()
        self.assertEqual(self.server.stdout.read(), "")
        self.server.wait()
        port, token = self.port, self.token
        self.serve(f"--port={port}")
        self.assertEqual(self.port, port)
        self.assertNotEqual(self.token, token)

    def test_it_opens_a_browser(self):
        opener = self.folder / "xdg-open"
        opener.write_text('#!/bin/sh\necho "opened $1"\n')
        opener.chmod(0o755)
        with subprocess.Popen(
            [BINARY, "serve"],
            env=os.environ | {"PATH": str(self.folder)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        ) as server:
            lines = server.stdout.readline(), server.stderr.readline()
            server.kill()
        self.assertEqual("opened " + lines[0], lines[1])

    def test_only_the_page_may_ask(self):
        self.serve()
        job = json.dumps({"command": "count", "board": "2x2"})
        wrong = "0" * 32
        for target in "/", "/?", f"/?{wrong}", f"/?{self.token[:-1]}", "/page.js", "//page.js":
            self.assertEqual(self.send("GET", target)[1].status, 403, target)
        for target in "/job", "//job", f"/{wrong}/job", f"/{self.token}0/job":
            self.assertEqual(self.send("POST", target, job)[1].status, 403, target)
        for headers in (
            {"Origin": "http://example.org"},
            {"Origin": "null"},
            {"Origin": f"http://127.0.0.1:{self.port + 1}"},
            {"Host": f"example.org:{self.port}"},
            {"Host": f"example.org:{self.port}", "Origin": f"http://example.org:{self.port}"},
            {"Host": f"127.0.0.1:{self.port}.example.org"},
        ):
            self.assertEqual(self.start(job.encode(), **headers)[1].status, 403, headers)
            self.assertEqual(self.send("GET", f"/?{self.token}", **headers)[1].status, 403)
        own = f"localhost:{self.port}"
        self.assertEqual(self.start(job.encode(), Host=own, Origin=f"http://{own}")[1].status, 200)
        _, page = self.send("GET", f"/?{self.token}")
        self.assertIn("default-src 'none'", page.headers["Content-Security-Policy"])
        self.assert_goes_on()

    def test_no_request_reads_or_writes_a_file(self):
        (self.folder / "secret.txt").write_text("..\n..\n")
        self.serve()
        for path in "secret.txt", str(self.folder / "secret.txt"), "missing.txt", "-":
            self.assert_refused({"command": "count", "board": path}, "opens no file")
            for board, options in (
                ("2x2", [["tiles", f"@{path}"]]),
                ("2x2", [["given", path]]),
                ("2x2", [["weights", path]]),
                ("2x2", [["wang", path]]),
                ("2x2", [["symbols", "0,1"], ["forbid", f"@{path}"]]),
                ("2x10^30", [["mod", "7"], ["tiles", f"@{path}"]]),
                (None, [["graph", path]]),
                (None, [["from-picture", path]]),
                (None, [["clues", "runs"], ["rows", f"@{path}"], ["cols", "1"]]),
            ):
                job = {"command": "count", "options": options} | ({"board": board} if board else {})
                self.assert_refused(job, "opens no file")
        for name in "checkpoint", "output", "memory", "time-limit", "threads", "limit":
            job = {"command": "count", "board": "2x2", "options": [[name, "9"]]}
            self.assert_refused(job, "no option")
        for name in "secret.txt", "../secret.txt", "..%2Fsecret.txt":
            self.assertIn(self.send("GET", f"/{self.token}/{name}")[1].status, (403, 404))
        self.assertEqual(os.listdir(self.folder), ["secret.txt"])
        _, answer = self.ask({"command": "count", "board": "b", "files": {"b": "...\n...\n"}})
        self.assertEqual(answer["count"], "3")

    def test_malformed_requests(self):
        self.serve()
        for body in b"", b"{", b"[]", b"\xff", b'{"command": 1}', b'{"command":"count","files":1}':
            self.assert_refused(body, "malformed")
        self.assert_refused(b"[" * 500_000, "nested")
        self.assert_refused({"command": "serve"}, "no command")
        self.assert_refused({"command": "solve", "board": "2x2", "save": "exe"}, "svg, png or pdf")
        self.assert_goes_on()

    def test_limits(self):
        self.serve("--memory=64M", "--time-limit=1s")
        self.assertEqual(self.start(b" " * (2**20 + 1))[1].status, 413)
        options = [["tiles", "monomino,domino"], ["method", "profile"], ["mod", "7"]]
        for board, words in ("28x28", "memory limit"), ("20x20000", "time limit"):
            _, answer = self.ask({"command": "count", "board": board, "options": options})
            self.assertIn(words, answer["error"])
        self.assert_goes_on()

    def test_an_answer_has_a_limit(self):
        self.serve()
        _, answer = self.ask({"command": "solve", "board": "40x40", "options": [["all", ""]]})
        self.assertIn("64 MB", answer["error"])
        self.assert_goes_on()

    def test_jobs_are_few_and_end_with_their_requests(self):
        self.serve("--threads=1")
        running = [self.start(LONG_JOB) for _ in range(4)]
        self.assertEqual(len(self.jobs()), 4)
        self.assertEqual(self.start(LONG_JOB)[1].status, 503)
        for connection, reply in running[1:]:
            reply.close()
            connection.close()
        self.wait_until(lambda: len(self.jobs()) == 1)
        os.kill(self.jobs()[0], signal.SIGKILL)
        self.assertIn(b"ended by the system", running[0][1].read())
        self.assert_goes_on()


if __name__ == "__main__":
    unittest.main()
