"""How long commands take from start to answer, and with --cold how long the first compile takes."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

import click

POSITION = "examples/positions/usa.json"
COMMANDS = (("--help",), ("moves", POSITION), ("suggest", POSITION))
RUNS = 5


def seconds(*arguments: str, **environment: str) -> float:
    start = time.perf_counter()
    command = [sys.executable, "-m", "ttrai_service", *arguments]
    subprocess.run(command, check=True, capture_output=True, env=os.environ | environment)
    return time.perf_counter() - start


@click.command(help=__doc__)
@click.option("--cold", is_flag=True)
def main(cold: bool) -> None:
    for command in COMMANDS:
        seconds(*command)
        median = statistics.median(seconds(*command) for _ in range(RUNS))
        print(f"ttrai {command[0]}: {median:.2f} s (median of {RUNS})")
    if cold:
        with tempfile.TemporaryDirectory() as cache:
            compiling = seconds("suggest", POSITION, TTRAI_CACHE_DIR=cache)
        print(f"ttrai suggest, compiling: {compiling:.0f} s (1 run)")


if __name__ == "__main__":
    main()
