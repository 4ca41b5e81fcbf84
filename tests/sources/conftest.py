from textwrap import dedent

import pytest

from sayso.errors import SourceError
from sayso.sources import read_domain


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
        return path

    return write


@pytest.fixture
def refusal():
    """The message with which a source is refused."""

    def refusal(path):
        with pytest.raises(SourceError) as caught:
            read_domain(path)
        return str(caught.value)

    return refusal


@pytest.fixture
def labels():
    """Examples as (text, intent, [(slot, its text)])."""
    return lambda examples: [
        (e.text, e.intent, [(s.name, e.text[s.start : s.end]) for s in e.slots]) for e in examples
    ]
