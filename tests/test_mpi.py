"""Runs tilecount-mpi under Open MPI, on this machine."""

import os
import subprocess
import unittest

from command import BINARY, CommandTest

AS_ANYONE = {"OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1"}
# Shared memory alone, so that no network is needed.
LAUNCHER = "mpirun --quiet --oversubscribe --mca pml ob1 --mca btl self,vader".split()
LAUNCHER += ["--mca", "odls_base_sigkill_timeout", "0"]


class Mpi(CommandTest):
    def on(self, ranks, arguments, stdin=""):
        return subprocess.run(
            [*LAUNCHER, "-n", str(ranks), BINARY + "-mpi", *arguments.split()],
            input=stdin,
            cwd=self.folder,
            env=os.environ | AS_ANYONE,
            capture_output=True,
            text=True,
            timeout=120,
        )

    def test_one_two_and_three_ranks_answer_as_the_command_does(self):
        for arguments in (
            "count 10x10 --tiles tetrominoes",
            "count 18x18 --tiles monomino,domino --check",
            "count 60x60 --block 1,1 --block 1,2",
            "count 8x8 --tiles monomino,tetrominoes --by monomino --up-to-symmetry --mod 1000",
            "count 9x9 --tiles T4 --gaps --most T4 --weight gap=-1/2",
            "count 14x14 --gaps --by domino --weight gap=3",
            "count --clues sums --rows {0} --cols {0} --check".format(",".join(["6"] * 14)),
            "sequence 15xN --tiles monomino,domino --range 0..30 --method profile",
        ):
            expected = self.answer(arguments) + "\n"
            for ranks in 1, 2, 3:
                run = self.on(ranks, arguments)
                self.assertEqual((run.returncode, run.stdout), (0, expected), run.stderr)

    def test_a_checkpoint_passes_between_any_numbers_of_ranks(self):
        for index, job in enumerate(["10x10 --tiles tetrominoes", "20x20 --tiles monomino,domino"]):
            arguments = f"count {job} --checkpoint {index}"
            milliseconds, saves = 20, 0
            while saves < 3:
                run = self.on(3 - saves, f"{arguments} --time-limit {milliseconds}ms")
                if run.returncode == 0:
                    break
                self.assertEqual((run.returncode, run.stderr.count("time limit")), (3, 1))
                saves += "progress is saved" in run.stderr
                milliseconds *= 2 if "too short" in run.stderr else 1
            self.assertEqual(self.answer(arguments), self.answer(f"count {job}"))

    def test_a_split_table_is_saved_and_resumed_by_any_ranks(self):
        job = "count 21x400 --tiles monomino,domino --method profile --mod 1e9+7 --threads 1"
        self.assertIn("split among the ranks", self.on(3, f"{job} --explain").stdout)
        milliseconds, saves = 30, 0
        while saves < 4:
            run = self.on(
                (3, 1, 2, 4)[saves], f"{job} --checkpoint c --time-limit {milliseconds}ms"
            )
            if run.returncode == 0:
                break
            self.assertIn("time limit", run.stderr)
            saves += "progress is saved" in run.stderr
            milliseconds *= 2 if "too short" in run.stderr else 1
        self.assertGreater(saves, 1)
        self.assertEqual(self.answer(f"{job} --checkpoint c"), self.answer(job))

    def test_one_rank_speaks(self):
        for status, arguments, words in (
            (2, "count 8x8 --tiles dominno", "did you mean"),
            (2, "count --colour", "--colour"),
            (3, "count 60x60 --tiles monomino,domino", "would need"),
            (3, "count 12x12 --tiles tetrominoes --memory 16M", "memory limit"),
            (2, "sequence 4xN --mod 7 --method strip --range 1..1e12 -o /dev/full", "cannot write"),
        ):
            run = self.on(3, arguments)
            self.assertEqual((run.returncode, run.stdout), (status, ""))
            self.assertEqual(run.stderr.count(words), 1, run.stderr)
        self.assertEqual(self.on(2, "--version").stdout, self.answer("--version") + "\n")
        self.assertEqual(self.on(3, "count 8x8 -o answer.txt").stdout, "")
        self.assertEqual((self.folder / "answer.txt").read_text(), "12988816\n")

    def test_what_cannot_be_shared_is_done_by_one(self):
        run = self.on(2, "count -", "..\n..\n")
        self.assertEqual(run.stdout, "2\n")
        self.assertIn("one rank does this alone", run.stderr)


if __name__ == "__main__":
    unittest.main()
