"""The accuracy table: Sayso's exported models with default settings, beside the peers.

python -m benchmarks.accuracy [SET ...]
"""

import sys
from collections.abc import Iterator, Sequence
from statistics import mean
from typing import Any

from benchmarks.models import scores
from benchmarks.peers import peer_figures
from benchmarks.tables import print_table

_FIELDS = {  # a figure's name -> Sayso's field, the peers' field
    "intent": ("intent_accuracy", "intent_acc"),
    "parent": ("parent_accuracy", ""),
    "slot F1": ("slot_f1", "slot_f1"),
    "exact": ("exact_match", "exact"),
    "in-scope": ("in_scope_accuracy", "in_scope_acc"),
    "out-of-scope recall": ("out_of_scope_recall", "oos_recall"),
}
_JOINT = ("intent", "slot F1", "exact")
_ALL_PEERS = ("classic", "snips", "rasa")
_SETS: dict[str, tuple[Sequence[str], int, Sequence[str]]] = {  # figures, seeds, peers
    "trading-minimal": (["exact"], 3, _ALL_PEERS),
    "trading": (["exact"], 3, []),
    "snips-70": (["slot F1", "exact"], 3, _ALL_PEERS),
    "snips": (_JOINT, 1, ["classic"]),
    "atis": (_JOINT, 1, ["classic"]),
    "trec": (["parent", "intent"], 1, ["classic"]),
    "clinc150": (["in-scope", "out-of-scope recall"], 1, ["classic"]),
    "banking77-10": (["intent"], 3, ["classic"]),
    **{f"xsid-{code}": (["exact"], 3, ["classic"]) for code in ("de", "it", "tr", "zh")},
}
_DISTILLED = ("trading", "snips", "trec")


def _percent(runs: Sequence[dict[str, Any]], field: str) -> str:
    return f"{100 * mean(run[field]['value'] for run in runs):.1f}"


def _ours(runs: Sequence[dict[str, Any]], figures: Sequence[str]) -> str:
    return " / ".join(_percent(runs, _FIELDS[figure][0]) for figure in figures)


def _theirs(peer: str, name: str, figures: Sequence[str]) -> str:
    found = peer_figures(peer, name.removesuffix("-minimal"))
    values = [found.get(_FIELDS[figure][1]) for figure in figures]
    return " / ".join("-" if value is None else f"{value:.1f}" for value in values)


def _row(name: str) -> list[str]:
    figures, seeds, peers = _SETS[name]
    compact = _ours([scores(name, "compact")], figures) if name in _DISTILLED else ""
    ours = _ours([scores(name, seed=seed) for seed in range(seeds)], figures)
    theirs = [_theirs(peer, name, figures) if peer in peers else "" for peer in _ALL_PEERS]
    return [f"{name}: {' / '.join(figures)}", ours, compact, *theirs]


def _trading_rows(names: Sequence[str]) -> Iterator[list[str]]:
    sets = [[scores(name, seed=seed) for seed in range(3)] for name in names]
    for kind in sorted(sets[0][0]["by_kind"]):
        own = ([run["by_kind"][kind] for run in runs] for runs in sets)
        yield [f"exact, {kind}", *(_percent(runs, "exact_match") for runs in own)]
    yield [
        "wrong risky parses that get `act`, each seed",
        *(", ".join(str(run["risky_wrongly_acted"]) for run in runs) for runs in sets),
    ]
    yield [
        "right, complete risky commands that get `act`",
        *(_percent(r, "risky_acted") for r in sets),
    ]
    errors = (mean(run["calibration_error"] for run in runs) for runs in sets)
    yield ["expected calibration error", *(f"{error:.3f}" for error in errors)]


def main(names: Sequence[str]) -> None:
    if unknown := set(names) - _SETS.keys():
        sys.exit(f"No set is called {unknown.pop()}. Choose from: {', '.join(_SETS)}.")
    print_table(["set", "Sayso", "compact", "classic", "Snips NLU", "Rasa"], map(_row, names))
    if trading := [name for name in names if name.startswith("trading")]:
        print_table(["", *trading], _trading_rows(trading))


if __name__ == "__main__":
    main(sys.argv[1:] or list(_SETS))
