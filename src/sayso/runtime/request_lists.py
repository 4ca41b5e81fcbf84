"""Lists that hold for one request alone, such as one customer's payees."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import msgspec
from msgspec import Struct

from sayso.errors import SaysoError, suggest
from sayso.runtime.parser import Parser
from sayso.values.specs import ListSpec

MAX_NAMES, MAX_BYTES = 5_000, 200_000  # in one request
_REMEMBERED = 256  # sets of lists, so that a returning customer's are not indexed again

Lists = Mapping[str, Mapping[str, Sequence[str] | Mapping[str, object]] | Sequence[str]]


class Labelled(Struct, forbid_unknown_fields=True):
    label: str
    names: tuple[str, ...] = ()


_DECODER = msgspec.json.Decoder(dict[str, dict[str, tuple[str, ...] | Labelled] | list[str]])


class RequestLists:
    """Each is found again by its whole content, so no request can get another's."""

    def __init__(self, parser: Parser) -> None:
        self._parser = parser
        self._remembered = lru_cache(_REMEMBERED)(self._with)

    def parser_for(self, values: Lists) -> Parser:
        try:
            return self._remembered(msgspec.json.encode(values, enc_hook=_plain))
        except TypeError, UnicodeError, msgspec.ValidationError:
            raise SaysoError("values must look like {'type': {'VALUE': ['its name']}}.") from None

    def _with(self, encoded: bytes) -> Parser:
        if len(encoded) > MAX_BYTES:
            raise _too_large()
        types, lists, count = self._parser.manifest.schema.types, {}, 0
        for name, given in _DECODER.decode(encoded).items():
            if not isinstance(spec := types.get(name), ListSpec):
                known = [key for key, spec in types.items() if isinstance(spec, ListSpec)]
                raise SaysoError(f"the model has no list '{name}'. {suggest(name, known)}")
            entries = dict.fromkeys(given, ()) if isinstance(given, list) else given
            labels = {key: own.label for key, own in entries.items() if isinstance(own, Labelled)}
            names = {
                key: own.names if isinstance(own, Labelled) else own for key, own in entries.items()
            }
            lists[name] = ListSpec(names, spec.open, labels)
            count += len(names) + sum(map(len, names.values()))
        if count > MAX_NAMES:
            raise _too_large()
        return self._parser.changed(lists, self._parser.manifest.thresholds)


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError


def _too_large() -> SaysoError:
    return SaysoError(
        f"values may hold {MAX_NAMES:,} names, in {MAX_BYTES:,} bytes of JSON. "
        "For a longer list, make a model with with_values."
    )
