"""An evaluation as one HTML page that needs no script and no network."""

from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from typing import Any, NamedTuple

from jinja2 import Environment, FunctionLoader, StrictUndefined

from sayso.errors import printable
from sayso.evaluation.figures import confusion_matrix, reliability, trade_off
from sayso.evaluation.intervals import percent
from sayso.evaluation.metrics import (
    OUT_OF_SCOPE,
    SCORE_LABELS,
    Evaluation,
    LabelScores,
    thresholds_in_force,
)
from sayso.evaluation.outcomes import Outcome
from sayso.files import FilePath, replacing
from sayso.runtime.parse import Parse, Slot
from sayso.text.exact_json import as_text
from sayso.text.examples import Example

_ERROR_GROUPS = ("Wrong risky acts", "Other wrong acts", "Wrong, but asked first", "Rejected")
_AXIS_TOPS = (0.02, 0.05, 0.1, 0.2, 0.5, 1.0)


class _Stretch(NamedTuple):
    """A part of a line: plain text, or a slot."""

    text: str
    slot: str | None = None
    value: str | None = None  # where it is more than the text
    differs: bool = False


def write_report(
    path: FilePath, title: str, evaluation: Evaluation, outcomes: Sequence[Outcome]
) -> None:
    trades = {
        "ordinary": trade_off([each for each in outcomes if not each.risky]),
        "risky": trade_off([each for each in outcomes if each.risky]),
    }
    trades = {name: own for name, own in trades.items() if own.as_set.commands}
    worst = max((acts.wrong_share for own in trades.values() for acts in own.curve), default=0)
    template = _environment().get_template("report.html.jinja")
    page = template.render(
        title=title,
        evaluation=evaluation,
        score_labels=SCORE_LABELS,
        out_of_scope=OUT_OF_SCOPE,
        thresholds=thresholds_in_force(evaluation),
        intents=_weakest_first(evaluation.by_intent, "exact_match", "f1"),
        slots=_weakest_first(evaluation.by_slot, "f1"),
        matrix=confusion_matrix(outcomes),
        bins=reliability(outcomes),
        trades=trades,
        trade_top=next(top for top in _AXIS_TOPS if top >= worst),
        errors=_errors(outcomes),
        stretches=_stretches,
    )
    with replacing(path) as file:
        file.write(page.encode(errors="backslashreplace"))  # a file's name may not be Unicode


def _environment() -> Environment:
    environment = Environment(
        loader=FunctionLoader(lambda name: (files(__package__) / name).read_text("utf-8")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["percent"] = percent
    return environment


def _weakest_first(
    scores: Mapping[str, LabelScores], *fields: str
) -> list[tuple[str, LabelScores]]:
    """By each field in turn. One on which no line bears counts as flawless."""

    def strength(name: str) -> list[float]:
        return [own.value if (own := getattr(scores[name], field)) else 1 for field in fields]

    return [(name, scores[name]) for name in sorted(scores, key=strength)]


def _errors(outcomes: Sequence[Outcome]) -> dict[str, list[Outcome]]:
    """The wrong lines, the most harmful and most confident first."""
    groups: list[list[Outcome]] = [[] for _ in _ERROR_GROUPS]
    for each in sorted(outcomes, key=lambda each: -each.parse.confidence):
        if not each.is_exact:
            harm = {"act": 0 if each.risky else 1, "confirm": 2, "reject": 3}
            groups[harm[each.parse.decision]].append(each)
    return {name: own for name, own in zip(_ERROR_GROUPS, groups, strict=True) if own}


def _stretches(outcome: Outcome, side: Example | Parse) -> Iterator[_Stretch]:
    text, unmatched, position = outcome.example.text, outcome.unmatched_slots(), 0
    for slot in side.slots:
        typed = text[slot.start : slot.end]
        value = "?" if isinstance(slot, Slot) and slot.value is None else _written(slot.value)
        yield _Stretch(printable(text[position : slot.start]))
        yield _Stretch(
            printable(typed), slot.name, None if value == typed else value, slot in unmatched
        )
        position = slot.end
    yield _Stretch(printable(text[position:]))
    for label in side.unplaced if isinstance(side, Example) else ():
        yield _Stretch(" ")
        yield _Stretch("", label.name, _written(label.value), label in unmatched)


def _written(value: Any) -> str | None:
    return None if value is None else as_text(value)
