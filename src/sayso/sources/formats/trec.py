"""TREC's question files: `HUM:ind Who wrote it ?`, one a line."""

import re
from pathlib import Path

from charset_normalizer import from_bytes

from sayso.errors import SourceError
from sayso.sources.material import Material, labelled
from sayso.sources.reading import numbered_lines, read_bytes

LINE = re.compile(r"(\w+:\w+)\s+(\S.*)")


def read_trec(path: Path) -> Material:
    # The published training file is Latin-1.
    text = from_bytes(read_bytes(path), cp_isolation=["utf_8", "latin_1"], threshold=100).best()
    material = Material()
    for line, origin in numbered_lines(str(text), path):
        if match := LINE.fullmatch(line.strip()):
            material.examples.append(labelled(match[2], match[1], (), origin))
        elif line.strip():
            raise SourceError(
                "a line of a .label file is a class, a space and the question, as in "
                "'HUM:ind Who wrote it ?', in UTF-8 or Latin-1.",
                origin,
            )
    return material
