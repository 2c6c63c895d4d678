"""Times tilecount beside a yardstick, in one run. Arguments choose the groups to run."""

import operator
import random
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from costs import print_costs
from measure import Command, measure
from planner import print_planner

BUILD = Path(__file__).resolve().parent.parent / "build"
PRIME = 1_000_000_007


@dataclass(frozen=True)
class Race:
    title: str
    ours: Command
    yardstick: Command
    agree: Callable[[bytes, bytes], bool] | None = operator.eq  # None: different questions


def tilecount(arguments: str, stdin: str = "") -> Command:
    return Command([str(BUILD / "tilecount"), *shlex.split(arguments)], stdin)


def baseline(name: str, stdin: str) -> Command:
    return Command([str(BUILD / "bench" / "tilecount_baselines"), name], stdin)


def picture(rows: int, columns: int, holes: float = 0) -> str:
    """Holes come in pairs that a tiling by horizontal dominoes does without."""
    chance = random.Random(1).random
    pairs = range(columns // 2)
    return "".join(
        "".join("XX" if chance() < holes else ".." for _ in pairs) + "\n" for _ in range(rows)
    )


def same_up_to_sign(ours: bytes, theirs: bytes) -> bool:
    return int(ours) in (int(theirs), PRIME - int(theirs))


def profile() -> Iterator[Race]:
    for title, board in ("24x24", picture(24, 24)), ("24x24, 5% holes", picture(24, 24, 0.05)):
        yield Race(
            f"monomers and dimers, {title}, modulo a prime | textbook DP",
            tilecount(f"count - --tiles monomino,domino --mod {PRIME}", board),
            baseline("monomers-and-dimers", board),
        )
    yield Race(
        "contest counting-tilings, 10 1000 | an empty program",
        tilecount("contest counting-tilings", "10 1000"),
        Command(["true"]),
        None,
    )


def dominoes() -> Iterator[Race]:
    board = picture(100, 100, 0.01)
    yield Race(
        "dominoes, 100x100, 1% holes | band elimination",
        tilecount("count -", board),
        baseline("dominoes", board),
    )
    board = picture(400, 400, 0.01)
    yield Race(
        "dominoes, 400x400, 1% holes, modulo a prime | band elimination",
        tilecount(f"count - --mod {PRIME}", board),
        baseline("dominoes-up-to-sign", board),
        same_up_to_sign,
    )
    yield Race(
        "dominoes, 400x400 | the product formula in long floats",
        tilecount("count 400x400"),
        baseline("rectangle", picture(400, 400)),
    )
    yield Race(
        "dominoes, 2000x200, 1% holes, modulo a prime | ten times the rows",
        tilecount(f"count - --mod {PRIME}", picture(2000, 200, 0.01)),
        tilecount(f"count - --mod {PRIME}", picture(20000, 200, 0.01)),
        None,
    )


def grids() -> Iterator[Race]:
    board = picture(200, 200, 0.01)
    yield Race(
        "dominoes, 200x200 torus, 1% holes, modulo a prime | the same board flat",
        tilecount(f"count - --wrap torus --mod {PRIME}", board),
        tilecount(f"count - --mod {PRIME}", board),
        None,
    )
    yield Race(
        "a sample of lozenges, hexagon:100 | of dominoes, aztec:1000",
        tilecount("sample hexagon:100 --seed 1"),
        tilecount("sample aztec:1000 --seed 1"),
        None,
    )


def tiles() -> Iterator[Race]:
    for rows, columns, name in (10, 10, "tetrominoes"), (10, 8, "pentominoes"):
        yield Race(
            f"{name}, {rows}x{columns}, modulo a prime | DP in a hash map",
            tilecount(f"count {rows}x{columns} --tiles {name} --mod {PRIME}"),
            baseline(name, picture(rows, columns)),
        )
    yield Race(
        "each pentomino once, 10x6 | backtracking on a bitboard",
        tilecount("count 10x6 --tiles pentominoes:1"),
        baseline("pentomino-puzzle", picture(10, 6)),
    )


def strips() -> Iterator[Race]:
    tetrominoes = f"--tiles tetrominoes --mod {PRIME}"
    yield Race(
        "tetrominoes, 2000x6, modulo a prime | DP in a hash map",
        tilecount(f"count 2000x6 {tetrominoes}"),
        baseline("tetrominoes", picture(2000, 6)),
    )
    yield Race(
        "tetrominoes, 6x10^18, modulo a prime | length 10^6",
        tilecount(f"count 6x1e18 {tetrominoes}"),
        tilecount(f"count 6x1e6 {tetrominoes}"),
        None,
    )
    for width, names in (8, "tetrominoes"), (14, "monomino,domino"):
        yield Race(
            f"{names}, {width}xN, 500 terms | the last term alone",
            tilecount(f"sequence {width}xN --tiles {names} --range 1..500"),
            tilecount(f"sequence {width}xN --tiles {names} --range 500..500"),
            bytes.endswith,
        )


def ways() -> Iterator[Race]:
    board = picture(24, 24, 0.01)
    yield Race(
        "odds of monomers and dimers, 24x24, 1% holes | the exact count",
        tilecount("odds - --tiles monomino,domino", board),
        tilecount("count - --tiles monomino,domino", board),
        None,
    )
    yield Race(
        "1000 samples of tetrominoes, 8x8 | the count",
        tilecount("sample 8x8 --tiles tetrominoes -n 1000 --seed 1"),
        tilecount("count 8x8 --tiles tetrominoes"),
        None,
    )
    for title, name, stdin in (
        ("aztec:1000", "aztec:1000", ""),
        ("200x200", "200x200", ""),
        ("100x100, 1% holes", "-", picture(100, 100, 0.01)),
    ):
        yield Race(
            f"a sample of dominoes, {title} | any one tiling",
            tilecount(f"sample {name} --seed 1", stdin),
            tilecount(f"solve {name}", stdin),
            None,
        )


def weights() -> Iterator[Race]:
    board = picture(24, 24, 0.01)
    count = f"count - --tiles monomino,domino --mod {PRIME}"
    for title, option in ("a weight", "--weight monomino=3"), ("--most", "--most domino"):
        yield Race(
            f"monomers and dimers, 24x24, 1% holes, modulo a prime, with {title} | without",
            tilecount(f"{count} {option}", board),
            tilecount(count, board),
            None,
        )
    count = f"count 11x11 --tiles T4 --gaps --mod {PRIME}"
    yield Race(
        "T4 and gaps, 11x11, modulo a prime, with --most | without",
        tilecount(f"{count} --most T4"),
        tilecount(count),
        None,
    )
    yield Race(
        "monomers and dimers, 20x20, by dimers | the count",
        tilecount("count 20x20 --tiles monomino,domino --by domino"),
        tilecount("count 20x20 --tiles monomino,domino"),
        lambda lines, total: sum(map(int, lines.split()[1::2])) == int(total),
    )


def rules() -> Iterator[Race]:
    hard_squares = "--symbols 0,1 --apart 1"
    for title, problem in (
        ("hard squares, 30x30", f"30x30 {hard_squares}"),
        ("kings, 32x32", f"32x32 --grid king {hard_squares}"),
        ("dominating sets, 16x16", "16x16 --symbols 0,1 --around 0:1:1-"),
        ("3-colourings, 20x20", "20x20 --symbols a,b,c --forbid aa,bb,cc"),
        ("rectangles, 20x20", "20x20 --tiles rectangles"),
        ("bars, 24x24", "24x24 --tiles bars"),
    ):
        yield Race(
            f"{title}, modulo a prime | --method frontier",
            tilecount(f"count {problem} --mod {PRIME}"),
            tilecount(f"count {problem} --mod {PRIME} --method frontier"),
        )
    tiles = shlex.quote(str(BUILD.parent / "examples" / "hard-squares.txt"))
    for title, rule in (
        ("--forbid", "--symbols 0,1 --forbid 11"),
        ("Wang tiles", f"--wang {tiles} --border 0,?,?,0"),
    ):
        yield Race(
            f"hard squares, 34x34, modulo a prime, with {title} | with --apart",
            tilecount(f"count 34x34 {rule} --mod {PRIME}"),
            tilecount(f"count 34x34 {hard_squares} --mod {PRIME}"),
        )


def lines() -> Iterator[Race]:
    corners = "--lines path --end 1,1 --end -1,-1"
    yield Race(
        "corner to corner, 14x14, modulo a prime | --method mates",
        tilecount(f"count 14x14 {corners} --mod {PRIME}"),
        tilecount(f"count 14x14 {corners} --mod {PRIME} --method mates"),
    )
    for title, problem in ("corner to corner", corners), ("cycles", "--lines cycle"):
        yield Race(
            f"{title}, 18x18, 5% holes | the whole board",
            tilecount(f"count - {problem}", picture(18, 18, 0.05)),
            tilecount(f"count 18x18 {problem}"),
            None,
        )
    yield Race(
        "spanning cycles, 18x18 | modulo a prime",
        tilecount("count 18x18 --lines cycle --spanning"),
        tilecount(f"count 18x18 --lines cycle --spanning --mod {PRIME}"),
        lambda ours, theirs: int(ours) % PRIME == int(theirs),
    )


def on_ranks(ranks: int, arguments: str) -> Command:
    """Its peak memory is that of the largest rank."""
    launcher = ["mpirun", "--allow-run-as-root", "--oversubscribe", "-n", str(ranks)]
    return Command([*launcher, str(BUILD / "tilecount-mpi"), *arguments.split()])


def with_new_checkpoint(arguments: str) -> Command:
    script = 'folder=$(mktemp -d -p "$0") && "$@" --checkpoint "$folder" && rm -r "$folder"'
    return Command(["sh", "-c", script, str(BUILD), *tilecount(arguments).arguments])


def scaling() -> Iterator[Race]:
    tetrominoes = "count 12x12 --tiles tetrominoes"
    for ranks in (2, 4) if (BUILD / "tilecount-mpi").exists() else ():
        yield Race(
            f"tetrominoes, 12x12, the largest of {ranks} ranks | one rank",
            on_ranks(ranks, tetrominoes),
            on_ranks(1, tetrominoes),
        )
    dense = f"count 28x28 --tiles monomino,domino --mod {PRIME}"
    if (BUILD / "tilecount-mpi").exists():
        title = "monomers and dimers, 28x28, modulo a prime, the largest of 4 ranks | one rank"
        yield Race(title, on_ranks(4, dense), on_ranks(1, dense))
    for title, arguments in (
        ("tetrominoes, 12x12", tetrominoes),
        ("monomers and dimers, 25x25", "count 25x25 --tiles monomino,domino"),
    ):
        yield Race(
            f"{title}, with a checkpoint | without",
            with_new_checkpoint(arguments),
            tilecount(arguments),
        )
        yield Race(
            f"{title}, spilled past 64 MB | in memory",
            with_new_checkpoint(f"{arguments} --memory 64M"),
            tilecount(arguments),
        )


GROUPS = {
    group.__name__: group
    for group in (profile, dominoes, grids, tiles, strips, ways, weights, rules, lines, scaling)
}


def main(names: list[str]) -> None:
    if names == ["costs"]:
        print_costs(str(BUILD / "tilecount"))
        return
    if names == ["planner"]:
        print_planner(str(BUILD / "tilecount"))
        return
    if names == ["limits"]:
        subprocess.run([BUILD / "bench" / "tilecount_limits"], check=True)
        return
    if not set(names) <= set(GROUPS):
        raise SystemExit(f"the groups are: {' '.join(GROUPS)}; or costs, limits or planner alone")
    print("| Job | Yardstick | Our cost | Its cost | Ratio |\n|---|---|---|---|---|")
    for race in (race for name in names or GROUPS for race in GROUPS[name]()):
        ours, theirs = measure(race.ours), measure(race.yardstick)
        if race.agree and not race.agree(ours.output, theirs.output):
            raise SystemExit(f"the answers differ: {race.title}")
        costs = " | ".join(f"{m.seconds:.3g} s, {m.megabytes:.0f} MB" for m in (ours, theirs))
        print(f"| {race.title} | {costs} | {theirs.seconds / ours.seconds:.3g} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
