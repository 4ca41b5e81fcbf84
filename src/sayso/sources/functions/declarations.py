"""Turning functions, whose parameters are JSON Schema, into what a domain file would declare."""

import re
from collections.abc import Mapping
from decimal import Decimal
from string import Template
from typing import Any

from sayso.domain.schema import spoken
from sayso.domain.tools import Json
from sayso.errors import Location, SourceError
from sayso.sources.assembly import Declared
from sayso.sources.described.lexicon import Lexicon
from sayso.sources.formats.domain_file import read_domain_file
from sayso.sources.material import Material
from sayso.sources.yaml_nodes import Node, as_node
from sayso.values.specs import BUILT_IN

_SHAPES = {"date": "day", "date-time": "moment"}
_UNCHECKED = ("multipleOf", "minLength", "maxLength", "maxItems", "uniqueItems", "format")
_LEAST_STEP = Decimal("0.000001")  # by which a number lies within a bound that excludes itself
_DEEPEST = 8


class UncarriedError(Exception):
    """No slot can hold a parameter. The message says what it is."""


class Declarations:
    def __init__(self, source: Location, language: str, types: Json | None = None) -> None:
        """`types` are declared already, as in a domain file."""
        self._source, self._language, self._lexicon = source, language, Lexicon(language)
        self._types: Json = dict(types or {})
        self._names: dict[str, str] = {}  # of the types made here, by their declaration
        self._intents: dict[str, Node] = {}
        self.notes: list[str] = []

    def add(self, name: str, intent: Json, where: Location) -> None:
        """`intent` has the keys of a domain file's. It is described, if only by its name."""
        if name in self._intents:
            raise SourceError(f"'{name}' is given twice. Rename one of them.", where)
        description = " ".join((intent.get("description") or spoken(name)).split()) or name
        self._intents[name] = as_node({**intent, "description": description}, where)

    def read(self, **more: object) -> tuple[Declared, Material]:
        """`more` are further keys of a domain file."""
        document = {"types": self._types, "intents": self._intents, **more}
        declared, material = read_domain_file(as_node(document, self._source), self._language)
        material.notes += self.notes
        return declared, material

    def slot(
        self, name: str, schema: object, root: Json, is_required: bool, where: Location
    ) -> Json:
        """A parameter's slot. `root` is the schema that a `$ref` points into."""
        if not re.fullmatch(r"[^][(){}<>|;\\:@\s]+", name):
            raise UncarriedError("named with spaces or brackets")
        own = _flattened(schema, root)
        about = own.get("description")
        if repeats := own.get("type") == "array":
            own = {"description": about} | _flattened(own.get("items", {"type": "string"}), root)
        kind = self._type(name, own, root, is_required)
        if isinstance(kind, dict):
            kind = self._named(own.get("x-name") or name, kind)
        unchecked = [
            key for key in _UNCHECKED if key in own and own[key] not in (*_SHAPES, "duration")
        ]
        self.notes += [f"{where}: the {key} of '{name}' is not checked." for key in unchecked]
        about = " ".join(about.split()) if isinstance(about, str) else None
        return {"type": [kind] if repeats else kind, "description": about}

    def _type(self, name: str, schema: Json, root: Json, is_required: bool) -> str | Json:
        """A built-in type's name, or a declaration."""
        kind, about = schema.get("type"), str(schema.get("description") or "")
        options = [_flattened(each, root) for each in schema.get("anyOf", [schema])]
        shapes = list(map(_shape, options))
        if all(shapes):
            return {"datetime": {"shapes": shapes}}
        if all("enum" in each for each in options) and kind != "boolean":
            return _listed([value for each in options for value in each["enum"]], schema)
        if {each.get("type") for each in options} in ({"number", "string"}, {"number", "integer"}):
            kind, schema = "number", next(each for each in options if each["type"] == "number")
        if kind in ("number", "integer"):
            number = _bounds(schema) | ({"integer": True} if kind == "integer" else {})
            return {"number": number} if number else "number"
        if kind == "boolean":
            return self._flag(name, is_required)
        if kind == "object" and schema.get("properties", {}).keys() == {"amount", "currency"}:
            bounds = _bounds(_flattened(schema["properties"]["amount"], root))
            return {"money": bounds} if bounds else "money"
        if kind != "string":
            nouns = {"object": "a nested object", "array": "a list of lists"}
            raise UncarriedError(nouns.get(str(kind), "of no single type"))
        if schema.get("format") == "duration":
            return "duration"
        if "pattern" in schema:
            return {"pattern": schema["pattern"]}
        if any(self._lexicon.find("day", text) for text in (spoken(name), about.rstrip(" .)"))):
            return {"datetime": {"shapes": ["day"]}}
        joints = "|".join([",", *(rf"\b{word}\b" for word in self._lexicon["alternatives"])])
        given = schema.get("examples") or re.split(joints, self._lexicon.find("examples", about))
        examples = {text.lower(): text for each in given if (text := str(each).strip(" '\"`"))}
        return {"values": list(examples.values()), "open": True} if examples else "text"

    def _flag(self, name: str, is_required: bool) -> Json:
        words = [word for word in spoken(name).split() if word not in self._lexicon["generic"]]
        is_switch = not words or words[-1] in self._lexicon["switches"]
        kinds = ["switch" if is_switch else "quality", *["answer"] * is_required]
        values = {}
        for value in ("true", "false"):
            patterns = [p for k in kinds for p in self._lexicon.get("flags", k, {}).get(value, [])]
            names = [Template(each).substitute(name=" ".join(words)) for each in patterns]
            values[value] = {"label": next(iter(names), None), "names": names[1:]}
        return {"values": values}

    def _named(self, slot: str, declaration: Json) -> str:
        """A type is named after its first slot: `account`, for `from_account`. Equals are one."""
        if (key := repr(declaration)) not in self._names:
            words = [w for w in spoken(slot).split() if w not in self._lexicon["prepositions"]]
            name = stem = "_".join(words) or slot
            count = 1
            while name in self._types or name in BUILT_IN:
                name = f"{stem}_{(count := count + 1)}"
            self._names[key], self._types[name] = name, declaration
        return self._names[key]


def _flattened(schema: object, root: Json, depth: int = 0) -> Json:
    """With references followed, and without null, which only says that it may be left out."""
    if not isinstance(schema, dict) or depth > _DEEPEST:
        raise UncarriedError("of no single type")
    own = dict(schema)
    if "const" in own:
        own["enum"] = [own.pop("const")]
    if isinstance(kinds := own.get("type"), list):
        del own["type"]
        own["anyOf"] = [own | {"type": kind} for kind in kinds]
    elif isinstance(kinds, str):
        own["type"] = kinds.lower()
    if reference := own.pop("$ref", None):
        target: Any = root
        for key in str(reference).split("/")[1:]:
            target = target.get(key) if isinstance(target, dict) else None
        return _flattened(target, root, depth + 1) | own
    if len(parts := own.pop("allOf", [])) > 1:
        raise UncarriedError("of no single type")
    options = [*own.pop("anyOf", []), *own.pop("oneOf", []), *parts]
    options = [each for each in options if not isinstance(each, dict) or each.get("type") != "null"]
    if len(options) == 1:
        return _flattened(options[0], root, depth + 1) | own
    return own | {"anyOf": options} if options else own


def _shape(schema: Json) -> str | None:
    fields = schema.get("properties", {}).keys()
    if fields == {"rule", "start"}:
        return "repeat"
    if fields == {"start", "end"} and "'date" in repr(schema["properties"]):
        return "span" if schema.get("required") else "open"
    return _SHAPES.get(schema.get("format", ""))


def _listed(values: list[Any], schema: Json) -> Json:
    values = [value for value in values if value not in (None, "")]
    if not values or any(isinstance(value, dict | list) for value in values):
        raise UncarriedError("a choice among no plain values")
    if all(type(v) is int for v in values) and len({*values}) == max(values) - min(values) + 1:
        return {"number": {"min": min(values), "max": max(values), "integer": True}}
    others: Mapping[str, str] = schema.get("x-names", {})
    names = {}
    for text in map(str, values):
        said = [spoken(text)] * bool(re.search("_|[a-z][A-Z]", text) and " " not in text)
        names[text] = [*said, others[text]] if text in others else said
    return {"values": names}


def _bounds(schema: Json) -> Json:
    step, bounds = 1 if schema.get("type") == "integer" else _LEAST_STEP, {}
    for key, theirs, inwards in (("min", "Minimum", step), ("max", "Maximum", -step)):
        if theirs.lower() in schema:
            bounds[key] = schema[theirs.lower()]
        if (excluded := schema.get(f"exclusive{theirs}", False)) is not False:
            bounds[key] = Decimal(str(bounds[key] if excluded is True else excluded)) + inwards
    return bounds
