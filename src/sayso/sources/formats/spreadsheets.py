"""Labelled text in a table: one column of texts, one of intents."""

from pathlib import Path

from sayso.errors import SourceError
from sayso.sources.formats.json_lines import example_from_record
from sayso.sources.json_values import decode_json
from sayso.sources.markup import parse_markup
from sayso.sources.material import Material, labelled
from sayso.sources.tables import read_table

# Each in order of preference.
_TEXT = (
    *("text", "utterance", "sentence", "query", "question", "example", "phrase", "command"),
    *("message", "input", "request", "instruction", "training phrase", "texte", "texto", "satz"),
)
_INTENT = (
    *("intent", "intent name", "label text", "label name", "label", "category", "class"),
    *("intention", "catégorie", "étiquette", "tag", "target"),
)
_SLOTS = ("slots", "entities")
_KIND = ("kind",)


def read_spreadsheet(path: Path) -> Material | None:
    """None if the file has no such header."""
    table = read_table(path, lambda h: None not in (_column(h, _TEXT), _column(h, _INTENT)))
    if table is None:
        return None
    columns = [_column(table.headings, names) for names in (_TEXT, _INTENT, _SLOTS, _KIND)]
    material = Material()
    for row in table.rows:
        text, intent, slots, kind = ("" if c is None else row.cell(c) for c in columns)
        if not intent:
            raise SourceError(
                "this row has no label. Give it an intent, or 'out_of_scope' if nothing may be "
                "done, or remove it.",
                row.origin,
            )
        if slots:
            record = {"text": text, "intent": intent, "kind": kind or None}
            record["slots"] = decode_json(slots, row.origin)
            material.examples.append(example_from_record(record, row.origin))
        else:
            text, spans, _ = parse_markup(text, row.origin)
            material.examples.append(labelled(text, intent, spans, row.origin, kind or None))
    material.notes += [
        f"{path}: the column '{heading}' was not used."
        for index, heading in enumerate(table.headings)
        if heading and index not in columns
    ]
    return material


def _column(headings: list[str], names: tuple[str, ...]) -> int | None:
    plain = [heading.removeprefix("user ").removesuffix("s") for heading in headings]
    return next((plain.index(n) for name in names if (n := name.removesuffix("s")) in plain), None)
