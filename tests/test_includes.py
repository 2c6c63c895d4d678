"""The includes point one way, as docs/architecture.md draws them."""

import re
import unittest

from command import ROOT

BASE = {"runtime", "arith", "checkpoint"}
MAY_INCLUDE = {
    "runtime": set(),
    "arith": {"runtime"},
    "checkpoint": {"runtime"},
    "instance": BASE,
    "sweep": BASE | {"instance"},
    "methods": BASE | {"instance", "sweep"},
    "plan": BASE | {"instance", "methods"},
    "lattice": BASE | {"instance"},
    "model": BASE | {"instance", "lattice"},
    "io": BASE | {"instance", "lattice"},
    "draw": BASE | {"instance", "lattice", "model", "io"},
    "jobs": BASE | {"instance", "methods", "plan", "lattice", "model", "io", "draw"},
}


def folders_included_by(path):
    return set(re.findall(r'#\s*include "(\w+)/', path.read_text())) - {"tilecount"}


class Includes(unittest.TestCase):
    def test_each_folder_includes_only_those_below_it(self):
        sources = list((ROOT / "src").glob("*/**/*.[ch]pp"))
        self.assertGreater(len(sources), 100)
        for path in sources:
            folder = path.relative_to(ROOT / "src").parts[0]
            allowed = MAY_INCLUDE[folder] | {folder}
            self.assertEqual(folders_included_by(path) - allowed, set(), path)

    def test_the_public_headers_include_only_each_other(self):
        for path in (ROOT / "include" / "tilecount").iterdir():
            self.assertEqual(folders_included_by(path), set(), path)


if __name__ == "__main__":
    unittest.main()
