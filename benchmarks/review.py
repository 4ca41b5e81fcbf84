"""What reviewing a log gains, and how many decisions another seed changes.

python -m benchmarks.review
"""

import argparse
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from random import Random
from statistics import fmean

from matplotlib.figure import Figure

import sayso
from benchmarks.cache import Cache, engine
from benchmarks.datasets import dataset, public
from benchmarks.models import model_path
from benchmarks.results import commit, record_table
from benchmarks.scoring import by_span, prediction_of
from sayso.evaluation.logs import read_log
from sayso.evaluation.picking import by_usefulness, candidates_of, unknown_texts
from sayso.sources import read_examples
from sayso.sources.formats.json_lines import json_line

CURVE = Path(__file__).parent.parent / "docs/images/review-curve.png"
SETS = ("topv2-navigation", "topv2-music")
COUNTS = {"picked": (0, 100, 300), "random": (0, 100)}

Curves = dict[tuple[str, str], dict[int, float]]  # by set and way of choosing, then by lines


def chosen_texts(name: str, way: str, count: int, seed: int) -> list[str]:
    model = sayso.load(model_path(name, seed=seed))
    texts = unknown_texts(model, read_log(public(f"fewshot/{name}/unlabelled.jsonl")).texts)
    if way == "random":
        return [each.text for each in Random(seed).sample(texts, count)]
    ordered = by_usefulness(list(candidates_of(model, texts)))
    return [each.parse.text for each in islice(ordered, count)]


def retrained(name: str, texts: Sequence[str], seed: int) -> Path:
    """The set's own labels play the reviewer."""
    if not texts:
        return model_path(name, seed=seed)
    log = read_examples(public(f"fewshot/{name}/unlabelled.jsonl"))
    labels = {line.text.strip(): line for line in log}
    lines = [*read_examples(dataset(name).source), *(labels[text] for text in texts)]
    content = "".join(f"{json_line(line)}\n" for line in lines).encode()
    own = Cache(f"review-{name}-{seed}", engine(), content)
    source, path = own.path("train.jsonl"), own.path("model.sayso")
    source.write_bytes(content)
    own.get("training", lambda: sayso.train(source, seed=seed).save(path))
    return path


def taught(name: str, seed: int) -> Path:
    """With the log's texts, and none of its labels."""
    own, log = Cache(f"taught-{name}-{seed}", engine()), public(f"fewshot/{name}/unlabelled.jsonl")
    path = own.path("model.sayso")
    own.get(
        "training", lambda: sayso.train(dataset(name).source, seed=seed, unlabelled=log).save(path)
    )
    return path


def exact_match(path: Path, name: str) -> float:
    lines = read_examples(dataset(name).test)
    parses = sayso.load(path).parse_batch(line.text for line in lines)
    return 100 * fmean(each.is_exact for each in by_span(lines, list(map(prediction_of, parses))))


def curve(name: str, way: str, seeds: Sequence[int]) -> dict[int, float]:
    def after(count: int, seed: int) -> float:
        return exact_match(retrained(name, chosen_texts(name, way, count, seed), seed), name)

    return {count: fmean(after(count, seed) for seed in seeds) for count in COUNTS[way]}


def plot(curves: Curves) -> None:
    figure = Figure(figsize=(8, 3.2), layout="constrained")
    for name, axes in zip(SETS, figure.subplots(1, len(SETS), sharey=True), strict=True):
        for way, style in (("random", "s--"), ("picked", "o-")):
            colour = "tab:blue" if way == "picked" else "tab:gray"
            axes.plot(*zip(*curves[name, way].items(), strict=True), style, c=colour, label=way)
        axes.set(title=name, xlabel="lines reviewed", ylabel="exact match, %")
        axes.label_outer()
        axes.grid(alpha=0.3)
    figure.axes[0].legend(loc="lower right", reverse=True)
    figure.savefig(CURVE, dpi=110)


def seed_rows(seeds: Sequence[int]) -> list[list[object]]:
    from sayso.evaluation.comparison import compare

    first, lines = sayso.load(model_path("bank")), read_examples(dataset("bank").test)
    rows: list[list[object]] = [["bank domain", "lines", "other decision", "other reading only"]]
    for seed in seeds:
        found = compare(first, sayso.load(model_path("bank", seed=seed)), lines)
        share = f"{found.decisions} ({found.decisions / found.lines:.1%})"
        rows.append([f"seed 0 against {seed}", found.lines, share, found.readings])
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", nargs="+", type=int, default=[0], help="Default: 0")
    seeds = parser.parse_args().seeds
    commit()
    curves = {(name, way): curve(name, way, seeds) for name in SETS for way in COUNTS}
    columns = [(way, count) for way, counts in COUNTS.items() for count in counts if count]
    rows = [
        [
            "exact match, %",
            "before",
            *(f"{count} {way}" for way, count in columns),
            "3,000 unlabelled",
        ]
    ]
    for name in SETS:
        scores = [curves[name, way][count] for way, count in [("picked", 0), *columns]]
        scores.append(fmean(exact_match(taught(name, seed), name) for seed in seeds))
        rows.append([name, *(f"{score:.1f}" for score in scores)])
    record_table("review", seeds, rows)
    plot(curves)
    others = [seed + 1 for seed in seeds]
    record_table("retraining", [0, *others], seed_rows(others))


if __name__ == "__main__":
    main()
