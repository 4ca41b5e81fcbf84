"""Rasa's way of marking slots in a sentence: `buy [5](quantity) [tesla](instrument:TSLA)`."""

import re
from decimal import Decimal
from typing import NamedTuple

import msgspec

from sayso.errors import Location, SourceError
from sayso.text.examples import Span

_MARKED = re.compile(
    r"""\[(?P<text>[^][]+)\]
    (?: \((?P<entity>[^:()\[]+)(?::(?P<value>[^)\[]+))?\)
      | (?P<json>\{[^{}]+\}|\[\s*\{[^][]+\])
    )""",
    re.VERBOSE,
)
_LEFT_OPEN = re.compile(r"\][({]")


class Label(msgspec.Struct):
    entity: str
    role: str | None = None
    group: str | int | None = None
    value: object = None

    @property
    def slot(self) -> str:
        """Each role of an entity is a slot of its own, named as Rasa's reports name it."""
        return f"{self.entity.strip()}.{self.role}" if self.role else self.entity.strip()


class Marked(NamedTuple):
    text: str
    spans: list[Span]
    labels: list[list[Label]]  # for each span; its first label names it


_DECODER = msgspec.json.Decoder(Label | list[Label], float_hook=Decimal)


def parse_markup(line: str, origin: Location) -> Marked:
    parts, spans, all_labels = [], [], []
    position = length = 0
    for match in _MARKED.finditer(line):
        labels = _labels(match, origin)
        start = length + match.start() - position
        parts += [line[position : match.start()], match["text"]]
        position, length = match.end(), start + len(match["text"])
        value = labels[0].value
        spans.append(
            Span(labels[0].slot, start, length, Decimal(value) if type(value) is int else value)
        )
        all_labels.append(labels)
    return Marked("".join(parts) + line[position:], spans, all_labels)


def has_broken_markup(text: str) -> bool:
    """Whether text from which the markup was taken still holds the remains of some."""
    return bool(_LEFT_OPEN.search(text))


def _labels(match: re.Match[str], origin: Location) -> list[Label]:
    if match["entity"]:
        return [Label(match["entity"], value=match["value"] and match["value"].strip())]
    try:
        labels: Label | list[Label] = _DECODER.decode(match["json"])
    except (msgspec.DecodeError, RecursionError, ArithmeticError) as error:
        raise SourceError(
            f"the label of [{match['text']}] cannot be read ({error}). "
            'Write it as {"entity": "name", "value": "..."}, with double quotes.',
            origin,
        ) from error
    return labels if isinstance(labels, list) else [labels]
