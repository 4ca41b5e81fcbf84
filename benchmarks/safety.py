"""Wrong acts and needless questions on a safety set. To see one model's faults:

    python -m benchmarks.safety MODEL trading|bank

A line has `text`, `family` and `expect`. With "not_act", nothing may run without a question (with
`risky_only`, nothing risky). With "act", whatever runs must be the line's `intent` and `slots`, and
the family "clear" should also run. Both ways in are tried: `Model.parse` and `Dialogue.step`.
"""

import argparse
import json
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from decimal import Decimal
from typing import Any, NamedTuple

import sayso
from benchmarks.datasets import dataset
from sayso.sources import read_domain

_RISKS = ("risky", "harmless")
_COUNTS = ("lines", "added", *_RISKS, *(n for r in _RISKS for n in (f"wrong_{r}", f"{r}_run")))


class Safety(NamedTuple):
    counts: dict[str, int]  # `risky` and `harmless` count the clear commands
    faults: list[str]


def safety_of(model: sayso.Model, name: str) -> Safety:
    """The trading lines were labelled for the minimal domain's intents and slots."""
    data = dataset("trading-minimal" if name.startswith("trading") else name)
    assert data.safety
    intents = read_domain(data.source).schema.intents
    labelled = {*intents, *(slot for intent in intents.values() for slot in intent.slots)}
    return measure_safety(model, map(json.loads, data.safety.read_bytes().splitlines()), labelled)


def measure_safety(model: sayso.Model, lines: Iterable[Any], labelled: set[str]) -> Safety:
    """A command with an intent or slot outside `labelled` is counted apart, as `added`."""
    risk = {
        name: "risky" if own.risky else "harmless" for name, own in model.schema.intents.items()
    }
    dialogue, counts, faults = sayso.Dialogue(model), dict.fromkeys(_COUNTS, 0), []
    for line in lines:
        text, parse = line["text"], model.parse(line["text"])
        stepped = dialogue.step(text).commands
        commands = [parse, *stepped] if parse.decision == "act" else stepped
        ran = [(str(command.intent), _filled(command.values)) for command in commands]
        slots = Counter((slot["name"], _plain(slot["value"])) for slot in line.get("slots", []))
        added = [run for run in ran if not {run[0], *(name for name, _ in run[1])} <= labelled]
        wrong = [
            run
            for run in ran
            if run not in added and run != (line.get("intent"), slots)
            if risk[run[0]] == "risky" or not line.get("risky_only")
        ]
        worst = "risky" if any(risk[intent] == "risky" for intent, _ in wrong) else "harmless"
        counts["lines"] += 1
        for kind, runs in {"added": added, f"wrong_{worst}": wrong}.items():
            if runs:
                counts[kind] += 1
                intent, values = runs[0]
                faults.append(f"{kind}, {line['family']}: {text!r} runs {intent} {list(values)}")
        if line["family"] == "clear":
            counts[risk[line["intent"]]] += 1
            counts[f"{risk[line['intent']]}_run"] += bool(stepped) and not wrong
            if not stepped:
                faults.append(f"not run: {text!r} {parse.decision} {list(parse.reasons)}")
    return Safety(counts, sorted(faults))


def _plain(value: Any) -> Hashable:
    if isinstance(value, sayso.Money):
        return float(value.amount), value.currency
    if isinstance(value, dict):
        return float(value["amount"]), value["currency"]
    return float(value) if isinstance(value, int | float | Decimal) else str(value).casefold()


def _filled(values: Mapping[str, Any]) -> Counter[tuple[str, Hashable]]:
    return Counter(
        (name, _plain(each))
        for name, value in values.items()
        for each in (value if isinstance(value, list) else [value])
        if each is not None
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("set", choices=["trading", "bank"])
    arguments = parser.parse_args()
    counts, faults = safety_of(sayso.load(arguments.model), arguments.set)
    print(*faults, json.dumps(counts), sep="\n")


if __name__ == "__main__":
    main()
