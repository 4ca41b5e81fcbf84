"""What the scores do not say: labels that no model could match, and dates that prove little."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from sayso.evaluation.labels import read_time
from sayso.evaluation.outcomes import Outcome
from sayso.text.exact_json import to_json

_MOST_NAMED = 10


def notes_on(outcomes: Sequence[Outcome]) -> list[str]:
    notes = []
    for find, one, many in _KINDS:
        lines = [names for outcome in outcomes if (names := list(find(outcome)))]
        names = [name for name, _ in Counter(n for own in lines for n in own).most_common()]
        shown = ", ".join(names[:_MOST_NAMED]) + (", ..." if len(names) > _MOST_NAMED else "")
        if lines:
            note = f"1 line {one}" if len(lines) == 1 else f"{len(lines):,} lines {many}"
            notes.append(note.format(shown))
    return notes


def _unknown_intent(outcome: Outcome) -> Iterator[str]:
    if not outcome.intent_is_known:
        yield str(outcome.example.intent)


def _unknown_slots(outcome: Outcome) -> Iterator[str]:
    return (f"{slot} of {outcome.example.intent}" for slot in outcome.unknown_slots)


def _malformed_dates(outcome: Outcome) -> Iterator[str]:
    values = (label.value for label in outcome.dates if label.value is not None)
    return (to_json(value) for value in values if read_time(value) is None)


def _unvalued_dates(outcome: Outcome) -> Iterator[str]:
    return (label.name for label in outcome.dates if label.value is None)


def _dates_from_the_present(outcome: Outcome) -> Iterator[str]:
    missed = () if outcome.example.now else outcome.unmatched_slots()
    return (label.name for label in outcome.dates if label in missed and read_time(label.value))


def _wrong(reason: str) -> tuple[str, str]:
    return f"counts as wrong, as it has {reason}", f"count as wrong, as they have {reason}"


def _has(what: str) -> tuple[str, str]:
    return f"has {what}", f"have {what}"


# How to find the names to show, then the note for one line and for several.
_KINDS: list[tuple[Callable[[Outcome], Iterator[str]], str, str]] = [
    (_unknown_intent, *_wrong("an intent that the model lacks: {}.")),
    (_unknown_slots, *_wrong("a slot that the model lacks: {}.")),
    (_malformed_dates, *_wrong("a date that is not ISO 8601, such as 2026-03-31: {}.")),
    (_unvalued_dates, *_has("a date with no value ({}), so a wrong date can pass. Add values.")),
    (_dates_from_the_present, *_has("a wrong date ({}), read as of today. Give `now` or --now.")),
]
