"""Puts into an unpacked wheel every library that it needs but glibc's, a font, and their licences.

auditwheel would leave out Cairo, which is loaded only when a picture is drawn, and what it takes
every Linux to have, such as X11 and the C++ runtime. This needs Debian's dpkg and patchelf.
"""

from __future__ import annotations

import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

CAIRO = Path("/usr/lib", str(sysconfig.get_config_var("MULTIARCH")), "libcairo.so.2")
FONT = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
# A process must have just one of each, so they keep their names; see python/tilecount/_bundle.py.
RUNTIME = ("libstdc++.so.6", "libgcc_s.so.1")
COMPILED_IN = "libcadical-dev libcli11-dev libhwy-dev libxxhash-dev nlohmann-json3-dev pybind11-dev"
LAUNCHER = """#!python
import importlib.util, os, sys
folder = os.path.join(os.path.dirname(importlib.util.find_spec("tilecount").origin), "libs")
if not os.path.exists("/proc/self/exe"):  # by which the loader finds a program's own folder
    os.environ["LD_LIBRARY_PATH"] = folder
os.execv(os.path.join(folder, "tilecount"), sys.argv)
"""


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def package_of(file: Path) -> str:
    # Debian 12 lists some files under /lib, which is a link to /usr/lib.
    pattern = "*" + str(file.resolve()).removeprefix("/usr")
    return output_of("dpkg", "--search", pattern).split(":")[0]


def libraries_of(binaries: list[Path]) -> dict[str, Path]:
    found = re.findall(r"^\s+(\S+) => (/\S+)", output_of("ldd", *binaries), re.M)
    paths = {name: Path(path) for name, path in found}
    return {name: path for name, path in paths.items() if package_of(path) != "libc6"}


def private_name(name: str) -> str:
    """So that other modules in the process neither get our library nor give us theirs."""
    return name if name in RUNTIME else name.replace(".so", "-tilecount.so", 1)


def relink(binary: Path, libraries: dict[str, Path], search_path: str) -> None:
    for name in output_of("patchelf", "--print-needed", binary).split():
        if name in libraries and private_name(name) != name:
            output_of("patchelf", "--replace-needed", name, private_name(name), binary)
    output_of("patchelf", "--set-rpath", search_path, binary)


def add_licences(folder: Path, packages: set[str]) -> None:
    folder.mkdir(parents=True)
    for package in packages:
        notice = Path("/usr/share/doc", package, "copyright").read_bytes()
        (folder / f"{package}.txt").write_bytes(notice)
        for name in re.findall(rb"/usr/share/common-licenses/[\w.-]*\w", notice):
            if Path(name.decode()).is_file():
                shutil.copy(name.decode(), folder)
    form = "${Package}: source package ${source:Package} ${source:Version}\n"
    (folder / "README").write_text(
        "This wheel holds code of these packages of the system that built it, whose notices are\n"
        "beside this file. The libraries in tilecount/libs differ from them only in their names\n"
        "and search paths, and may be replaced. `apt-get source NAME=VERSION` gets a source.\n\n"
        + output_of("dpkg-query", "--show", "--showformat", form, *sorted(packages))
    )


def bundle(wheel: Path) -> None:
    [module] = wheel.glob("tilecount/_core*.so")
    [script] = wheel.glob("*.data/scripts/tilecount")
    [metadata] = wheel.glob("*.dist-info")
    libraries = libraries_of([module, script, CAIRO]) | {CAIRO.name: CAIRO}
    folder = wheel / "tilecount" / "libs"
    folder.mkdir()
    for name, path in libraries.items():
        copy = Path(shutil.copy(path, folder / private_name(name)))
        output_of("patchelf", "--set-soname", copy.name, copy)
        relink(copy, libraries, "$ORIGIN")
    shutil.copy(FONT, folder)
    relink(module, libraries, "$ORIGIN/libs")
    # Where scripts are installed, the way to the libraries is not known.
    relink(Path(shutil.copy(script, folder)), libraries, "$ORIGIN")
    script.write_text(LAUNCHER)
    packages = {package_of(path) for path in (*libraries.values(), FONT)}
    add_licences(metadata / "licenses" / "bundled", packages | set(COMPILED_IN.split()))


if __name__ == "__main__":
    bundle(Path(sys.argv[1]))
