"""Writing a domain out as a domain file, with its long lists and data beside it."""

import csv
import io
import os
import re
from decimal import Decimal
from pathlib import Path
from typing import Any

from sayso.domain.domain import Domain
from sayso.domain.schema import Intent
from sayso.errors import Location, SaysoError
from sayso.files import FilePath, replacing
from sayso.sources.formats import DOMAIN_FILE_NAME
from sayso.sources.formats.json_lines import json_line
from sayso.sources.markup import write_markup
from sayso.sources.yaml_output import Inline, dump_yaml
from sayso.text.examples import Example
from sayso.values.specs import BUILT_IN, ListSpec, NumberSpec, PatternSpec, TypeSpec

_MAX_INLINE_VALUES = 50
_MAX_INLINE_EXAMPLES = 5_000
_DATA_FILE = "examples.jsonl"
_UNFIT_FOR_CSV = re.compile(r"^[=+@-]|[|\x00-\x1f]")  # a spreadsheet would run it as a formula


def write_domain(domain: Domain, folder: FilePath) -> list[Path]:
    """Write all of the files or none, and never over one that exists."""
    files = {Path(folder, name): text for name, text in _render(domain).items()}
    for path in files:
        if os.path.lexists(path):
            raise SaysoError("this file exists. Choose another folder, or move it.", Location(path))
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SaysoError(f"cannot make the folder ({error.strerror}).", Location(folder)) from error
    written = []
    try:
        for path, text in files.items():
            with replacing(path) as file:
                file.write(text.encode())
            written.append(path)
    except BaseException:
        for path in written:
            path.unlink()
        raise
    return written


def _render(domain: Domain) -> dict[str, str]:
    files: dict[str, str] = {}
    types = {
        name: _type(name, spec, files)
        for name, spec in domain.schema.types.items()
        if name not in BUILT_IN
    }
    intents = {name: _intent(intent) for name, intent in domain.schema.intents.items()}
    for template in domain.templates:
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
        slots={n: Inline([s.type]) if s.repeats else s.type for n, s in intent.slots.items()},
        required=Inline(intent.required),
        risky=intent.risky,
        ask=intent.ask,
        confirm=intent.confirm,
    )


def _type(name: str, spec: TypeSpec, files: dict[str, str]) -> dict[str, Any]:
    match spec:
        case ListSpec():
            is_open = spec.open or not spec.values
            return {"values": _values(name, spec.values, files), **_filled(open=is_open)}
        case NumberSpec():
            return {"number": _filled(min=spec.min, max=spec.max, integer=spec.integer)}
        case PatternSpec():
            return {"pattern": spec.pattern}
    return {"custom": True}


def _values(type_name: str, values: dict[str, tuple[str, ...]], files: dict[str, str]) -> Any:
    texts = (text for value, names in values.items() for text in (value, *names))
    if len(values) <= _MAX_INLINE_VALUES or any(map(_UNFIT_FOR_CSV.search, texts)):
        if any(values.values()):
            return {value: Inline(names) for value, names in values.items()}
        return list(values)
    stem = re.sub(r"\W+", "_", type_name.lower())[:50]
    file_name = f"{stem}.csv" if f"{stem}.csv" not in files else f"{stem}-{len(files)}.csv"
    table = io.StringIO()
    rows = [("value", "names"), *((value, "|".join(names)) for value, names in values.items())]
    csv.writer(table, lineterminator="\n").writerows(rows)
    files[file_name] = table.getvalue()
    return file_name


def _filled(**entries: Any) -> dict[str, Any]:
    return {key: value for key, value in entries.items() if value or isinstance(value, Decimal)}
