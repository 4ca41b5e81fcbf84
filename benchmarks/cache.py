"""Finished measurements, kept on disk so that a benchmark resumes where it stopped."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sayso.files import replacing

CACHE = Path(__file__).parent / ".cache"


def cache_path(name: str) -> Path:
    path = CACHE / name
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def cached(name: str, measure: Callable[[], Any]) -> Any:
    """The stored result called `name`, measured first if there is none."""
    path = cache_path(f"{name}.json")
    if not path.exists():
        result = measure()
        with replacing(path) as file:
            file.write(json.dumps(result).encode())
    return json.loads(path.read_bytes())
