"""Latency, throughput, start-up, memory and size beside the peers, on one core, in one run."""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

import sayso
from benchmarks.datasets import FEWSHOT, dataset
from benchmarks.models import ARCHS, peer_model, sayso_model
from benchmarks.peers.engines import PEER_SEED, PEERS, environment
from benchmarks.peers.runs import run_parses
from benchmarks.results import commit, read_results, record
from benchmarks.scoring import Prediction, by_span, shares
from benchmarks.tables import TITLES
from sayso.evaluation.metrics import measure
from sayso.sources import read_examples
from sayso.text.examples import Example

Figures = dict[str, float]
PLOT = Path(__file__).parent.parent / "docs/images/accuracy-latency.png"
_RUNS = 3
_COPIES = 40  # of the commands, to make a file
_SAYSO = {engine: ("trading", arch) for engine, arch in ARCHS.items()}
_SAYSO["minimal"] = "trading-minimal", ARCHS["sayso"]  # what the peers learn from, for the plot
_QUICK = [*_SAYSO, "classic", "snips", "fasttext"]


def _parsing(runner: str, model: Path, lines: Sequence[Example]) -> Figures:
    """A fresh process parses one command, and then each command once."""
    run = run_parses(runner, model, [line.text for line in lines])
    waits = sorted(run["waits"])
    outcomes = by_span(lines, [Prediction(p["intent"], p["slots"]) for p in run["predictions"]])
    files = [path for path in (model, *model.rglob("*")) if path.is_file()]
    return {
        "p50_ms": 1000 * median(waits),
        "p99_ms": 1000 * waits[int(0.99 * len(waits))],
        "cold_s": run["ready"],
        "rss_mb": run["rss_kb"] * 1024 / 1e6,
        "model_mb": sum(path.stat().st_size for path in files) / 1e6,
        "intent_accuracy": shares(measure(outcomes))["intent_accuracy"],
    }


def _bulk(path: Path, texts: list[str]) -> Figures:
    """What only Sayso has: a batch call and a command line."""

    def seconds(*arguments: str, given: str = "") -> float:
        command = sys.executable, "-m", "sayso", "parse", str(path), "--json", *arguments
        started = time.monotonic()
        subprocess.check_output(command, input=given.encode(), env=environment())
        return time.monotonic() - started

    model = sayso.load(path)
    model.parse_batch(texts)
    started = time.monotonic()
    model.parse_batch(texts * 4)
    return {
        "batch": 4 * len(texts) / (time.monotonic() - started),
        "cli_cold_s": seconds(texts[0]),
        "file": _COPIES * len(texts) / seconds(given="\n".join(texts * _COPIES)),
    }


def _measure(engine: str, lines: Sequence[Example]) -> Figures:
    is_peer = engine in PEERS
    model = peer_model(engine, "trading-minimal") if is_peer else sayso_model(*_SAYSO[engine])
    figures = _parsing(engine if is_peer else "sayso", model.path, lines)
    if engine in ARCHS:
        figures |= _bulk(model.path, [line.text for line in lines])
    return figures | {"train_seconds": model.train_seconds}


def _on_peoples_text() -> None:
    """Each few-shot set's own models, on its test lines."""
    for name in FEWSHOT:
        lines = read_examples(dataset(name).test)
        models = {"sayso": sayso_model(name).path, "classic": peer_model("classic", name).path}
        turns = [{e: _parsing(e, path, lines) for e, path in models.items()} for _ in range(_RUNS)]
        figures = {
            f"{engine}/{key}": median(turn[engine][key] for turn in turns)
            for engine in models
            for key in ("p50_ms", "p99_ms")
        }
        record(f"speed/{name}", [0], figures)
        print(name, *(f"{key}={value:.4g}" for key, value in figures.items()))


def draw() -> None:
    from matplotlib.figure import Figure

    results = read_results()
    titles = TITLES | {"compact": "Sayso compact", "minimal": "Sayso, no templates"}
    figure = Figure(figsize=(6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    for engine, title in titles.items():
        figures = result.figures if (result := results.get(f"speed/{engine}")) else {}
        if "intent_accuracy" in figures:
            point = figures["p50_ms"], 100 * figures["intent_accuracy"]
            axes.scatter(*point, color="tab:gray" if engine in PEERS else "tab:blue")
            is_left = engine in ("compact", "snips")
            offset, side = ((-7, 0), "right") if is_left else ((7, 0), "left")
            axes.annotate(title, point, offset, textcoords="offset points", ha=side, va="center")
    axes.set(xscale="log", xlim=(0.003, 60), ylim=(50, 104), title="Trading development set")
    axes.set(xlabel="median parse, ms (one core)", ylabel="intent accuracy, %")
    axes.grid(alpha=0.3)
    figure.savefig(PLOT, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engines", nargs="+", choices=[*_SAYSO, *PEERS], default=_QUICK)
    engines = parser.parse_args().engines
    commit()
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    lines = read_examples(dataset("trading").test)
    # The engines take turns, so that a busy minute does not fall on one alone.
    turns = [{engine: _measure(engine, lines) for engine in engines} for _ in range(_RUNS)]
    for engine in engines:
        figures = {key: median(turn[engine][key] for turn in turns) for key in turns[0][engine]}
        record(f"speed/{engine}", [PEER_SEED if engine in PEERS else 0], figures)
        print(engine, *(f"{key}={value:.4g}" for key, value in figures.items()))
    if "sayso" in engines:
        _on_peoples_text()
    draw()


if __name__ == "__main__":
    main()
