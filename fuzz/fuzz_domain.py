"""Fuzz the YAML loaders: any file gives a domain or a SaysoError, never another exception.

python fuzz/fuzz_domain.py -max_total_time=60
"""

import sys
import tempfile
from pathlib import Path
from random import Random

import atheris

with atheris.instrument_imports(include=["sayso", "hassil"]):
    from sayso.errors import SaysoError
    from sayso.sources import read_domain
    from sayso.sources.checks import check_domain
    from sayso.sources.yaml_nodes import Node

SEEDS = [
    r"""language: en
types:
  a: {values: {x: [y, z]}, open: true}
  b: {number: {min: 1, max: 9, integer: true}}
  c: {pattern: '[A-Z]\d{2}'}
  d: {values: {p1: {label: P One, names: [p]}, p2: [p]}}
  e: {money: {min: 1, max: 9}}
  f: {duration: {min: 5 minutes, max: PT2H}}
  g: {datetime: {prefer: past, shapes: [day, open]}}
rules: {r: "[please|do]"}
intents:
  go: &go
    slots: {a: [a], b: b}
    required: [a]
    description: Go
    always_confirm: true
    confirm_above: {b: 5}
    confirm: "Go {a}"
    templates: ['<r> (go;now) {a} [at {b}] \>']
    examples: ['[y](a:x) [2]{"entity": "b", "value": 2}']
  run: {<<: *go, ask: {a: What}}
out_of_scope: [hi]
""",
    r"""nlu:
- intent: a/b
  examples: |
    - [x](e:y) [1][{"entity": "number", "role": "r", "group": 1}] [A1](p)
- {synonym: y, examples: [z]}
- {lookup: e, examples: [{text: w}]}
- {regex: p, examples: '- A\d'}
""",
    """type: intent
name: go
slots: [{name: s, entity: e}]
utterances: ['to [s](x) [n:snips/number](2)', 'to [s]']
---
{type: entity, name: e, values: [x, [y, z]], use_synonyms: no}
""",
]


def refuse_path(node):
    """Random input must not name the machine's own files."""
    raise node.error("no other file is read while fuzzing.")


def load(path: Path, data: bytes) -> None:
    path.write_bytes(data)
    try:
        domain = read_domain(path)
    except SaysoError:
        return
    check_domain(domain)
    for template in domain.templates:
        assert any(segment.slot or segment.text for segment in template.sample(Random(0)))
    for example in domain.examples:
        assert all(example.text[span.start : span.end].strip() for span in example.slots)


def main() -> None:
    Node.path = refuse_path
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "corpus")
        corpus.mkdir()
        for number, seed in enumerate(SEEDS):
            (corpus / str(number)).write_text(seed)
        path = Path(folder, "domain.yaml")
        atheris.Setup([*sys.argv, str(corpus)], lambda data: load(path, data))
        atheris.Fuzz()


if __name__ == "__main__":
    main()
