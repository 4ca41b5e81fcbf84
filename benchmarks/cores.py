"""How long training takes on one core, on two, and beside a program that keeps one of two busy."""

import os
import subprocess
import sys
import time

from benchmarks.cache import SCRATCH
from benchmarks.datasets import dataset
from benchmarks.results import commit, record_table


def seconds(cores: list[int]) -> float:
    """By the clock, with no variable set."""
    command = ["taskset", "-c", ",".join(map(str, cores)), sys.executable, "-m", "sayso", "train"]
    command += [str(dataset("trading").source), "-o", str(SCRATCH.path("cores.sayso"))]
    environment = {key: own for key, own in os.environ.items() if "THREADS" not in key}
    started = time.monotonic()
    subprocess.run(command, env=environment, check=True, capture_output=True)
    return time.monotonic() - started


def main() -> None:
    commit()
    one, other, *_ = sorted(os.sched_getaffinity(0))
    alone, on_two = seconds([one]), seconds([one, other])
    spin = ["taskset", "-c", str(other), sys.executable, "-c", "while True: pass"]
    with subprocess.Popen(spin) as busy:
        try:
            beside = seconds([one, other])
        finally:
            busy.kill()
    header = ["`sayso train`, the trading example", "one core", "two", "two, one of them busy"]
    row = ["seconds", *(f"{each:.0f}" for each in (alone, on_two, beside))]
    record_table("cores", [0], [header, row])


if __name__ == "__main__":
    main()
