"""The speed of `ttrai tournament`, with records kept: games a second, scaling with workers, and memory."""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
from typing import NamedTuple

import psutil

_COMMAND = [sys.executable, "-c", "from ttrai_service.cli import main; main()", "tournament", "--json"]
_SAMPLE_S = 0.25


class Run(NamedTuple):
    games: int
    elapsed_s: float
    """Of play alone."""
    cpu_s: float
    """Of the whole command, with its start-up and its report."""
    peak_mb: float
    """Of all its processes together."""


def run(games: int, workers: int, flags: list[str]) -> Run:
    before = _children_cpu_s()
    with tempfile.TemporaryDirectory() as out:
        command = [*_COMMAND, *flags, f"--games={games}", f"--workers={workers}", "--seed=1", f"--out={out}"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            peak, output = 0, b""
            while process.returncode is None:
                try:
                    peak = max(peak, _memory(psutil.Process(process.pid)))
                    output = process.communicate(timeout=_SAMPLE_S)[0]
                except (subprocess.TimeoutExpired, psutil.NoSuchProcess):
                    continue
    if process.returncode:
        sys.exit(f"status {process.returncode} from: ttrai tournament {' '.join(flags)}")
    table = json.loads(output)
    return Run(table["games"], table["elapsed_s"], _children_cpu_s() - before, peak / 2**20)


def _children_cpu_s() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _memory(parent: psutil.Process) -> int:
    return sum(process.memory_info().rss for process in (parent, *parent.children(recursive=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--bots", default="builder,builder")
    parser.add_argument("--games", type=int, default=1000, help="for each worker")
    parser.add_argument("--workers", type=int, default=2, help="to compare with one")
    parser.add_argument("--memory", action="store_true", help="compare 10,000 games with 100,000 instead")
    arguments, other_flags = parser.parse_known_args()
    flags = ["--bots", arguments.bots, *other_flags]
    run(2, 1, flags)  # So that no measured run compiles.
    if arguments.memory:
        for games in (10_000, 100_000):
            peak = run(games, arguments.workers, flags).peak_mb
            print(f"{games:,} games on {arguments.workers} workers: {peak:.1f} MB at the peak")
        return
    one = run(arguments.games, 1, flags)
    speed = one.games / one.elapsed_s
    print(f"{arguments.bots}, 1 worker, {one.games:,} games: {speed:.0f} games a second")
    print(f"  with start-up and the report, {one.games / one.cpu_s:.0f} games a CPU second")
    if arguments.workers > 1:
        many = run(arguments.games * arguments.workers, arguments.workers, flags)
        faster = many.games / many.elapsed_s
        print(f"{arguments.workers} workers, {many.games:,} games: {faster / speed:.2f} times as many")


if __name__ == "__main__":
    main()
