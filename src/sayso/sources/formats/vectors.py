"""Word vectors in GloVe's text format, and the makers' own, fetched once."""

import bz2
import gzip
import lzma
import sys
import urllib.request
import zipfile
import zlib
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from functools import partial
from http.client import HTTPException
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from sayso.errors import Location, SaysoError, SourceError
from sayso.files import replacing
from sayso.text.words import fold

GLOVE_URL = "https://downloads.cs.stanford.edu/nlp/data/glove.6B.zip"
MAX_LINE_BYTES = 100_000
_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_FORMAT = "Each line is a word and its numbers, parted by spaces: 'the 0.418 0.249 -0.412'."

Vectors = dict[str, NDArray[np.float32]]


def read_vectors(path: Path, wanted: Container[str], commonest: int) -> Vectors:
    """The file's first `commonest` words and the `wanted` ones, folded. The first spelling wins."""
    vectors: Vectors = {}
    width = 0
    for number, line in enumerate(_lines(path), 1):
        word, *rest = line.split(maxsplit=1) or [b""]
        if not word or (number == 1 and line.replace(b" ", b"").strip().isdigit()):
            continue  # an empty line, or the counts that word2vec and fastText put first
        name = fold(word.decode("utf-8-sig", errors="replace"))
        if name not in vectors and (len(vectors) < commonest or name in wanted):
            vectors[name] = _vector(b"".join(rest), width, Location(path, number))
            width = len(vectors[name])
    if not vectors:
        raise SourceError(f"the file holds no vectors. {_FORMAT}", Location(path))
    return vectors


def _vector(numbers: bytes, width: int, where: Location) -> NDArray[np.float32]:
    try:
        vector = np.array(numbers.split(), np.float32)
    except ValueError as error:
        raise SourceError(f"this is not a word vector. {_FORMAT}", where) from error
    if not vector.size or not np.isfinite(vector).all():
        raise SourceError(f"this is not a word vector. {_FORMAT}", where)
    if width not in (0, vector.size):
        raise SourceError(
            f"this vector has {vector.size} numbers, and those above have {width}. "
            "Mend the line, or copy the file again.",
            where,
        )
    return vector


def _lines(path: Path) -> Iterator[bytes]:
    try:
        with _opened(path) as file:
            for line in iter(partial(file.readline, MAX_LINE_BYTES + 1), b""):
                if len(line) > MAX_LINE_BYTES:
                    raise SourceError(
                        f"a line is over the limit of {MAX_LINE_BYTES:,} bytes. {_FORMAT}",
                        Location(path),
                    )
                yield line
    except (
        OSError,
        EOFError,
        RuntimeError,
        lzma.LZMAError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise SourceError(
            f"cannot read the vectors ({getattr(error, 'strerror', None) or error}). "
            "Check the path, or remove the file and get it again.",
            Location(path),
        ) from error


@contextmanager
def _opened(path: Path) -> Iterator[IO[bytes]]:
    """Of a zip archive, its largest file: in GloVe's, the one with the most dimensions."""
    suffix = path.suffix.lower()
    if suffix != ".zip":
        with _OPENERS.get(suffix, open)(path, "rb") as file:
            yield file
        return
    with zipfile.ZipFile(path) as archive:
        if not archive.infolist():
            raise zipfile.BadZipFile("the archive is empty")
        with archive.open(max(archive.infolist(), key=lambda entry: entry.file_size)) as file:
            yield file


def fetch_glove() -> Path:
    """The makers' 6B archive in the user's cache, downloaded first if it is not there."""
    path = user_cache_path("sayso") / "glove.6B.zip"
    if path.is_file():
        return path
    print(f"Fetching GloVe (about 860 MB) to {path}. This happens once.", file=sys.stderr)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _not_fetched(error) from error
    with replacing(path) as draft:
        draft.writelines(_download())
        draft.flush()
        if not zipfile.is_zipfile(draft.name):  # an archive's index comes last
            raise _not_fetched("what came is not a whole zip archive")
    return path


def _download() -> Iterator[bytes]:
    try:
        with urllib.request.urlopen(GLOVE_URL, timeout=30) as response:
            yield from iter(partial(response.read, 2**20), b"")
    except (OSError, HTTPException) as error:
        raise _not_fetched(error) from error


def _not_fetched(cause: object) -> SaysoError:
    return SaysoError(
        f"cannot fetch GloVe from {GLOVE_URL}: {cause}. "
        "Try again, or pass --vectors with a file of word vectors."
    )
