"""Whether names added by `with_values` work as well as trained ones, on the S&P 500.

python -m benchmarks.new_names
"""

import csv
from collections.abc import Sequence
from itertools import cycle

import sayso
from benchmarks.datasets import public
from benchmarks.models import model_path
from benchmarks.results import record_table
from sayso.values.specs import ListSpec

_COMMANDS = {
    "buy 25 {}": "buy",
    "sell 10 shares of {} at 48.5": "sell",
    "what is {} trading at": "get_quote",
    "put a 20 day ema on {}": "add_indicator",
}
_NO_NAME = [
    "show all my orders now please",
    "are there any positions on the books",
    "ok so add rsi for me as well",
    "switch to a 5 minute chart real fast",
]


def _row(label: str, model: sayso.Model, names: Sequence[tuple[str, str]]) -> list[str]:
    """`names` holds each name as typed, with its value."""
    right = acts = wrong_acts = 0
    for (name, value), (command, intent) in zip(names, cycle(_COMMANDS.items())):
        parse = model.parse(command.format(name))
        found = [slot.value for slot in parse.slots if slot.name == "instrument"]
        is_right, is_act = (parse.intent, found) == (intent, [value]), parse.decision == "act"
        right, acts = right + is_right, acts + (is_right and is_act)
        wrong_acts += is_act and not is_right
    shares = (f"{100 * count / len(names):.1f}" for count in (right, acts))
    return [label, str(len(names)), *shares, str(wrong_acts)]


def main() -> None:
    model = sayso.load(model_path("trading"))
    trained = model.schema.types["instrument"]
    assert isinstance(trained, ListSpec)
    with public("finance/sp500.csv").open(encoding="utf-8") as file:
        companies = {row["ticker"]: row["name"] for row in csv.DictReader(file)}
    model = model.with_values("instrument", {key: [name] for key, name in companies.items()})
    new = {key: name for key, name in companies.items() if key not in trained.values}
    groups = {
        "trained names": [(name, key) for key, own in trained.values.items() for name in own],
        "new company names": [(name, key) for key, name in new.items()],
        "new tickers": [(key, key) for key in new],
        "new tickers, lower case": [(key.lower(), key) for key in new],
    }
    header = ["", "commands", "right, %", "right and `act`, %", "wrong and `act`"]
    rows = [_row(label, model, names) for label, names in groups.items()]
    parses = model.parse_batch(_NO_NAME)
    named = [parse for parse in parses if "instrument" in parse]
    right = f"{100 * (1 - len(named) / len(parses)):.1f}"
    acts = sum(parse.decision == "act" for parse in named)
    rows.append(["no name, but words that are now tickers", str(len(parses)), right, "", str(acts)])
    record_table("new-names", [0], [header, *rows])


if __name__ == "__main__":
    main()
