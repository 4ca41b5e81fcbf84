"""Tokens with BIO tags: in columns, or in the parallel files seq.in, seq.out and label."""

import re
from collections.abc import Iterator
from itertools import groupby, islice
from pathlib import Path

from msgspec.structs import replace

from sayso.errors import Location, SourceError
from sayso.sources.material import Material, labelled
from sayso.sources.reading import numbered_lines, read_text
from sayso.text.examples import Example, Span

PARALLEL_FILES = ("seq.in", "seq.out", "label")
ONLY_INTENT = "default"  # of a file that tags slots and names no intents

_TAG = re.compile(r"O|[BIESLU]-.+")
_COMMENT = re.compile(r"#\s*(?P<key>[\w-]+)\s*[=:]\s*(?P<value>.*)|#$|-DOCSTART-.*")

_Line = tuple[str, Location]


def looks_like_columns(text: str) -> bool:
    """Whether most of the first lines are a token and its tag."""
    lines = [line.split() for line in text[:10_000].splitlines() if not line.startswith("#")]
    rows = list(islice((fields for fields in lines if len(fields) > 1), 20))
    return 2 * sum(bool(_TAG.fullmatch(fields[-1])) for fields in rows) > len(rows)


def read_columns(path: Path) -> Material:
    lines = ((line.strip(), origin) for line, origin in numbered_lines(read_text(path), path))
    blocks = (list(block) for filled, block in groupby(lines, lambda x: bool(x[0])) if filled)
    sentences = [sentence for block in blocks if (sentence := _sentence(block))]
    unnamed = [example for example, named in sentences if not named]
    if 0 < len(unnamed) < len(sentences):
        raise SourceError(
            "this sentence has no intent, though others do. Add '# intent = NAME' above it.",
            unnamed[0].origin,
        )
    notes = [f"{path}: no intents are named, so all are '{ONLY_INTENT}'."] if unnamed else []
    return Material([example for example, _ in sentences], notes=notes)


def read_parallel_files(folder: Path) -> Material:
    files = [
        list(numbered_lines(read_text(folder / name).rstrip(), folder / name))
        for name in PARALLEL_FILES
    ]
    if len({len(lines) for lines in files}) > 1:
        counts = ", ".join(f"{n} has {len(f)}" for n, f in zip(PARALLEL_FILES, files, strict=True))
        raise SourceError(f"the files need as many lines each, but {counts}.", Location(folder))
    material = Material()
    for (words, origin), (tag_line, where), (intent, place) in zip(*files, strict=True):
        tokens, tags = words.split(), [(tag, where) for tag in tag_line.split()]
        if len(tokens) != len(tags):
            raise SourceError(
                f"there are {len(tags)} tags for {len(tokens)} tokens. Give each one tag.", where
            )
        if tokens and not intent.strip():
            raise SourceError("this line has no intent. Add it.", place)
        if tokens:
            material.examples.append(_example(tokens, tags, intent, None, origin))
    return material


def _sentence(block: list[_Line]) -> tuple[Example, bool] | None:
    """A block's example, and whether it names its intent."""
    comments: dict[str, str] = {}
    rows: list[tuple[list[str], Location]] = []
    for line, origin in block:
        fields = [field.strip() for field in line.split("\t" if "\t" in line else None)]
        if not rows and (comment := _COMMENT.fullmatch(line)):
            comments[(comment["key"] or "").lower()] = comment["value"]
        elif rows or not line.startswith("#") or _TAG.fullmatch(fields[-1]):
            rows.append((fields, origin))
    intent = comments.get("intent") or comments.get("label")
    if len(rows) > 1 and len(rows[-1][0]) == 1:  # the intent on a line of its own
        intent = rows.pop()[0][0]
    if not rows:
        return None
    for fields, origin in rows:
        if len(fields) < 2:
            raise SourceError("a line needs a token and its tag, such as 'Oslo B-city'.", origin)
    first = rows[0][0][0]
    numbered = first in ("0", "1") and all(
        len(fields) > 2 and fields[0] == str(number)
        for number, (fields, _) in enumerate(rows, int(first))
    )
    tokens = [fields[1 if numbered else 0] for fields, _ in rows]
    tags = [(fields[-1], origin) for fields, origin in rows]
    example = _example(tokens, tags, intent or ONLY_INTENT, comments.get("text"), block[0][1])
    return example, bool(intent)


def _example(
    tokens: list[str], tags: list[_Line], intent: str, text: str | None, origin: Location
) -> Example:
    """`text` is the sentence as it was written, and is used if the tokens spell it."""
    if text is None or "".join(text.split()) != "".join("".join(tokens).split()):
        text = " ".join(tokens)
    spans: list[Span] = []
    open_slot = None
    for (start, end), (tag, where) in zip(_places(tokens, text), tags, strict=True):
        if not _TAG.fullmatch(tag):
            raise SourceError(f"'{tag}' is not a tag. Write O, B-slot or I-slot.", where)
        if tag[0] in "IEL" and tag[2:] == open_slot:
            spans[-1] = replace(spans[-1], end=end)
        elif tag != "O":
            spans.append(Span(tag[2:], start, end))
        open_slot = tag[2:] if tag[0] in "BI" else None
    return labelled(text, intent, spans, origin)


def _places(tokens: list[str], text: str) -> Iterator[tuple[int, int]]:
    """Where each token stands in a text that differs from them only in its spacing."""
    ends = [0, *(index + 1 for index, character in enumerate(text) if not character.isspace())]
    count = 0
    for token in tokens:
        before, count = count, count + len("".join(token.split()))
        yield ends[before], ends[count]
