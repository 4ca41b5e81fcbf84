"""`python -m benchmarks.question_intent` measures every table, and redraws the curves."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import mean, stdev

import torch
from matplotlib.figure import Figure

from benchmarks.question_intent import classifiers, responders
from benchmarks.question_intent.answer_types import TYPES
from benchmarks.question_intent.classifiers import FLAT, HIERARCHICAL, SEEDS, SIZES
from benchmarks.results import commit, record_table

CURVES = Path(__file__).parents[2] / "docs/images/question-intent-curves.png"
# The paper's figures by h, in the order of the columns below.
PAPER: dict[str, dict[int, tuple[float, ...]]] = {
    FLAT: {25: (99.26, 87.8), 50: (99.94, 89.8), 75: (99.94, 90.6), 100: (99.98, 90.2)},
    HIERARCHICAL: {
        25: (99.24, 96.86, 86.2, 74.4),
        50: (99.94, 99.83, 90.0, 80.0),
        75: (99.94, 99.72, 91.0, 78.6),
        100: (99.82, 99.67, 91.2, 82.2),
    },
}
Rows = Iterator[Sequence[object]]


def spread(shares: Iterable[float]) -> str:
    percents = [100 * share for share in shares]
    return f"{mean(percents):.1f} ± {stdev(percents):.1f}"


def epochs() -> Rows:
    yield "epochs", "main class", "subclass"
    for count, shares in classifiers.validation().items():
        label = f"**{count}**" if count == classifiers.chosen_epochs() else count
        yield label, f"{100 * shares['main']:.1f}", f"{100 * shares['sub']:.1f}"


def accuracies(arch: str, heads: Sequence[str]) -> Rows:
    columns = [(part, head) for part in ("train", "test") for head in heads]
    titles = (f"{part} {head}" if len(heads) > 1 else part for part, head in columns)
    yield "h", *(name for title in titles for name in (title, "paper"))
    for hidden in SIZES:
        runs = [classifiers.cell(arch, hidden, seed) for seed in SEEDS]
        ours = [spread(run[part][head] for run in runs) for part, head in columns]
        yield hidden, *(x for both in zip(ours, PAPER[arch][hidden], strict=True) for x in both)


def as_parsed() -> Rows:
    yield "network", "parent", "intent", "rejected, of 500", "training", "file", "a parse"
    yield "the paper's, h = 100", *PAPER[HIERARCHICAL][100][2:], "", "", "", ""
    runs = [classifiers.cell(HIERARCHICAL, 100, seed)["test"] for seed in SEEDS]
    joint = [spread(run[level] for run in runs) for level in ("parent", "intent")]
    yield "Table 2's at h = 100, heads joined", *joint, "", "", "", ""
    for arch in (FLAT, HIERARCHICAL):
        own = classifiers.as_shipped(arch)
        yield (
            f"`--arch {arch}`",
            *(f"{100 * own[level]:.1f}" for level in ("parent", "intent")),
            own["rejected"],
            f"{own['seconds']:.0f} s",
            f"{own['megabytes']:.1f} MB",
            f"{own['milliseconds']:.2f} ms",
        )


def table_3() -> Rows:
    counts = (len(responders.training_pairs(size)) for size in responders.SIZES)
    yield "question", "paper", *(f"ours, {count:,} pairs" for count in counts)
    ours = [responders.generated(size, True, 0)["table"] for size in responders.SIZES]
    yield from zip(responders.TABLE_3, responders.TABLE_3.values(), *ours, strict=True)


def right_types() -> Rows:
    columns = ("all", *TYPES, "shuffled")
    yield "pairs", "initial state", *columns
    for size in responders.SIZES:
        for conditioned in (True, False):
            answers = (responders.generated(size, conditioned, seed)["answers"] for seed in SEEDS)
            runs = list(map(responders.right_type, answers))
            yield (
                f"{len(responders.training_pairs(size)):,}",
                "predictions" if conditioned else "zeros",
                *(spread(run[column] for run in runs) for column in columns),
            )


def draw_curves() -> None:
    curves = classifiers.cell(HIERARCHICAL, 100, 0)["curve"]
    figure = Figure((8, 3), layout="constrained")
    panels = {"main": "(a) Main class", "sub": "(b) Subclass"}
    both = zip(
        figure.subplots(1, 2, sharey=True), panels, PAPER[HIERARCHICAL][100][2:], strict=True
    )
    for axes, head, paper in both:
        for part, curve in curves.items():
            axes.plot(range(1, len(curve) + 1), [100 * each[head] for each in curve], label=part)
        axes.axhline(paper, color="grey", linestyle=":", label="the paper's final test figure")
        axes.set(title=panels[head], xlabel="epoch")
        axes.locator_params("x", integer=True)
        axes.grid(alpha=0.25)
    figure.axes[0].set_ylabel("accuracy, %")
    figure.axes[0].legend(loc="lower right")
    figure.savefig(CURVES, dpi=100)


def main() -> None:
    commit()
    torch.set_num_threads(1)
    tables = {
        "epochs": ([0], epochs()),
        "table-1": (SEEDS, accuracies(FLAT, ["main"])),
        "table-2": (SEEDS, accuracies(HIERARCHICAL, ["main", "sub"])),
        "as-parsed": (SEEDS, as_parsed()),
        "table-3": ([0], table_3()),
        "right-types": (SEEDS, right_types()),
    }
    for name, (seeds, rows) in tables.items():
        record_table(f"question-intent/{name}", seeds, rows)
    draw_curves()


if __name__ == "__main__":
    main()
