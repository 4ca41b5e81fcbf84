"""TREC's question files: `HUM:ind Who wrote it ?`, one a line."""

import re
from pathlib import Path

from sayso.errors import SourceError
from sayso.sources.material import Material, labelled
from sayso.sources.reading import numbered_lines, read_bytes

LINE = re.compile(r"(\w+:\w+)\s+(\S.*)")


def read_trec(path: Path) -> Material:
    data = read_bytes(path)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("latin-1")  # as the published training file is
    material = Material()
    for line, origin in numbered_lines(text, path):
        if match := LINE.fullmatch(line.strip()):
            material.examples.append(labelled(match[2], match[1], (), origin))
        elif line.strip():
            raise SourceError(
                "a line of a .label file is a class, a space and the question, as in "
                "'HUM:ind Who wrote it ?', in UTF-8 or Latin-1.",
                origin,
            )
    return material
