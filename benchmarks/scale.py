"""How time and memory grow: each job at a usual size, and at ten times that or more.

python -m benchmarks.scale
"""

import json
import os
import string
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

import sayso
from benchmarks.cache import CACHE, SCRATCH, Cache, engine
from benchmarks.datasets import dataset
from benchmarks.models import model_path
from benchmarks.results import commit, record_table
from sayso.augment import generate
from sayso.augment.neutral import neutral_sentences
from sayso.languages import load_language
from sayso.sources import read_domain, read_examples
from sayso.sources.formats.json_lines import json_line

Row = list[str]
# The command reports on itself: getrusage would count the memory of this, its parent.
_MEASURED = """
import sys, time
from sayso.cli import main
main(standalone_mode=False)
peak = next(int(row.split()[1]) for row in open("/proc/self/status") if "VmHWM" in row)
print(f"{time.process_time():.1f} s, {peak / 1000:.0f} MB", file=sys.stderr)
"""


def _seconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def _command(*arguments: object, given: Path | None = None) -> str:
    """CPU time and peak memory of one `sayso` command."""
    with (given or Path(os.devnull)).open() as stdin:
        finished = subprocess.run(
            [sys.executable, "-c", _MEASURED, *map(str, arguments)],
            stdin=stdin,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            env=os.environ | {"OMP_NUM_THREADS": "1"},
            check=True,
        )
    return finished.stderr.decode().splitlines()[-1]


def _latency(model: sayso.Model, texts: list[str]) -> str:
    return f"{1000 * median(_seconds(partial(model.parse, text)) for text in texts):.2f} ms"


def _long_texts(model: sayso.Model, texts: list[str]) -> Row:
    long = " ".join(texts)
    cuts = [[long[at : at + size] for at in range(0, 4000, 200)] for size in (100, 1000)]
    return [
        f"parse, {model.arch}",
        "100; 1,000 characters",
        *(_latency(model, own) for own in cuts),
    ]


def _names(count: int) -> dict[str, list[str]]:
    rng = Random(0)

    def word() -> str:
        return "".join(rng.choices(string.ascii_lowercase, k=rng.randint(5, 9)))

    return {word().upper(): [f"{word()} {word()}"] for _ in range(count // 2)}


def _many_intents(intents: int, lines: int) -> Path:
    """Random words, with two that tell each intent."""
    rng, path = Random(0), SCRATCH.path(f"{intents}-{lines}.jsonl")
    words = sorted(
        {word for line in neutral_sentences("en") for word in line.text.split() if word.isalpha()}
    )
    signs = [rng.sample(words, 2) for _ in range(intents)]
    texts = (signs[line % intents] + rng.sample(words, 3) for line in range(lines))
    rows = ({"text": " ".join(text), "intent": f"i{n % intents}"} for n, text in enumerate(texts))
    path.write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    return path


def _small_encoder() -> Path:
    """One narrow layer, so that the network's fixed cost a line does not hide any other growth."""
    from transformers import AutoConfig, AutoModel, AutoTokenizer

    encoder = load_language("en").table("training")["encoder"]
    folder = SCRATCH.path("encoder")
    sizes = {"num_hidden_layers": 1, "hidden_size": 48, "intermediate_size": 96}
    AutoModel.from_config(AutoConfig.from_pretrained(encoder, **sizes)).save_pretrained(folder)
    AutoTokenizer.from_pretrained(encoder).save_pretrained(folder)
    return folder


def _in_process() -> Iterator[Row]:
    texts = [line.text for line in read_examples(dataset("trading").test)]
    for arch in ("transformer", "compact"):
        small, large_path = sayso.load(model_path("trading", arch)), SCRATCH.path("large.sayso")
        sizes = [_names(10_000), _names(100_000)]
        added = [_seconds(partial(small.with_values, "instrument", names)) for names in sizes]
        small.with_values("instrument", sizes[1]).save(large_path)
        paths = model_path("trading", arch), large_path
        loads = [f"{_seconds(partial(sayso.load, path)):.2f} s" for path in paths]
        lists = "the usual lists; 100,000 names"
        yield [f"load, {arch}", lists, *loads]
        yield [f"parse, {arch}", lists, *(_latency(sayso.load(path), texts) for path in paths)]
        yield _long_texts(small, texts)
    yield ["`with_values`", "10,000; 100,000 names", *(f"{took:.2f} s" for took in added)]


def _papers() -> Iterator[Row]:
    """The largest model of each architecture that the papers' benchmarks have left."""
    texts = [line.text for line in read_examples(dataset("trading").test)]
    left = sorted(CACHE.glob("paper-*/*.sayso"), key=lambda path: path.stat().st_size)
    models = {m.arch: m for m in map(sayso.load, left)}
    yield from (_long_texts(models[arch], texts) for arch in sorted(models))


def _commands() -> Iterator[Row]:
    source, compact = dataset("trading").source, model_path("trading", "compact")
    examples = generate(read_domain(source), 20_000, seed=7)

    def written(count: int, line: Callable[..., str], name: str) -> Path:
        path = SCRATCH.path(f"{count}.{name}")
        with path.open("w", encoding="utf-8") as file:
            file.writelines(f"{line(examples[n % len(examples)])}\n" for n in range(count))
        return path

    sizes = "2,000; 20,000 lines"
    yield ["`generate`", sizes, *(_command("generate", source, "-n", n) for n in (2000, 20_000))]
    tests = [written(count, json_line, "jsonl") for count in (2000, 20_000)]
    yield ["`evaluate`, compact", sizes, *(_command("evaluate", compact, test) for test in tests)]
    files = [written(count, lambda line: line.text, "txt") for count in (100_000, 1_000_000)]
    streams = (_command("parse", compact, "--json", given=file) for file in files)
    yield ["`parse --json`, compact", "100,000; 1,000,000 lines", *streams]


def _training() -> Iterator[Row]:
    sources = [_many_intents(100, 15_000), _many_intents(1000, 150_000)]
    sizes = "100 intents in 15,000 lines; 1,000 in 150,000"
    yield [
        "reading a domain",
        sizes,
        *(f"{_seconds(partial(read_domain, s)):.1f} s" for s in sources),
    ]
    output = SCRATCH.path("trained.sayso")
    options = "-o", output, "--epochs", 1, "--encoder", _small_encoder()
    yield ["`train`, one epoch", sizes, *(_command("train", path, *options) for path in sources)]


def main() -> None:
    commit()
    cache, header = Cache("scale", engine(), Path(__file__)), ["job", "sizes", "small", "large"]
    parts = (_in_process, _commands, _training)
    rows = (row for part in parts for row in cache.get(part.__name__, partial(list, part())))
    record_table("scale", [0], [header, *rows])
    if papers := list(_papers()):
        record_table("scale-papers", [0], [header, *papers])


if __name__ == "__main__":
    main()
