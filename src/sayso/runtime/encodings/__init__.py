"""How a document becomes a network's inputs, and its outputs become scores."""

from collections.abc import Mapping
from importlib import import_module

from sayso.domain.schema import Schema
from sayso.runtime.archive import NewerFileError
from sayso.runtime.encodings.base import Encoding

_CLASSES = {
    "subwords": "SubwordEncoding",
    "cased": "CasedEncoding",
    "words": "WordEncoding",
    "letters": "LetterEncoding",
}


def load_encoding(name: str, schema: Schema, parts: Mapping[str, bytes]) -> Encoding:
    if name not in _CLASSES:
        raise NewerFileError(f"the encoding '{name}'")
    class_name = _CLASSES[name]
    encoding: Encoding = getattr(import_module(f"{__name__}.{name}"), class_name)(schema, parts)
    return encoding
