"""results.json: every measured figure, with the commit, seeds and processor that gave it."""

import platform
import re
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path

import msgspec

from benchmarks.cache import CACHE, locked
from sayso.files import replacing

RESULTS = Path(__file__).parent / "results.json"
_CODE = ("../src", ".", f":!{RESULTS.name}")

Table = Sequence[Sequence[str]]  # the header comes first


class Result(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Figures that several tables draw on, or one whole table as it is shown."""

    commit: str
    processor: str
    seeds: tuple[int, ...]
    figures: dict[str, float] = {}
    table: tuple[tuple[str, ...], ...] = ()


def read_results() -> dict[str, Result]:
    return msgspec.json.decode(RESULTS.read_bytes(), type=dict[str, Result])


def record(name: str, seeds: Iterable[int], figures: Mapping[str, float]) -> None:
    rounded = {key: float(f"{value:.7g}") for key, value in figures.items()}
    store(name, Result(commit(), processor(), tuple(seeds), figures=rounded))


def record_table(name: str, seeds: Iterable[int], rows: Iterable[Iterable[object]]) -> None:
    table = tuple(tuple(map(str, row)) for row in rows)
    store(name, Result(commit(), processor(), tuple(seeds), table=table))
    print(markdown(table), flush=True)


def store(name: str, result: Result) -> None:
    """Several processes may store at once. One line a result keeps diffs short."""
    with locked(CACHE / "results.lock"):
        results = sorted((read_results() | {name: result}).items())
        lines = (msgspec.json.encode({key: each})[1:-1] for key, each in results)
        with replacing(RESULTS) as file:
            file.write(b"{\n" + b",\n".join(lines) + b"\n}\n")


def markdown(table: Table) -> str:
    header, *rows = ("| " + " | ".join(c.replace("|", r"\|") for c in row) + " |" for row in table)
    return "\n".join([header, "|---" * len(table[0]) + "|", *rows, ""])


@cache
def commit() -> str:
    """With a `+` if the code has changed since. A long run asks before it starts."""

    def git(*arguments: str) -> str:
        return subprocess.check_output(["git", *arguments], cwd=RESULTS.parent, text=True).strip()

    has_changed = git("status", "--porcelain", "--", *_CODE)
    return git("rev-parse", "--short=7", "HEAD") + ("+" if has_changed else "")


def processor() -> str:
    name = re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text())
    return name[1] if name else platform.machine()
