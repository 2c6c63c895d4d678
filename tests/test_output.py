"""Nothing is lost, and no half of a number is left, wherever the answer goes."""

import unittest
from pathlib import Path

from command import BINARY, SANITIZED, CommandTest

FAILING_DISK = Path(BINARY).with_name("libfailing_disk.so")


class Output(CommandTest):
    def test_a_name_for_an_open_file_appends_to_it(self):
        (self.folder / "link").symlink_to("/dev/stdout")
        for job, printed in ("count 2x2", "2\n"), ("sequence 2xN --range 1..2", "1 1\n2 2\n"):
            for target in (
                "/dev/stdout >>log",
                "/dev/stderr 2>>log",
                "/dev/fd/7 7>>log",
                "/proc/self/fd/1 >>log",
                "link >>log",
            ):
                run = self.shell(f"echo old >log; tilecount {job} -o {target} && cat log")
                self.assertEqual(run.stdout, f"old\n{printed}", target)
        self.assertEqual(self.answer("count 2x2 -o /dev/stdout"), "2")
        self.assertEqual(self.shell("tilecount count 2x2 -o /dev/fd/7 7<log").returncode, 2)

    def test_standard_input_is_not_overwritten(self):
        run = self.shell("echo .. >board; tilecount count - -o board <board; echo $?; cat board")
        self.assertEqual(run.stdout, "2\n..\n")

    def test_links_are_followed_and_permissions_kept(self):
        run = self.shell(
            "ln -s new link && tilecount count 2x2 -o link && chmod 600 new"
            " && tilecount count 4x4 -o link && cat new && stat -c %a new && readlink link"
        )
        self.assertEqual(run.stdout, "36\n600\nnew\n")
        (self.folder / "loop").symlink_to("loop")
        self.refuses(2, "count 2x2 -o loop", "circle")

    def test_a_full_disk_leaves_whole_terms(self):
        job = "sequence 2xN --range 0..300"
        whole = self.answer(job) + "\n"
        for target, name in ("-o b", "b"), ("-o b", "b.partial"), (">c", "c"), (">>d", "d"):
            run = self.shell(f"ulimit -f 4; tilecount {job} {target}")
            self.assertEqual(run.returncode, 2)
            self.assertIn("cannot write", run.stderr)
            kept = (self.folder / name).read_text()
            self.assertEqual(kept, whole[: whole.rindex("\n", 0, 4096) + 1], target)

    def test_a_full_disk_leaves_no_part_of_a_count(self):
        run = self.shell("ulimit -f 1; echo old >log; tilecount count 200x200 >>log")
        self.assertEqual((run.returncode, (self.folder / "log").read_text()), (2, "old\n"))
        self.assertEqual(self.shell("tilecount --help >/dev/full").returncode, 2)

    # Fibonacci's F(4787) is the first with 1001 digits.
    def test_a_term_too_long_for_the_oeis_gets_one_warning(self):
        run = self.call("sequence 2xN --range 4780..4790")
        first = next(n for n, term in map(str.split, run.stdout.splitlines()) if len(term) > 1000)
        self.assertEqual((first, run.stderr.count("\n")), ("4786", 1))
        self.assertIn("a(4786) has over 1000 digits", run.stderr)
        self.assertEqual(self.call("sequence 2xN --range 4780..4785").stderr, "")

    @unittest.skipIf(SANITIZED, "the sanitizers must be the first library")
    def test_errors_of_close_and_fsync_are_told(self):
        for call, job in [
            *((call, "count 2x2 -o out") for call in ("close", "fsync")),
            *((call, "sequence 2xN --range 1..3 -o out") for call in ("close", "fsync")),
            ("close", "count 2x2 >printed"),
        ]:
            (self.folder / "out").write_text("old\n")
            run = self.shell(f"FAILING_CALL={call} LD_PRELOAD={FAILING_DISK} tilecount {job}")
            self.assertEqual(run.returncode, 2, (call, job))
            self.assertIn("quota", run.stderr)
            self.assertEqual((self.folder / "out").read_text(), "old\n")


if __name__ == "__main__":
    unittest.main()
