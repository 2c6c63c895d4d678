"""What CMake says before it builds."""

import subprocess
import unittest

from command import ROOT, CommandTest


class Versions(CommandTest):
    def test_old_libraries_are_named(self):
        for name, text in {
            "hwy/highway.h": "#define HWY_MAJOR 0\n#define HWY_MINOR 16\n#define HWY_PATCH 0\n",
            "flint/flint.h": "#define __FLINT_VERSION 2\n#define __FLINT_VERSION_MINOR 8\n",
        }.items():
            (self.folder / name).parent.mkdir()
            (self.folder / name).write_text(text)
        run = subprocess.run(
            ["cmake", "-S", ROOT, "-B", self.folder / "build"]
            + [f"-D{name}_INCLUDE_DIR={self.folder}" for name in ("HIGHWAY", "TILECOUNT_flint")],
            capture_output=True,
            text=True,
        )
        self.assertNotEqual(run.returncode, 0)
        self.assertIn("Highway 1.0.3 or later, and found 0.16.0", run.stderr)
        self.assertIn("FLINT 2.9 or later, and found 2.8", run.stderr)


if __name__ == "__main__":
    unittest.main()
