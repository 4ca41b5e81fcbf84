"""Writing a file so that it is either whole or untouched."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from sayso.errors import Location, SaysoError

FilePath = str | os.PathLike[str]


@contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """Open a draft beside `path` that takes its place only once it is complete."""
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.part")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise SaysoError(
            f"cannot write the file ({error.strerror}). Check its folder and the free space.",
            Location(path),
        ) from error
    finally:
        draft.unlink(missing_ok=True)


def check_writable(path: FilePath, *inputs: FilePath) -> None:
    """Refuse, before any long work, an output that cannot be written or that is an input."""
    target = Path(path).resolve()
    if any(target == Path(each).resolve() for each in inputs):
        raise SaysoError(
            "this file is also an input. Give the output another name.", Location(path)
        )
    if target.is_dir() or not os.access(target.parent, os.W_OK):
        raise SaysoError(
            "cannot write a file here. Name one in a folder that exists.", Location(path)
        )
