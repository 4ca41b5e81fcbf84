"""Rasa 2 and 3 NLU data in YAML."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from sayso.errors import Location
from sayso.sources.markup import has_broken_markup, parse_markup
from sayso.sources.material import Material, Name, labelled
from sayso.sources.yaml_nodes import Node
from sayso.values.pattern import PatternType
from sayso.values.specs import BUILT_IN, PatternSpec

# Duckling's dimensions and spaCy's labels, in lower case.
_BUILT_IN_NAMES = {
    **{"number": "number", "cardinal": "number", "duration": "duration", "percent": "percent"},
    **{"amount-of-money": "money", "amount_of_money": "money", "money": "money"},
    **{"time": "datetime", "date": "datetime", "datetime": "datetime", "ordinal": "ordinal"},
}
_ITEM_KINDS = ("intent", "synonym", "lookup", "regex")
_ORDINARY_TEXTS = ("the", "please", "Hello", "something", "do it now")

_Line = tuple[str, Location]


def read_rasa(documents: Iterable[Node]) -> Material:
    """All of a project's documents together, since its synonyms and lookups are global."""
    project = _Project()
    for document in documents:
        for key, node in document.mapping("a Rasa file").items():
            if key == "nlu":
                for item in node.items("'nlu'"):
                    project.read_item(item)
            elif key != "version":
                project.note(node.key_where, f"'{key}' is not NLU data, and was left out.")
    return project.finish()


class _Project:
    def __init__(self) -> None:
        self._material = Material()
        self._texts: dict[str, set[str]] = defaultdict(set)  # each entity's texts and values
        self._tables: dict[str, dict[str, list[_Line]]] = defaultdict(dict)  # by kind and name
        self._noted: set[str] = set()

    def note(self, where: Location, message: str, once: bool = False) -> None:
        if not (once and message in self._noted):
            self._noted.add(message)
            self._material.notes.append(f"{where}: {message}")

    def read_item(self, item: Node) -> None:
        kind = next((key for key in item.mapping("an item of 'nlu'") if key in _ITEM_KINDS), None)
        if kind is None:
            raise item.error(f"an item of 'nlu' needs one of: {', '.join(_ITEM_KINDS)}.")
        name = item.get(kind).text(f"the {kind}'s name")
        lines = list(self._lines(item.get("examples")))
        for key in item.mapping("an item").keys() - {kind, "examples"}:
            self.note(item.get(key).key_where, f"'{key}' was left out, here and below.", once=True)
        if not lines:
            self.note(item.where, f"the {kind} '{name}' has no examples, and was left out.")
        elif kind != "intent":
            self._tables[kind].setdefault(name, []).extend(lines)
        else:
            if "+" in name:
                self.note(item.where, f"'{name}' is one intent, and is not split at the '+'.")
            for line, origin in lines:
                self._read_example(line, name, origin)

    def finish(self) -> Material:
        for entity in self._texts:
            if built_in := _BUILT_IN_NAMES.get(entity.lower()):
                self._material.proposals[entity] = BUILT_IN[built_in]
        for name, lines in self._tables["lookup"].items():
            self._add_lookup(name, lines)
        for value, lines in self._tables["synonym"].items():
            self._add_synonyms(value, lines)
        for name, lines in self._tables["regex"].items():
            if reason := self._propose_pattern(name, [text for text, _ in lines]):
                self.note(lines[0][1], f"the regex '{name}' was left out: {reason}.")
        return self._material

    def _lines(self, examples: Node) -> Iterator[_Line]:
        if isinstance(examples.value, str):
            for offset, line in enumerate(examples.value.split("\n")):
                origin = Location(examples.where.path, (examples.where.line or 1) + offset)
                if line.lstrip().startswith("-"):
                    if text := line.strip()[1:].strip():
                        yield text, origin
                elif line.strip() and not examples.is_blank and not line.lstrip().startswith("#"):
                    self.note(origin, "this line does not start with '-', and was left out.")
            return
        for item in examples.items("'examples'"):
            if isinstance(item.value, dict):
                if "metadata" in item.value:
                    self.note(item.where, "'metadata' was left out, here and below.", once=True)
                item = item.get("text")
            yield item.text("an example"), item.where

    def _read_example(self, line: str, intent: str, origin: Location) -> None:
        text, spans, labels = parse_markup(line, origin)
        example = labelled(text, intent, spans, origin)
        self._material.examples.append(example)
        if has_broken_markup(text):
            self.note(origin, "part of this looks like an entity's markup, but is read as text.")
        if example.intent is None:
            return
        for span, (label, *others) in zip(example.slots, labels, strict=True):
            entity = label.entity.strip()
            self._material.slot_types[example.intent, span.name] = entity
            self._texts[entity].add(text[span.start : span.end].lower())
            if isinstance(span.value, str):
                self._texts[entity].add(span.value.lower())
            if others:
                self.note(origin, f"a span has several labels; only '{span.name}' was kept.")
            if label.group is not None:
                message = "groups were left out, here and below: slots come in the order typed."
                self.note(origin, message, once=True)

    def _add_lookup(self, name: str, lines: list[_Line]) -> None:
        """A lookup belongs to the entity of its name, or else to the only one that it overlaps."""
        texts = {text.lower() for text, _ in lines}
        entities = [name] if name in self._texts else self._entities_with(texts)
        if len(entities) != 1:
            self.note(lines[0][1], f"the lookup '{name}' is not one entity's, and was left out.")
            return
        self._texts[entities[0]] |= texts
        names = self._material.names.setdefault(entities[0], [])
        names += [Name(None, text, origin) for text, origin in lines]

    def _add_synonyms(self, value: str, lines: list[_Line]) -> None:
        entities = self._entities_with({value.lower(), *(text.lower() for text, _ in lines)})
        if not entities:
            self.note(lines[0][1], f"the synonym '{value}' fits no entity, and was left out.")
        for entity in entities:
            names = self._material.names.setdefault(entity, [])
            names += [Name(value, text, origin) for text, origin in lines]

    def _entities_with(self, texts: set[str]) -> list[str]:
        return [entity for entity, known in self._texts.items() if not known.isdisjoint(texts)]

    def _propose_pattern(self, name: str, patterns: list[str]) -> str | None:
        """Offer a regex as its entity's type, or say why it is only a feature."""
        if name not in self._texts:
            return "no entity has its name"
        spec = PatternSpec(patterns[0] if len(patterns) == 1 else f"(?:{')|(?:'.join(patterns)})")
        try:
            pattern = PatternType(spec)
        except ValueError as error:
            return str(error)
        if any(pattern.resolve(text).value is not None for text in _ORDINARY_TEXTS):
            return "it matches ordinary words"
        self._material.proposals[name] = spec
        return None
