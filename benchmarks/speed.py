"""Latency, throughput, start-up, memory and size beside the peers, on one core, in one run.

python -m benchmarks.speed
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.cache import cache_path
from benchmarks.datasets import dataset
from benchmarks.models import model_path, scores, training_seconds
from benchmarks.peers import peer_figures, run_peer
from benchmarks.tables import print_table

Figures = dict[str, Any]
PLOT = Path(__file__).parent.parent / "docs/images/accuracy-latency.png"
_COPIES = 40  # of the commands, to make a file
_PEERS = {"classic": "classic", "snips": "Snips NLU", "rasa": "Rasa", "fasttext": "fastText"}
_ROWS = {
    "p50_ms": "median parse, ms",
    "p99_ms": "99th percentile, ms",
    "batch": "`parse_batch`, lines a second",
    "file": "`sayso parse` on a file, lines a second",
    "cold_s": "start to first parse, s",
    "cli_cold_s": "the same on the command line, s",
    "rss_mb": "resident memory, MB",
    "model_mb": "model, MB",
    "train_cpu_s": "training, CPU s",
    "snips70_cpu_s": "training on SNIPS-70, CPU s",
}
# The peers' method: a fresh process parses one command, and then each command once.
_MEASURE = """
import sys, time, sayso
model = sayso.load(sys.argv[1]); model.parse("buy 5 tsla"); ready = time.monotonic()
import json
texts, waits = open(sys.argv[2], encoding="utf-8").read().splitlines(), []
for text in texts:
    start = time.perf_counter(); model.parse(text); waits.append(time.perf_counter() - start)
memory = next(int(row.split()[1]) for row in open("/proc/self/status") if "VmRSS" in row)
start = time.perf_counter(); model.parse_batch(texts * 4); batch = time.perf_counter() - start
waits.sort()
print(json.dumps(dict(ready=ready, rss_mb=memory * 1024 / 1e6, batch=4 * len(texts) / batch,
    p50_ms=1000 * waits[len(waits) // 2], p99_ms=1000 * waits[int(0.99 * len(waits))])))
"""


def _run(*arguments: object, given: bytes = b"") -> tuple[float, float, bytes]:
    """When a fresh Python started and ended, and what it printed."""
    start = time.monotonic()
    output = subprocess.check_output([sys.executable, *map(str, arguments)], input=given)
    return start, time.monotonic(), output


def _sayso_figures(arch: str, commands: Path) -> Figures:
    model, runs = model_path("trading", arch), []
    parse = "-m", "sayso", "parse", model, "--json"
    for _ in range(3):
        start, _, output = _run("-c", _MEASURE, model, commands)
        run = json.loads(output)
        begun, ended, _ = _run(*parse, "buy 5 tsla")
        runs.append(run | {"cold_s": run["ready"] - start, "cli_cold_s": ended - begun})
    begun, ended, output = _run(*parse, given=commands.read_bytes() * _COPIES)
    return {key: median(run[key] for run in runs) for key in runs[0]} | {
        "file": output.count(b"\n") / (ended - begun),
        "model_mb": model.stat().st_size / 1e6,
        "train_cpu_s": training_seconds("trading", arch),
        "snips70_cpu_s": training_seconds("snips-70", arch),
        "intent_acc": 100 * scores("trading", arch)["intent_accuracy"]["value"],
    }


def _peer_figures(peer: str) -> Figures:
    """Rasa takes minutes to train, so its figures are kept between runs."""
    figures = peer_figures(peer, "trading") if peer == "rasa" else run_peer(peer, "trading")
    if figures:
        figures["batch"] = 1000 / figures["p50_ms"]
        if peer != "fasttext":
            figures["snips70_cpu_s"] = peer_figures(peer, "snips-70")["train_cpu_s"]
    return figures


def _plot(engines: dict[str, Figures]) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    for name, figures in engines.items():
        point = figures["p50_ms"], figures["intent_acc"]
        axes.scatter(*point, color="tab:blue" if name.startswith("Sayso") else "tab:gray")
        is_left = name in ("Sayso compact", _PEERS["snips"])
        offset, side = ((-7, 0), "right") if is_left else ((7, 0), "left")
        axes.annotate(name, point, offset, textcoords="offset points", ha=side, va="center")
    axes.set(xscale="log", xlim=(0.003, 40), ylim=(50, 104), title="Trading development set")
    axes.set(xlabel="median parse, ms (one core)", ylabel="intent accuracy, %")
    axes.grid(alpha=0.3)
    figure.savefig(PLOT, dpi=110)


def _cell(value: float | None) -> str:
    return "" if value is None else f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def main() -> None:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.sched_setaffinity(0, {int(os.environ.setdefault("PEER_CORE", "1"))})
    lines = dataset("trading").test.read_text(encoding="utf-8").splitlines()
    commands = cache_path("commands.txt")
    commands.write_text("".join(json.loads(line)["text"] + "\n" for line in lines), "utf-8")
    engines = {
        "Sayso": _sayso_figures("transformer", commands),
        "Sayso compact": _sayso_figures("compact", commands),
        **{name: figures for peer, name in _PEERS.items() if (figures := _peer_figures(peer))},
    }
    rows = (
        [label, *(_cell(each.get(key)) for each in engines.values())]
        for key, label in _ROWS.items()
    )
    print_table(["", *engines], rows)
    # The peers learn from the 220 labelled lines alone, so the plot shows Sayso on those too.
    lines_only = 100 * scores("trading-minimal")["intent_accuracy"]["value"]
    _, _, output = _run("-c", _MEASURE, model_path("trading-minimal"), commands)
    engines["Sayso, no templates"] = json.loads(output) | {"intent_acc": lines_only}
    _plot(engines)


if __name__ == "__main__":
    main()
