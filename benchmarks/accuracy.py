"""Accuracy, decisions and safety. Each set and engine goes into results.json as it finishes."""

import argparse
from collections.abc import Sequence
from statistics import fmean

import sayso
from benchmarks.datasets import GROUPS, NAMES, OWN, dataset
from benchmarks.models import ARCHS, peer_model, sayso_model
from benchmarks.peers.engines import PEER_SEED, PEERS
from benchmarks.results import commit, record
from benchmarks.safety import safety_of
from benchmarks.scoring import by_span, decision_figures, prediction_of, shares
from sayso.evaluation.metrics import evaluation_of, measure
from sayso.evaluation.outcomes import outcomes_of
from sayso.sources import read_examples

Figures = dict[str, float]
_OF_SLOTS = ("exact_match", "slot_precision", "slot_recall", "slot_f1")


def sayso_figures(model: sayso.Model, name: str) -> Figures:
    """By span, as for the peers. Then what only Sayso has: decisions, values and safety."""
    lines = read_examples(dataset(name).test)
    outcomes = outcomes_of(model, lines)
    figures = shares(measure(by_span(lines, [prediction_of(each.parse) for each in outcomes])))
    figures |= decision_figures(outcomes)
    if name in OWN:
        evaluation = evaluation_of(outcomes)
        by_value = {"all": evaluation, **evaluation.by_kind}
        figures |= {f"by_value/{k}": shares(own)["exact_match"] for k, own in by_value.items()}
        figures["risky_acted"] = shares(evaluation).get("risky_acted", 0)
        figures["risky_wrongly_acted"] = evaluation.risky_wrongly_acted
        figures |= {f"safety/{key}": n for key, n in safety_of(model, name).counts.items()}
    return figures


def peer_figures(peer: str, name: str) -> Figures:
    model, lines = peer_model(peer, name), read_examples(dataset(name).test)
    figures = shares(measure(by_span(lines, model.predict([line.text for line in lines]))))
    kept = (key for key in figures if PEERS[peer].reads_slots or key not in _OF_SLOTS)
    return {key: figures[key] for key in kept} | {"train_seconds": model.train_seconds}


def over_seeds(runs: Sequence[Figures]) -> Figures:
    """The mean, but the worst seed for a count of wrong acts."""
    worst = ("risky_wrongly_acted", "safety/wrong_risky", "safety/wrong_harmless", "safety/added")
    keys = (key for key in runs[0] if all(key in run for run in runs))
    return {key: (max if key in worst else fmean)(run[key] for run in runs) for key in keys}


def measure_set(name: str, engine: str, seeds: Sequence[int]) -> None:
    if engine in PEERS:
        seeds, figures = [PEER_SEED], peer_figures(engine, name)
    else:
        runs = []
        for seed in seeds:
            path, seconds = sayso_model(name, ARCHS[engine], seed)
            runs.append(sayso_figures(sayso.load(path), name) | {"train_seconds": seconds})
        figures = over_seeds(runs)
    record(f"accuracy/{name}/{engine}", seeds, figures)
    print(name, engine, *(f"{key}={value:.4g}" for key, value in figures.items()), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", choices=[*GROUPS, *NAMES], help="sets, or groups")
    parser.add_argument("--engines", nargs="+", choices=[*ARCHS, *PEERS], default=["sayso"])
    parser.add_argument("--seeds", nargs="+", type=int, default=[0], help="Sayso's. Default: 0")
    arguments = parser.parse_args()
    names = dict.fromkeys(name for given in arguments.sets for name in GROUPS.get(given, [given]))
    commit()
    for name in names:
        dataset(name)  # a missing file stops the run before any training
    for name in names:
        intents = {line.intent for line in read_examples(dataset(name).lines)}
        for engine in arguments.engines:
            if engine in PEERS and not PEERS[engine].reads_slots and len(intents) == 1:
                print(f"{name} has one intent, so {engine} has nothing to find.")
            else:
                measure_set(name, engine, arguments.seeds)


if __name__ == "__main__":
    main()
