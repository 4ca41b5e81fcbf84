"""Writing a domain out as a domain file, with its long lists and data beside it."""

import csv
import io
import re
from decimal import Decimal
from pathlib import Path
from typing import Any

from sayso.domain.domain import Domain
from sayso.domain.schema import Intent, SlotSpec
from sayso.files import FilePath, write_new_files
from sayso.sources.described import written_schema, written_templates
from sayso.sources.formats import DOMAIN_FILE_NAME
from sayso.sources.formats.json_lines import json_line
from sayso.sources.formats.value_lists import OTHER_SEPARATOR
from sayso.sources.markup import write_markup
from sayso.sources.yaml_output import Inline, dump_yaml
from sayso.text.examples import Example
from sayso.values.specs import (
    BUILT_IN,
    DateTimeSpec,
    DurationSpec,
    ListSpec,
    MoneySpec,
    NumberSpec,
    PatternSpec,
    TypeSpec,
)

_MAX_INLINE_VALUES = 50
_MAX_INLINE_EXAMPLES = 5_000
_DATA_FILE = "examples.jsonl"
# A spreadsheet would run it as a formula, or it would not be read back the same.
_UNFIT_FOR_CSV = re.compile(r"^[=+@-]|[|\x00-\x1f\xa0]")


def write_domain(domain: Domain, folder: FilePath) -> list[Path]:
    """Write all of the files or none, and never over one that exists."""
    contents = {name: text.encode() for name, text in _render(domain).items()}
    return write_new_files(folder, contents)


def _render(domain: Domain) -> dict[str, str]:
    files: dict[str, str] = {}
    schema = written_schema(domain.schema)
    types = {
        name: _type(name, spec, files)
        for name, spec in schema.types.items()
        if name not in BUILT_IN or name in domain.type_origins
    }
    intents = {name: _intent(intent) for name, intent in schema.intents.items()}
    for template in written_templates(domain):
        intents[template.intent].setdefault("templates", []).append(" ".join(template.text.split()))
    out_of_scope, data = [], []
    for example in domain.examples:
        line = _inline(example) if len(domain.examples) <= _MAX_INLINE_EXAMPLES else None
        if line is None:
            data.append(json_line(example) + "\n")
        elif example.intent is None:
            out_of_scope.append(line)
        else:
            intents[example.intent].setdefault("examples", []).append(line)
    if data:
        files[_DATA_FILE] = "".join(data)
    document = _filled(
        language=domain.schema.language,
        data=Inline([_DATA_FILE] if data else []),
        types=types,
        rules={rule.name: rule.text for rule in domain.rules},
        intents=intents,
        out_of_scope=out_of_scope,
    )
    return files | {DOMAIN_FILE_NAME: dump_yaml(document)}


def _inline(example: Example) -> str | None:
    """The example as a line of the domain file, if that says all of it."""
    line = example.text if example.intent is None else write_markup(example)
    return line if line and line == line.strip() and "\n" not in line and not example.kind else None


def _intent(intent: Intent) -> dict[str, Any]:
    return _filled(
        description=intent.description,
        slots={name: _slot(slot) for name, slot in intent.slots.items()},
        required=Inline(intent.required),
        risky=intent.risky,
        always_confirm=intent.always_confirm,
        confirm_above=intent.confirm_above,
        ask=intent.ask,
        confirm=intent.confirm,
    )


def _slot(slot: SlotSpec) -> Any:
    kind = Inline([slot.type]) if slot.repeats else slot.type
    about = slot.description
    return {"type": kind, "description": about} if about else kind


def _type(name: str, spec: TypeSpec, files: dict[str, str]) -> dict[str, Any]:
    match spec:
        case ListSpec():
            is_open = spec.open or not spec.values
            return {"values": _values(name, spec, files), **_filled(open=is_open)}
        case NumberSpec():
            return {"number": _filled(min=spec.min, max=spec.max, integer=spec.integer)}
        case MoneySpec() | DurationSpec():
            return {spec.name: _filled(min=spec.min, max=spec.max)}
        case DateTimeSpec():
            shapes = () if spec.shapes == DateTimeSpec().shapes else spec.shapes
            return {"datetime": _filled(prefer=spec.prefer, shapes=Inline(shapes))}
        case PatternSpec():
            return {"pattern": spec.pattern}
    return {"custom": True}


def _values(type_name: str, spec: ListSpec, files: dict[str, str]) -> Any:
    labels = spec.labels
    values = {v: [n for n in names if n != labels.get(v)] for v, names in spec.values.items()}
    texts = (text for v, names in values.items() for text in (v, labels.get(v, ""), *names))
    if len(values) <= _MAX_INLINE_VALUES or any(map(_UNFIT_FOR_CSV.search, texts)):
        if not labels and not any(values.values()):
            return list(values)
        return {
            v: _filled(label=labels[v], names=Inline(names)) if v in labels else Inline(names)
            for v, names in values.items()
        }
    stem = re.sub(r"\W+", "_", type_name.lower())[:50]
    file_name = f"{stem}.csv" if f"{stem}.csv" not in files else f"{stem}-{len(files)}.csv"
    rows = [("value", "names", "label")]
    for value, names in values.items():
        looks_like_several = len(names) == 1 and OTHER_SEPARATOR.search(names[0])
        cell = "|".join([*names, ""] if looks_like_several else names)
        rows.append((value, cell, labels.get(value, "")))
    table = io.StringIO()
    csv.writer(table, lineterminator="\n").writerows(row if labels else row[:2] for row in rows)
    files[file_name] = table.getvalue()
    return file_name


def _filled(**entries: Any) -> dict[str, Any]:
    return {key: value for key, value in entries.items() if value or isinstance(value, Decimal)}
