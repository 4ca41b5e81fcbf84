"""Finished work, kept on disk under a digest of the code that did it, so that none goes stale."""

import fcntl
import hashlib
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import sayso
from sayso.files import replacing

CACHE = Path(__file__).parent / ".cache"
_NOT_TRAINING = {"cli", "desk", "evaluation", "interpreter", "server"}


def digest(*sources: Path | bytes) -> str:
    """Of bytes, files and folders. A name counts within its folder only."""
    hashed = hashlib.sha256()
    for source in sources:
        if isinstance(source, bytes):
            hashed.update(source)
            continue
        for path in sorted([source, *source.rglob("*")]):
            if path.is_file() and "__pycache__" not in path.parts:
                hashed.update(bytes(path.relative_to(source)) + path.read_bytes())
    return hashed.hexdigest()[:12]


@cache
def engine() -> bytes:
    """The digest of all of Sayso's source that training can reach."""
    parts = sorted(Path(sayso.__file__).parent.iterdir())
    return digest(*(part for part in parts if part.name not in _NOT_TRAINING)).encode()


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait for any other process that holds the lock at `path`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


class Cache:
    """The folder for the work of one version of `sources`."""

    def __init__(self, name: str, *sources: Path | bytes) -> None:
        self.folder = CACHE / f"{name}-{digest(*sources)}"

    def path(self, name: str) -> Path:
        self.folder.mkdir(parents=True, exist_ok=True)
        return self.folder / name

    def get(self, name: str, measure: Callable[[], Any]) -> Any:
        """The stored result called `name`, measured first if there is none."""
        path = self.path(f"{name}.json")
        with locked(self.path(f"{name}.lock")):
            if not path.exists():
                result = measure()
                with replacing(path) as file:
                    file.write(json.dumps(result).encode())
        return json.loads(path.read_bytes())


SCRATCH = Cache("scratch")  # for files that every run writes anew
