"""Every method, under any threads and memory limit, is right or refuses, and keeps the limit."""

import os
import random
import resource
import shlex
import subprocess
import unittest

from command import BINARY, SANITIZED, CommandTest

MEGABYTE = 2**20
SCALE = float(os.environ.get("TILECOUNT_TEST_SCALE", "1"))
SUMS = ",".join(["6"] * 14)

# Each takes more than the smallest limits, and the answer under none is the right one.
JOBS = [
    "count 2x300000 --method formula",
    "count aztec:2500 --method formula",
    "count 60x90 --block 1,1 --block 1,2 --method determinant",
    "count 400x400 --block 1,1 --block 1,2 --mod 1e9+7",
    "count 3x40000 --method determinant --mod 1e9+7",
    "count 20x20 --tiles monomino,domino --mod 1e9+7",
    "count 17x17 --tiles monomino,domino --method profile",
    "count 10x5000 --tiles monomino,domino --method profile --mod 1e9+7",
    "count 200x200 --tiles monomino --method profile",
    "count 8x9 --tiles tetrominoes --method frontier",
    "count 120x120 --tiles O4 --method frontier",
    "count 6x1e9 --tiles tetrominoes --method strip --mod 1e9+7",
    "count 300x1e9 --mod 1e9+7",
    "count 4x15 --tiles pentominoes:1 --method search",
    "count --graph path.txt --tiles monomino,domino --method backtracking",
    "count 10x10 --tiles monomino,domino --up-to-symmetry --check",
    "count 2x400000 --by domino",
    "sequence 13xN --tiles monomino,domino --range 1..40 --method profile",
    "recurrence 5xN --tiles tetrominoes",
    "sample 12x12 --tiles monomino,domino --method profile --seed 1 -n 3000",
    "sample 7x8 --tiles tetrominoes --seed 1",
    "sample 200x200 --seed 1",
    "odds 2x900 --exact",
    "solve 60x60 --tiles trominoes",
    f"count --clues sums --rows {SUMS} --cols {SUMS}",
    "count --clues runs --rows {0} --cols {0}".format("/".join(["1"] * 16)),
    "odds --clues leading --rows {0} --cols {0}".format(",".join(["0"] * 250)),
]
TOO_LARGE = [
    "count 100x200 --wrap cylinder --tiles monomino,domino",
    "count 60x1e9 --tiles tetrominoes --mod 1e9+7",
    "count 2000x2000 --tiles monomino",
    "count 5x5x5 --tiles hexominoes,monomino",
    "count aztec:25000",
]


class Limits(CommandTest):
    # A child of Python would start with Python's own peak, so GNU time stands between.
    def run_within(self, job, megabytes, threads):
        arguments = [*shlex.split(job), f"--memory={megabytes}M", f"--threads={threads}"]
        run = subprocess.run(
            ["time", "--quiet", "--format=%M", "--output=peak", BINARY, *arguments],
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=300,
        )
        if not SANITIZED:
            peak = int((self.folder / "peak").read_text()) * 1024 / MEGABYTE
            # The system may count all of the program's file, however little of it is run.
            own = os.path.getsize(BINARY) / MEGABYTE + 8
            self.assertLess(peak, 1.5 * megabytes + own)
        if run.returncode != 0:
            self.assertEqual(run.returncode, 3, run.stderr)
            self.assertIn("memory", run.stderr)
        return run

    def test_threads_crossed_with_memory(self):
        (self.folder / "path.txt").write_text("".join(f"{i} {i + 1}\n" for i in range(28)))
        dice = random.Random(12)
        statuses = []
        for job in dice.sample(JOBS, round(len(JOBS) * min(SCALE, 1))):
            expected = self.answer(job) + "\n"
            for _ in range(round(2 * max(SCALE, 1))):
                for megabytes in dice.randint(1, 3), dice.randint(4, 40):
                    threads = dice.randint(1, 16)
                    with self.subTest(job[:70], megabytes=megabytes, threads=threads):
                        run = self.run_within(job, megabytes, threads)
                        statuses.append(run.returncode)
                        # A sequence keeps its first terms.
                        given = expected if run.returncode == 0 else expected[: len(run.stdout)]
                        self.assertTrue(run.stdout == given, "the answer differs")
        self.assertEqual(set(statuses), {0, 3})

    # OEIS A028420.
    def test_a_table_with_scratch_for_fewer_than_all_threads(self):
        for threads in 8, 16, 16, 16:
            run = self.run_within("count 20x20 --tiles monomino,domino --mod 1e9+7", 8, threads)
            self.assertEqual(run.stdout, "197424249\n")

    def test_a_refusal_keeps_the_limit_too(self):
        for job in TOO_LARGE:
            for megabytes in 2, 24:
                with self.subTest(job, megabytes=megabytes):
                    self.assertEqual(self.run_within(job, megabytes, 4).returncode, 3)

    @unittest.skipIf(SANITIZED, "the sanitizers need a vast address space")
    def test_the_system_refuses_memory(self):
        def tighten():
            resource.setrlimit(resource.RLIMIT_AS, (150 * MEGABYTE, 150 * MEGABYTE))

        for job in "aztec:25000", "aztec:25000 --memory 8G", "4000000x4000000 --mod 7 --memory 8G":
            run = subprocess.run(
                [BINARY, "count", *job.split()], capture_output=True, preexec_fn=tighten
            )
            self.assertEqual((run.returncode, run.stdout), (3, b""), job)
            self.assertIn(b"memory", run.stderr)


if __name__ == "__main__":
    unittest.main()
