"""Parses as a person reads them in a terminal."""

from collections.abc import Iterable

import click

from sayso.errors import printable
from sayso.runtime.parse import Parse, Slot
from sayso.text.exact_json import as_text
from sayso.text.examples import Span

_DECISION_COLOURS = {"act": "green", "confirm": "yellow", "reject": "red"}
SLOT_COLOURS = ("cyan", "magenta", "blue", "green", "yellow")


def call_of(parse: Parse) -> str:
    """`buy(quantity=5, instrument=TSLA)`"""
    if parse.intent is None:
        return "no command"
    arguments = ", ".join(f"{slot.name}={_shown(slot.value)}" for slot in parse.slots)
    return printable(f"{parse.intent}({arguments})")


def _shown(value: object) -> str:
    return "?" if value is None else as_text(value)


def annotated(text: str, spans: Iterable[Span | Slot]) -> str:
    """The text as a domain file would label it: `buy [5](quantity)`."""
    shown, position = "", 0
    for span in spans:
        shown += f"{text[position : span.start]}[{text[span.start : span.end]}]({span.name})"
        position = span.end
    return printable(shown + text[position:])


def described(parse: Parse) -> str:
    """The text with its slots coloured, the decision, the command and each reason."""
    text, position = "", 0
    for index, slot in enumerate(parse.slots):
        colour = SLOT_COLOURS[index % len(SLOT_COLOURS)]
        text += printable(parse.text[position : slot.start])
        text += click.style(printable(slot.text), fg=colour, underline=True)
        position = slot.end
    decision = click.style(f"{parse.decision:<7}", fg=_DECISION_COLOURS[parse.decision], bold=True)
    notes = [*parse.reasons]
    for slot in parse.slots:
        if slot.alternatives:
            notes.append(f"'{slot.text}' could be {' or '.join(map(_shown, slot.alternatives))}")
    return "\n".join(
        [
            text + printable(parse.text[position:]),
            f"  {decision} {call_of(parse)}  {click.style(f'{parse.confidence:.0%}', dim=True)}",
            *(f"          - {printable(note)}" for note in notes),
        ]
    )
