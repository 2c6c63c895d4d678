"""Stops the command in every way that a long run gets stopped, and resumes it."""

import fcntl
import functools
import random
import resource
import signal
import subprocess
import time
import unittest

from command import BINARY, SANITIZED, CommandTest

# OEIS A263425, and A028420 from Kai Liang, arXiv:2503.17698.
TETROMINOES = "count 10x10 --tiles tetrominoes", "72713560548906621"
MONOMERS = (
    "count 20x20 --tiles monomino,domino",
    "19478600557353110233522483460151519831499212942923222279949450828627169865552544664189208324"
    "046148975664925677335",
)
ENDLESS = "count 20x1000000 --tiles monomino,domino --mod 1009 --method profile"


class Checkpoints(CommandTest):
    def start(self, arguments, folder="saved", **options):
        command = [BINARY, *arguments.split(), "--checkpoint", folder]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        process = subprocess.Popen(command, cwd=self.folder, **pipes, **options)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def await_file(self, pattern, process):
        while not any(self.folder.glob(pattern)) and process.poll() is None:
            time.sleep(0.001)

    def contents(self):
        return {path.name: path.read_bytes() for path in (self.folder / "saved").iterdir()}

    def kill_at_random(self, arguments, expected, kills):
        """The moments scale with an unbroken run, so that they fall all over the work."""
        chance = random.Random(arguments)
        arguments += " --checkpoint-interval 5ms"
        begun = time.monotonic()
        self.assertEqual(self.answer(arguments + " --checkpoint unbroken"), expected)
        seconds = time.monotonic() - begun
        resumed = rounds = 0
        while kills > 0 or resumed == 0:
            folder = f"round-{(rounds := rounds + 1)}"
            self.assertLess(rounds, 100)
            while True:
                process = self.start(f"{arguments} --threads {chance.randint(1, 4)}", folder)
                is_enough = kills <= 0 and resumed > 0
                try:
                    process.communicate(
                        timeout=None if is_enough else chance.uniform(0, 0.6 * seconds)
                    )
                except subprocess.TimeoutExpired:
                    process.kill()
                output, messages = process.communicate()
                resumed += "resuming" in messages
                if process.returncode != -signal.SIGKILL:
                    break
                kills -= 1
                self.assertTrue(f"{expected}\n".startswith(output), "a killed run misprinted")
            self.assertEqual((process.returncode, output), (0, expected + "\n"), messages)

    @unittest.skipIf(SANITIZED, "it would take minutes; checkpoint_test.cpp resumes the same work")
    def test_fifty_kills(self):
        sums = "count --clues sums --rows {0} --cols {0}".format(",".join(["9"] * 18))
        jobs = [MONOMERS, TETROMINOES, (sums, self.answer(sums))]
        for arguments, method, other in (
            ("count 150x150", "determinant", "formula"),
            ("sequence 13xN --tiles monomino,domino --range 0..300", "strip", "profile"),
        ):
            expected = self.answer(f"{arguments} --method {other}")
            jobs.append((f"{arguments} --method {method}", expected))
        for arguments in (
            "sequence NxK --gaps --weight gap=-1/2 --range 1..15",
            "count 14x14 --gaps --by domino",
        ):
            jobs.append((arguments, self.answer(arguments)))
        squares = "sequence NxN --tiles monomino,domino --range 0..20"
        jobs.append((squares, self.answer(squares)))
        self.assertTrue(jobs[-1][1].endswith(MONOMERS[1]))
        top = self.folder
        for index, (arguments, expected) in enumerate(jobs):
            with self.subTest(arguments):
                self.folder = top / str(index)
                self.folder.mkdir()
                self.kill_at_random(arguments, expected, 10)

    def test_signals_save(self):
        for sent in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
            heed = functools.partial(signal.signal, sent, signal.SIG_DFL)  # even under nohup
            process = self.start(
                f"{ENDLESS} --checkpoint-interval 20ms", sent.name, preexec_fn=heed
            )
            self.await_file(f"{sent.name}/tilecount-1-0-2.part", process)
            process.send_signal(sent)
            process.send_signal(sent)  # as timeout and mpirun do
            output, messages = process.communicate()
            self.assertEqual((process.returncode, output), (130, ""))
            self.assertIn(f"interrupted; progress is saved in {sent.name}", messages)

    def test_time_limits_add_up_to_the_answer(self):
        arguments, expected = MONOMERS
        milliseconds = 10
        while True:
            run = self.call(f"{arguments} --checkpoint saved --time-limit {milliseconds}ms")
            if run.returncode != 3:
                break
            self.assertRegex(run.stderr, "time limit.*(progress is saved|too short)")
            milliseconds *= 2 if "too short" in run.stderr else 1
        self.assertEqual(run.stdout, expected + "\n")

    def stop_halfway(self):
        process = self.start(f"{ENDLESS} --checkpoint-interval 20ms")
        self.await_file("saved/tilecount-1-0-2.part", process)
        process.terminate()
        process.wait()

    def test_one_in_use_is_refused(self):
        self.stop_halfway()
        before = self.contents()
        with open(self.folder / "saved/tilecount.lock") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            self.refuses(2, f"{ENDLESS} --checkpoint saved", "in use by another run")
        self.refuses(2, "count 8x8 --checkpoint saved", "another problem: the count on 20x1000000")
        self.assertEqual(self.contents(), before)
        self.await_file("saved/tilecount-2-*", self.start(f"{ENDLESS} --checkpoint-interval 20ms"))
        self.refuses(2, f"{ENDLESS} --checkpoint saved", "in use by another run")

    def test_a_full_disk_keeps_the_last_good_checkpoint(self):
        def shrink_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))

        self.stop_halfway()
        before = self.contents()
        process = self.start(f"{ENDLESS} --checkpoint-interval 20ms", preexec_fn=shrink_disk)
        self.assertIn("resuming", process.stderr.readline())
        self.assertRegex(process.stderr.readline(), "cannot write.*is kept, and the work goes on")
        process.terminate()
        self.assertRegex(process.stderr.readline(), "interrupted; cannot write.*is kept")
        self.assertEqual(process.wait(), 130)
        after = self.contents()
        del before["tilecount.checkpoint"], after["tilecount.checkpoint"]  # it counts the runs
        self.assertEqual(after, before)
        self.refuses(3, f"{ENDLESS} --checkpoint saved --time-limit 1ms", "resuming")

        for arguments, expected in MONOMERS, TETROMINOES:
            arguments += " --checkpoint-interval 5ms"
            process = self.start(arguments, expected[:9], preexec_fn=shrink_disk)
            self.assertEqual(process.communicate()[0], expected + "\n")

    def test_a_sequence_saves_again_once_the_disk_has_room(self):
        def shrink_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (2000, resource.RLIM_INFINITY))

        arguments = "sequence 4xN --mod 1009 --method profile --range 1..1e8"
        arguments += " --checkpoint-interval 9ms -o /dev/null"
        process = self.start(arguments, preexec_fn=shrink_disk)
        self.assertIn("the work goes on", process.stderr.readline())
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        process.terminate()
        self.assertIn("progress is saved", process.stderr.read())
        process.wait()
        arguments = "sequence 4xN --mod 1009 --range 1..20000"
        self.assertEqual(self.answer(f"{arguments} --checkpoint saved"), self.answer(arguments))

    def test_other_files_in_the_folder_are_left_alone(self):
        (self.folder / "notes.part").write_text("mine")
        self.assertEqual(self.answer("count 8x8 --checkpoint ."), "12988816")
        self.assertEqual((self.folder / "notes.part").read_text(), "mine")
        self.assertEqual(self.call("count 2x2 --checkpoint new -o new/answer.txt").returncode, 0)
        self.assertEqual((self.folder / "new/answer.txt").read_text(), "2\n")
        self.refuses(2, "count 8x8 --checkpoint notes.part", "cannot make the checkpoint's folder")

    def test_bad_usage(self):
        self.refuses(2, "count 8x8 --checkpoint ''", "name of a folder")
        self.refuses(2, "count 8x8 --checkpoint-interval 1m", "needs --checkpoint")
        self.refuses(2, "count 8x8 --checkpoint a --checkpoint-interval soon", "interval: 'soon'")
        self.refuses(2, "count 8x8 --order spiral", "'diagonals'")
        self.refuses(2, "count 8x8 --order rows --method formula", "profile, ranked")
        self.assertIn("order:  columns", self.answer("count 8x8 --order columns --explain"))
        self.assertIn("formula", self.answer("count 8x8 --checkpoint a --explain"))
        self.assertEqual(list(self.folder.iterdir()), [])


if __name__ == "__main__":
    unittest.main()
