"""Measures the tables of docs/command-interpreter.md and draws its plot. It resumes if stopped."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from pathlib import Path

import torch
from matplotlib.figure import Figure

from benchmarks.command_interpreter.runs import Run
from benchmarks.command_interpreter.scores import Results, default_scored, scored
from benchmarks.results import commit, record_table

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
    "`seq2seq`, in its pair": Run("seq2seq", 128, 25),
    "`char-tagger`, in its pair": Run("char-tagger", 128, 25),
}
WIDE = {"`char-mtl`, 512 units": Run("char-mtl", 512, 25)}
AUGMENTATIONS = {
    "none (templates are still filled)": "none",
    "the paper's": None,
    "without value swaps": "no-swaps",
    "without typos, SMS and inserted words": "no-noise",
    "without sentences of no class": "no-neutral",
    "with synonyms and polite frames": "with-wording",
}
TABLE_1 = {"intent": "intent", "intent loss": "loss", "tags": "letter tags", "tag loss": "loss"}
PAPER = {  # in the order of TABLE_1
    "`seq2seq-mtl`": ("0.996", "0.006", "0.994", "0.007"),
    "`char-mtl`": ("0.98", "0.03", "0.991", "0.02"),
    "`char-lstm`": ("0.96", "0.08", "", ""),
    "`seq2seq`, in its pair": ("", "", "0.97", "0.02"),
}
DEFAULT = "`transformer`, the default (intent as parsed)"
_COST = {"megabytes": "file", "milliseconds": "latency"}
_FORMS = {"megabytes": "{:.1f} MB", "milliseconds": "{:.1f} ms"}
Rows = Mapping[str, Results]
Table = Iterator[list[str]]


def results(runs: Mapping[str, Run]) -> dict[str, Results]:
    return {title: scored(run) for title, run in runs.items()}


def table(corner: str, rows: Rows, columns: Mapping[str, str]) -> Table:
    """`columns` gives the title of each score."""
    yield [corner, *columns.values()]
    for name, scores in rows.items():
        cells = (_FORMS.get(c, "{:.3f}").format(scores[c]) if c in scores else "" for c in columns)
        yield [name, *cells]


def table_1(split: str, exact: bool = True) -> dict[str, str]:
    titles = TABLE_1 | ({"exact": "exact"} if exact else {})
    return {f"{split}/{name}": title for name, title in titles.items()}


def full_split(full: Rows) -> Table:
    header, *rows = table("random split", full, table_1("split") | _COST)
    yield from (
        header,
        ["the paper's S2S MTL LSTM", *PAPER["`seq2seq-mtl`"], "", "9 MB", ""],
        *rows,
    )


def small_split(small: Rows) -> Table:
    for name, *cells in table("random split", small, table_1("split", exact=False) | _COST):
        pairs = zip_longest(cells, PAPER.get(name, ()))
        yield [name, *(f"{ours} ({paper})" if paper else ours for ours, paper in pairs)]


def parts(full: Rows) -> Table:
    runs = [full[title] for title in FULL]
    unseen = ", and ".join(f"{1 - run['seen']:.0%}" for run in runs)
    labels = {
        "unseen": f"lines that training never drew ({unseen})",
        "all": "with the lines that were left out",
    }
    yield ["part of the split", "intent", "tags", "from 220 lines: intent", "tags"]
    for part, label in labels.items():
        keys = f"split/{part} intent", f"split/{part} tags"
        yield [label, *(f"{run[key]:.3f}" for run in runs for key in keys)]


def boundaries(small: Rows, full: Results) -> Table:
    columns = {
        "split/whole words": "words with one tag throughout",
        "split/separators": "lines with every separator right",
        "split/phrases": f"values of several words read whole ({full['split/phrases#']})",
        "split/orders": f"exact orders with price and quantity ({full['split/orders#']})",
    }
    rows = {name.removesuffix(", in its pair"): r for name, r in small.items() if "split/tags" in r}
    return table("random split", rows | {"`seq2seq-mtl`, full size": full}, columns)


def augmentation() -> Table:
    base = SMALL["`seq2seq-mtl`"]
    runs = {title: base._replace(variant=name) for title, name in AUGMENTATIONS.items()}
    columns: dict[str, str] = {}
    for split, title in {"split": "split", "dev": "`dev.jsonl`"}.items():
        columns |= {f"{split}/intent": f"{title}: intent", f"{split}/tags": "tags"}
        columns[f"{split}/exact"] = "exact"
    return table("augmentation", results(runs), columns)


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
    commit()
    torch.set_num_threads(1)
    default = default_scored()
    as_parsed = {f"{split}/intent": default[f"{split}/parsed intent"] for split in ("split", "dev")}
    exact = {key: default[key] for key in ("split/exact", "dev/exact")}
    full, small = results(FULL) | {DEFAULT: as_parsed | exact}, results(SMALL | WIDE)
    tables = {
        "full-split": full_split(full),
        "full-dev": table("`dev.jsonl`", full, table_1("dev")),
        "parts": parts(full),
        "small-split": small_split(small),
        "small-dev": table("`dev.jsonl`", small, table_1("dev")),
        "boundaries": boundaries(small, full["`seq2seq-mtl`"]),
        "augmentation": augmentation(),
    }
    for name, rows in tables.items():
        record_table(f"command-interpreter/{name}", [0], rows)
    print("Read the paper's order:", *(name for name in small if small[name]["reads order"]))
    draw(small)


if __name__ == "__main__":
    main()
