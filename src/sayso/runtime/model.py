"""A trained model: what users load, call and ship."""

from __future__ import annotations  # so that inspect.signature needs no late import

from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from itertools import batched
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec.structs import replace

from sayso.decision.judge import Thresholds
from sayso.domain.schema import Schema
from sayso.domain.tools import Format, Json, call_for, tool_for
from sayso.errors import SaysoError, suggest
from sayso.files import FilePath
from sayso.runtime.archive import open_archive, write_archive
from sayso.runtime.compound import parse_commands
from sayso.runtime.encodings import load_encoding
from sayso.runtime.manifest import Manifest
from sayso.runtime.parse import Parse
from sayso.runtime.parser import Parser
from sayso.runtime.request_lists import Lists, RequestLists
from sayso.runtime.session import open_session
from sayso.values.base import Resolution, ValueType
from sayso.values.specs import ListSpec

if TYPE_CHECKING:
    from sayso.interpreter.reply import Command

MANIFEST, NETWORK = "manifest.json", "network.onnx"
_CHUNK = 128


class Model:
    """Immutable, thread-safe, and picklable for worker processes."""

    def __init__(
        self, parts: Mapping[str, bytes], types: Mapping[str, ValueType] | None = None
    ) -> None:
        """Use `sayso.train` or `sayso.load`. `parts` are the files of the model's archive."""
        files = dict(parts)
        manifest = msgspec.json.decode(files.pop(MANIFEST), type=Manifest)
        self._graph = files.pop(NETWORK)
        self._types = types
        self._encoding = load_encoding(manifest.encoding, manifest.schema, files)
        self.parser = Parser(manifest, self._encoding, open_session(self._graph), types)
        self.parser.check_network()
        self._request_lists = RequestLists(self.parser)

    def __reduce__(self) -> tuple[Any, ...]:
        return Model, (self.parts(), self._types)

    def __repr__(self) -> str:
        return f"<sayso.Model {self.arch}, {len(self.schema.intents)} intents>"

    @property
    def arch(self) -> str:
        return self.parser.manifest.arch

    @property
    def schema(self) -> Schema:
        return self.parser.manifest.schema

    @property
    def thresholds(self) -> Thresholds:
        return self.parser.manifest.thresholds

    def parts(self) -> dict[str, bytes]:
        return pack(self.parser.manifest, self._graph, self._encoding.parts)

    def save(self, path: FilePath) -> None:
        """Write the model file. A file already there stays whole until the new one is."""
        write_archive(path, "model", self.parts())

    def parse(
        self,
        text: str,
        intents: Collection[str] | None = None,
        now: datetime | None = None,
        values: Lists | None = None,
    ) -> Parse:
        """Read one command. `intents` limits the candidates; dates are relative to `now`.

        `values` replaces lists for this call alone: `{type: {value: [names]}}`.
        """
        return self.parser_for(values).parse(text, intents, now)

    def parse_batch(
        self,
        texts: Iterable[str],
        intents: Collection[str] | None = None,
        now: datetime | None = None,
        values: Lists | None = None,
    ) -> list[Parse]:
        """Read many commands. Each result is the same as from `parse`."""
        if isinstance(texts, str):
            raise SaysoError("parse_batch takes a list of texts. For one text, call parse.")
        parser, parses = self.parser_for(values), list[Parse]()
        for chunk in batched(texts, _CHUNK, strict=False):
            parses += parser.parse_many(chunk, intents, now)
        return parses

    def parse_all(
        self,
        text: str,
        intents: Collection[str] | None = None,
        now: datetime | None = None,
        values: Lists | None = None,
    ) -> list[Parse]:
        """Read each command in `text`, in order. Each parse's `text` is its own part."""
        return parse_commands(self.parser_for(values), text, intents, now)

    def parser_for(self, values: Lists | None) -> Parser:
        return self._request_lists.parser_for(values) if values else self.parser

    def resolve(self, intent: str, slot: str, text: str, now: datetime | None = None) -> Resolution:
        """Read `text`, such as the answer to a question, as the value of one slot."""
        self._check_intent(intent)
        slots = self.schema.intents[intent].slots
        if slot not in slots:
            raise SaysoError(f"'{intent}' has no slot '{slot}'. {suggest(slot, slots)}")
        return self.parser.preprocessor.resolve_alone(slots[slot].type, text, now)

    def examples(self, intent: str) -> tuple[str, ...]:
        """A few of the intent's commands, for help. A file of format 1 has none."""
        self._check_intent(intent)
        return self.parser.manifest.wording.intents[intent].shown

    def tools(self, format: Format = "openai", values: Lists | None = None) -> list[Json]:
        """Each intent as a language model's tool. `values` replaces lists, as in `parse`."""
        schema = self.parser_for(values).manifest.schema
        return [tool_for(schema, name, format) for name in schema.intents]

    def tool_call(self, command: Command, format: Format = "openai") -> Json:
        """A command as a call of one of `tools`."""
        return call_for(self.schema, command.intent, command.values, command.id, format)

    def _check_intent(self, intent: str) -> None:
        if intent not in (intents := self.schema.intents):
            raise SaysoError(f"the model has no intent '{intent}'. {suggest(intent, intents)}")

    def with_values(
        self, name: str, values: Mapping[str, Iterable[str] | None] | Iterable[str]
    ) -> Model:
        """A model whose list `name` has these values and names too. None removes a value."""
        lists = {key: spec for key, spec in self.schema.types.items() if isinstance(spec, ListSpec)}
        if name not in lists:
            raise SaysoError(f"the model has no list '{name}'. {suggest(name, lists)}")
        if not isinstance(values, Mapping):  # values that have no other names
            values = dict.fromkeys([values] if isinstance(values, str) else values, ())
        merged = dict(lists[name].values)
        for value, names in values.items():
            if names is not None:
                added = list(names) if isinstance(names, Iterable) else [names]
                added = [names] if isinstance(names, str) else added
                if not all(isinstance(each, str) for each in [value, *added]):
                    raise SaysoError(f"'{name}' takes texts, as in {{'VALUE': ['its name']}}.")
                merged[value] = tuple(dict.fromkeys([*merged.get(value, ()), *added]))
            elif merged.pop(value, None) is None:
                raise SaysoError(f"'{name}' has no value '{value}'. {suggest(value, merged)}")
        return self._changed({name: replace(lists[name], values=merged)}, self.thresholds)

    def with_thresholds(
        self, act: float | None = None, risky: float | None = None, reject: float | None = None
    ) -> Model:
        """A model that decides by these thresholds in place of the ones set in training."""
        given = {"act": act, "risky": risky, "reject": reject}
        changes = {name: value for name, value in given.items() if value is not None}
        for name, value in changes.items():
            if not 0 <= value <= 1:
                raise SaysoError(f"the {name} threshold is {value}. Give one from 0 to 1.")
        thresholds = replace(self.thresholds, **changes)
        if risky is None:  # a risky intent is never the easier one to act on by accident
            thresholds = replace(thresholds, risky=max(thresholds.risky, thresholds.act))
        return self._changed({}, thresholds)

    def _changed(self, lists: Mapping[str, ListSpec], thresholds: Thresholds) -> Model:
        model = object.__new__(Model)
        model.__dict__ = self.__dict__.copy()
        model.parser = self.parser.changed(lists, thresholds)
        model._request_lists = RequestLists(model.parser)
        return model


def pack(manifest: Manifest, graph: bytes, encoding_parts: Mapping[str, bytes]) -> dict[str, bytes]:
    """The files of a model's archive."""
    fields = msgspec.to_builtins(manifest)
    # Sets have no order of their own, and the same seed must give the same bytes.
    for name in ("wording", "phrasebook"):
        fields[name] = msgspec.to_builtins(getattr(manifest, name), order="deterministic")
    return {MANIFEST: msgspec.json.encode(fields), NETWORK: graph, **encoding_parts}


def load(path: FilePath, types: Mapping[str, ValueType] | None = None) -> Model:
    """Open a model file. `types` supplies the custom types that its domain declares."""
    with open_archive(path, "model") as parts:
        return Model(parts, types)
