"""Python can do what the command can, and takes nothing more. The command's help is the measure."""

import dataclasses
import inspect
import re
import signal
import subprocess
import sys
import urllib.request

import pytest
import tilecount
from tilecount._arguments import request_of
from tilecount._keywords import Keywords

# These only shape what the command prints.
OUTPUT = {"help", "json", "output", "data"}
RENAMED = {"samples": "n", "from": "from_", "quiet": "progress"}
# These make another function of the command.
FUNCTIONS = {
    "all": "solutions",
    "explain": "explain",
    "limit": "make_unique",
    "make_unique": "make_unique",
    "seed": "make_unique",
    "trace": "trace",
    "unique": "is_unique",
}
ONLY_IN_PYTHON = {"board", "family", "name", "text", "window"}


def command(*arguments):
    return subprocess.run(["tilecount", *arguments], capture_output=True, text=True)


COMMANDS = re.findall(
    r"^  (\w+) ", command("--help").stdout.split("Subcommands:")[1].split("\n\n")[0], re.M
)


def options_of(name):
    found = re.findall(r"^  (?:-\w,)?--([\w-]+)", command(name, "--help").stdout, re.M)
    return {RENAMED.get(option, option.replace("-", "_")) for option in found} - OUTPUT


def takes(name, keyword):
    value = {"progress": False, "memory": "1G"}.get(keyword, "1")
    try:
        if name == "contest":
            tilecount.contest("counting-tilings", "2 2", **{keyword: value})
        else:
            request_of(name, None, {keyword: value})
    except TypeError:
        return False
    except tilecount.BadInput as error:
        return "a family is a board" not in str(error)
    return True


def keywords_of(name):
    own = set(inspect.signature(getattr(tilecount, name)).parameters)
    shared = {k for k in Keywords.__annotations__ if takes(name, k)} if "keywords" in own else set()
    return (own | shared) - {"keywords"} - ONLY_IN_PYTHON


@pytest.mark.filterwarnings("ignore:cells is for")
@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_is_a_function_with_its_options(name):
    assert len(COMMANDS) >= 10
    options, keywords = options_of(name), keywords_of(name)
    assert keywords - options == set()
    for option in options - keywords:
        other = FUNCTIONS[option]
        assert other in tilecount.__all__
        assert option in {"all", "unique", other} or option in keywords_of(other)


def test_all_that_is_public_is_typed_and_documented():
    for name in tilecount.__all__:
        thing = getattr(tilecount, name)
        assert thing.__doc__ and not thing.__doc__.startswith(f"{name}("), name
        if dataclasses.is_dataclass(thing):
            methods = inspect.getmembers(thing, inspect.isfunction)
            assert all(method.__doc__ for called, method in methods if called[0] != "_"), name
        elif inspect.isfunction(thing):
            assert set(inspect.signature(thing).parameters) < set(thing.__annotations__), name


def test_plans_traces_contests_and_uniqueness():
    plan = tilecount.explain("20x20", tiles="monomino,domino")
    printed = command("count", "20x20", "--tiles=monomino,domino", "--explain").stdout
    assert (plan.width, f"method: {plan.method}\nwhy:    {plan.why}\n" in printed) == (20, True)
    assert tilecount.explain("8x8", command="solve").method == "matching"
    assert tilecount.explain("4xN", command="sequence", range=range(99)).method == "strip"
    assert tilecount.trace("2x3") in command("count", "2x3", "--trace").stderr != ""
    assert tilecount.contest("counting-tilings", "4 7") == 781
    assert tilecount.contest("domino-tiling", '{"...", ".X.", "..."}', check=True) == 2
    assert [tilecount.is_unique(board) for board in ("1x3", "1x4", "2x2")] == [False, True, False]


def test_puzzles_and_pictures_are_the_command_s(tmp_path):
    def written(name, *arguments):
        command(*arguments, "-o", tmp_path / name)
        return (tmp_path / name).read_text()

    puzzles = tilecount.make_unique("4x4", seed=3, limit=3)
    assert tilecount.side_by_side(puzzles).svg() == written(
        "a.svg", "draw", "4x4", "--make-unique", "--seed=3", "--limit=3"
    )
    assert tilecount.side_by_side(tilecount.solutions("2x4")).svg() == written(
        "b.svg", "solve", "2x4", "--all"
    )
    nonogram = tilecount.make_unique(clues="runs", rows="1/1", cols="1/1")
    nonogram.save(tmp_path / "made.non")
    assert tilecount.count(tmp_path / "made.non") == 1
    with pytest.raises(tilecount.BadInput, match="cannot hold given"):
        nonogram.save(tmp_path / "made.g")
    with pytest.raises(tilecount.BadInput, match="one kind"):
        tilecount.side_by_side([nonogram, *puzzles]).svg()
    with pytest.raises(tilecount.BadInput, match="one problem"):
        tilecount.side_by_side([tilecount.solve("2x2"), tilecount.solve("4x4")])
    assert tilecount.side_by_side(tilecount.sample("4x4", seed=seed) for seed in (1, 2)).svg()


def test_reasons_go_to_the_logger(caplog):
    caplog.set_level("INFO", "tilecount")
    assert tilecount.solve("3x3") is None and tilecount.count("4x4", check=True) == 36
    assert "9 cells" in caplog.text and "confirmed by" in caplog.text


def test_serve():
    program = "import tilecount; tilecount.serve(no_browser=True)"
    with subprocess.Popen(
        [sys.executable, "-c", program], stdout=subprocess.PIPE, text=True
    ) as run:
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(run.stdout.readline().strip()) as page:
            assert b"<title>tilecount" in page.read()
        run.send_signal(signal.SIGINT)
    assert run.returncode == 0
    with pytest.raises(tilecount.BadInput, match="--port"):
        tilecount.serve(port=10**6)
