"""The accuracy table: Sayso's exported models with default settings, beside the peers.

python -m benchmarks.accuracy [SET ...] [--seeds N]
"""

import argparse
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
_SETS: dict[str, tuple[Sequence[str], Sequence[str]]] = {  # figures, peers
    "trading-minimal": (["exact"], _ALL_PEERS),
    "trading": (["exact"], []),
    "snips-70": (["slot F1", "exact"], _ALL_PEERS),
    "snips": (_JOINT, ["classic"]),
    "atis": (_JOINT, ["classic"]),
    "trec": (["parent", "intent"], ["classic"]),
    "clinc150": (["in-scope", "out-of-scope recall"], ["classic"]),
    "banking77-10": (["intent"], ["classic"]),
    **{f"xsid-{code}": (["exact"], ["classic"]) for code in ("de", "it", "tr", "zh")},
}
_FEW_SHOT, _FEW_SHOT_SEEDS = ("trading", "snips-70", "banking77-10", "xsid"), 3
_DISTILLED = ("trading", "snips-70", "snips", "trec")


def _percent(runs: Sequence[dict[str, Any]], field: str) -> str:
    return f"{100 * mean(run[field]['value'] for run in runs):.1f}"


def _ours(runs: Sequence[dict[str, Any]], figures: Sequence[str]) -> str:
    return " / ".join(_percent(runs, _FIELDS[figure][0]) for figure in figures)


def _theirs(peer: str, name: str, figures: Sequence[str]) -> str:
    found = peer_figures(peer, name.removesuffix("-minimal"))
    values = [found.get(_FIELDS[figure][1]) for figure in figures]
    return " / ".join("-" if value is None else f"{value:.1f}" for value in values)


def _row(name: str, seeds: int) -> list[str]:
    figures, peers = _SETS[name]
    seeds = _FEW_SHOT_SEEDS if name.startswith(_FEW_SHOT) else seeds
    compact = _ours([scores(name, "compact")], figures) if name in _DISTILLED else ""
    ours = _ours([scores(name, seed=seed) for seed in range(seeds)], figures)
    theirs = [_theirs(peer, name, figures) if peer in peers else "" for peer in _ALL_PEERS]
    return [f"{name}: {' / '.join(figures)}", ours, compact, *theirs]


def _trading_rows(names: Sequence[str]) -> Iterator[list[str]]:
    sets = [[scores(name, seed=seed) for seed in range(_FEW_SHOT_SEEDS)] for name in names]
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", help=f"default: all of {', '.join(_SETS)}")
    parser.add_argument(
        "--seeds", type=int, default=1, help="for the sets with full training files"
    )
    arguments = parser.parse_args()
    names = arguments.sets or list(_SETS)
    if unknown := set(names) - _SETS.keys():
        parser.error(f"no set is called {unknown.pop()}")
    rows = (_row(name, arguments.seeds) for name in names)
    print_table(["set", "Sayso", "compact", "classic", "Snips NLU", "Rasa"], rows)
    if trading := [name for name in names if name.startswith("trading")]:
        print_table(["", *trading], _trading_rows(trading))


if __name__ == "__main__":
    main()
