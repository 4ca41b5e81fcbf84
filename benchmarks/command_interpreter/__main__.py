"""Prints the tables of docs/command-interpreter.md and draws its plot. It resumes if stopped."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import torch
from matplotlib.figure import Figure

from benchmarks.command_interpreter.runs import Run
from benchmarks.command_interpreter.scores import Results, default_scored, scored

PLOT = Path(__file__).parents[2] / "docs/images/command-interpreter.png"
FULL = {
    "`seq2seq-mtl`": Run("seq2seq-mtl"),
    "`seq2seq-mtl`, from 220 lines": Run("seq2seq-mtl", source="trading-minimal"),
}
SMALL = {
    "`seq2seq-mtl`": Run("seq2seq-mtl", 128, 25),
    "`char-mtl`": Run("char-mtl", 128, 25),
    "`char-mtl`, soft": Run("char-mtl", 128, 25, "soft"),
    "`char-lstm`": Run("char-lstm", 128, 25),
    "`seq2seq`": Run("seq2seq", 128, 25),
    "`char-tagger`": Run("char-tagger", 128, 25),
}
WIDE = {"`char-mtl`, 512 units": Run("char-mtl", 512, 25)}
AUGMENTATIONS = {
    "none": "none",
    "the paper's": None,
    "without value swaps": "no-swaps",
    "without typos, SMS and inserted words": "no-noise",
    "without sentences of no class": "no-neutral",
    "with synonyms and polite frames": "with-wording",
}
TABLE_1 = ["intent", "intent loss", "tags", "tag loss", "exact"]
_DECIMALS = {"megabytes": 1, "milliseconds": 1, "minutes": 1, "examples": 0, "reads order": 0}
Rows = Mapping[str, Results]


def results(runs: Mapping[str, Run]) -> dict[str, Results]:
    return {title: scored(run) for title, run in runs.items()}


def show(title: str, rows: Rows, columns: Sequence[str]) -> None:
    print(f"\n## {title}\n\n| | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    for name, scores in rows.items():
        print(f"| {name} | {' | '.join(_cell(scores, column) for column in columns)} |")


def _cell(scores: Results, column: str) -> str:
    decimals = 0 if column.endswith("#") else _DECIMALS.get(column, 3)
    return f"{scores[column]:,.{decimals}f}" if column in scores else ""


def draw(rows: Rows) -> None:
    panels = {
        "split/intent": "Intent, random split",
        "split/tags": "Letter tags, random split",
        "dev/intent": "Intent, dev.jsonl",
        "dev/tags": "Letter tags, dev.jsonl",
    }
    figure = Figure((10, 2.8), layout="constrained")
    for axes, column in zip(figure.subplots(1, 4, sharey=True), panels, strict=True):
        errors = {
            n: 100 * (1 - row[column]) for n, row in enumerate(rows.values()) if column in row
        }
        bars = axes.barh(list(errors), list(errors.values()), color="#6f9fd0")
        axes.bar_label(bars, fmt="%.1f", padding=2, fontsize=9)
        axes.margins(x=0.2)
        axes.set_title(panels[column], fontsize=10)
        axes.set_xlabel("wrong, %")
    figure.axes[0].set_yticks(range(len(rows)), [title.replace("`", "") for title in rows])
    figure.axes[0].invert_yaxis()
    figure.savefig(PLOT, dpi=90)


def main() -> None:
    torch.set_num_threads(1)
    full = results(FULL) | {"`transformer`, the default": default_scored()}
    small = results(SMALL | WIDE)
    for size, rows in {"Full size": full, "Equal budget": small}.items():
        for split in ("split", "dev"):
            columns = [f"{split}/{name}" for name in [*TABLE_1, "parsed intent"]]
            show(f"{size}, {split}", rows, columns)
        show(f"{size}, cost", rows, ["megabytes", "milliseconds", "examples", "minutes"])
        overlap = ["seen", "split/unseen intent", "split/unseen tags"]
        real = ["split/real intent", "split/real tags"]
        show(f"{size}, parts of the split", rows, overlap + real)
        words = ["split/whole words", "split/separators", "split/phrases"]
        orders = ["split/orders", "dev/orders", "reads order"]
        show(f"{size}, boundaries and orders", rows, words + orders)
    show("Trials", full, ["split/phrases#", "split/orders#", "dev/orders#", "dev/intent#"])
    variants = {
        title: SMALL["`seq2seq-mtl`"]._replace(recipe=recipe)
        for title, recipe in AUGMENTATIONS.items()
    }
    columns = [f"{s}/{name}" for s in ("split", "dev") for name in ("intent", "tags", "exact")]
    show("Augmentation", results(variants), columns)
    draw(small)


if __name__ == "__main__":
    main()
