"""Runs each command that the manual shows, and compares its output."""

import re
import unittest

from command import ROOT, CommandTest

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(language):
    for page in PAGES:
        yield from re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.S)


class Manual(CommandTest):
    def test_commands(self):
        (self.folder / "examples").symlink_to(ROOT / "examples")
        shown = [step for block in blocks("console") for step in f"\n{block}".split("\n$ ")[1:]]
        self.assertGreater(len(shown), 30)
        for step in shown:
            command, _, expected = step.partition("\n")
            with self.subTest(command):
                run = self.shell(f"exec 2>&1; {command}")
                self.assertEqual(run.stdout.strip(), expected.strip())

    def test_code_is_that_of_the_example(self):
        for language, name in ("cpp", "main.cpp"), ("cmake", "CMakeLists.txt"):
            self.assertEqual(
                list(blocks(language)), [(ROOT / "examples/library" / name).read_text()]
            )

    def test_records_have_their_residues(self):
        text = (ROOT / "docs/records.md").read_text()
        prime = int(re.search(r"--mod (\d+)", text)[1])
        residues = dict(re.findall(r"^\| `(.*?)` \|.* (\d+) \|$", text, re.M))
        values = re.findall(r"^`(.*?)`.*\n\n((?:    \d+\n)+)", text, re.M)
        self.assertGreaterEqual(len(values), 5)
        for problem, digits in values:
            self.assertEqual(int("".join(digits.split())) % prime, int(residues[problem]), problem)

    def test_links(self):
        for page in PAGES:
            for target in re.findall(r'(?:\]\(|src=")([\w./-]+)', page.read_text()):
                self.assertTrue((page.parent / target).exists(), target)


if __name__ == "__main__":
    unittest.main()
