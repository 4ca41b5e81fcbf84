"""Rasa's way of marking slots in a sentence: `buy [5](quantity) [tesla](instrument:TSLA)`."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

import msgspec

from sayso.errors import Location, SourceError
from sayso.sources.json_values import encode_json, exact
from sayso.text.examples import Example, Span, split_segments

_MARKED = re.compile(
    r"""\[(?P<text>[^][]+)\]
    (?: \((?P<entity>[^:()\[]+)(?::(?!//)(?P<value>[^)\[]+))?\)  # but no [link](https://...)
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
        spans.append(Span(labels[0].slot, start, length, exact(labels[0].value)))
        all_labels.append(labels)
    return Marked("".join(parts) + line[position:], spans, all_labels)


def write_markup(example: Example, entities: Mapping[str, str] | None = None) -> str | None:
    """The example in markup, or None if that would not read back the same.

    `entities` gives the entity of each slot that is named `entity.role`.
    """
    line = ""
    for segment in split_segments(example):
        if segment.slot is None:
            line += segment.text
            continue
        entity = (entities or {}).get(segment.slot, segment.slot)
        label = {
            "entity": entity,
            "role": segment.slot[len(entity) + 1 :] or None,
            "value": segment.value,
        }
        label = {key: part for key, part in label.items() if part is not None}
        plain = len(label) == 1 and not re.search(r"[:()]", entity)
        line += f"[{segment.text}]({entity})" if plain else f"[{segment.text}]{encode_json(label)}"
    try:
        text, spans, _ = parse_markup(line, Location(""))
    except SourceError:
        return None
    same = (text, tuple(spans)) == (example.text, example.slots)
    ambiguous = has_broken_markup(text) or ("[" in text and spans)
    return line if same and not ambiguous else None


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
