"""YAML as a tree that knows its lines, in which every scalar is a string."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal, InvalidOperation
from pathlib import Path

import yaml

from sayso.errors import Location, SourceError, suggest
from sayso.sources.reading import read_text

MAX_DEPTH = 32
MAX_NODES = 1_000_000
MAX_ALIASED_CHARACTERS = 1_000_000  # what a file's aliases may repeat, all together

_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(slots=True)
class Node:
    """A scalar, list or mapping. Each accessor checks the shape, and names the line if it fails."""

    value: str | list[Node] | dict[str, Node]
    where: Location
    key_line: int | None = None
    size: int = 1  # characters, with its aliases written out
    quoted: bool = False

    @property
    def key_where(self) -> Location:
        """The line of the key that this is the value of."""
        return Location(self.where.path, self.key_line or self.where.line)

    @property
    def is_blank(self) -> bool:
        return self.value == "" or (not self.quoted and self.value in ("~", "null"))

    def error(self, message: str) -> SourceError:
        return SourceError(message, self.where)

    def text(self, what: str) -> str:
        if not isinstance(self.value, str):
            raise self.error(
                f"{what} must be text. Put it in quotes if it starts with [ or {{, or holds ': '."
            )
        if not self.value.strip():
            raise self.error(f"{what} is empty. Fill it in, or remove it.")
        return self.value.strip()

    def items(self, what: str) -> list[Node]:
        """A list's items. One scalar counts as a list of one."""
        if isinstance(self.value, dict):
            raise self.error(f"{what} must be a list. Start each item with '- '.")
        if isinstance(self.value, list):
            return self.value
        return [] if self.is_blank else [self]

    def mapping(self, what: str, keys: Collection[str] | None = None) -> dict[str, Node]:
        """A mapping's entries. If `keys` are given, any other is an error."""
        if self.is_blank:
            return {}
        if not isinstance(self.value, dict):
            raise self.error(f"{what} must be a mapping. Write it as 'name: value' lines.")
        for key, child in self.value.items():
            if keys is not None and key not in keys:
                raise SourceError(
                    f"unknown key '{key}' in {what}. {suggest(key.lower(), keys)}", child.key_where
                )
        return self.value

    def get(self, key: str) -> Node:
        """A mapping's entry, or a blank in its place."""
        found = self.value.get(key) if isinstance(self.value, dict) else None
        return found or Node("", self.where)

    def flag(self, what: str, default: bool = False) -> bool:
        if self.is_blank:
            return default
        if not isinstance(self.value, str) or self.value.lower() not in _FLAGS:
            raise self.error(f"{what} must be true or false.")
        return _FLAGS[self.value.lower()]

    def number(self, what: str) -> Decimal | None:
        if self.is_blank:
            return None
        try:
            number = Decimal(self.text(what))
        except InvalidOperation:
            number = Decimal("NaN")
        if not number.is_finite() or abs(number.adjusted()) > 100:
            raise self.error(f"{what} must be a plain number, such as 1000 or 0.5.")
        return number

    def path(self) -> Path:
        """The file or folder that this names, relative to the YAML file."""
        name = self.text("a file's name")
        path = Path(self.where.path).parent / name.replace("\\", "/")
        try:
            if path.is_file() or path.is_dir():
                return path
        except OSError as error:
            raise self.error(f"cannot open '{name}' ({error.strerror}). Check the path.") from error
        raise self.error(f"there is no file '{name}'. Paths are relative to this file's folder.")


def as_node(value: object, where: Location) -> Node:
    """Python's values, as if a YAML file had held them at `where`."""
    if isinstance(value, Node):
        return value
    if isinstance(value, Mapping):
        return Node({str(key): as_node(each, where) for key, each in value.items()}, where)
    if isinstance(value, Collection) and not isinstance(value, str):
        return Node([as_node(each, where) for each in value], where)
    return Node("" if value is None else str(value), where, quoted=True)


def read_yaml(path: Path) -> list[Node]:
    """The file's documents, leaving out empty ones."""
    text = read_text(path)
    try:
        documents = _Composer(path, yaml.parse(text, _LOADER)).documents()
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        start = f" that starts on line {error.context_mark.line + 1}" if error.context_mark else ""
        context = f" {error.context}{start}" if error.context else ""
        raise SourceError(
            f"this is not valid YAML: {error.problem}{context}. Use plain spaces, not tabs or "
            "no-break spaces, and "
            "put text in quotes if it starts with [ { > | * or @, or holds ': '. "
            "Within \"double quotes\" a backslash is written \\\\; 'single quotes' keep it.",
            Location(path, mark.line + 1 if mark else None),
        ) from error
    except yaml.YAMLError as error:
        raise SourceError(
            "the file holds a control character. Remove it, or save the file as UTF-8.",
            Location(path),
        ) from error
    return [document for document in documents if not document.is_blank]


class _Composer:
    """Builds nodes from the parser's events, so that limits hold before memory is spent."""

    def __init__(self, path: Path, events: Iterator[yaml.Event]) -> None:
        self._path = path
        self._events = events
        self._anchors: dict[str, Node] = {}
        self._aliased = 0
        self._count = 0

    def documents(self) -> list[Node]:
        return [self._node(e, 0) for e in self._events if isinstance(e, yaml.NodeEvent)]

    def _node(self, event: yaml.NodeEvent, depth: int) -> Node:
        where = Location(self._path, event.start_mark.line + 1 if event.start_mark else None)
        if depth > MAX_DEPTH:
            raise SourceError(f"the YAML is nested over {MAX_DEPTH} deep. Flatten it.", where)
        self._count += 1
        if self._count > MAX_NODES:
            raise SourceError(
                f"the YAML has over {MAX_NODES:,} items. Move them to CSV or JSON Lines.", where
            )
        if isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), where)
        if isinstance(event, yaml.ScalarEvent):
            if event.style in ("|", ">"):  # a block's text starts on the next line
                where = Location(self._path, (where.line or 0) + 1)
            node = Node(event.value, where, size=len(event.value) + 1, quoted=bool(event.style))
        else:
            children = []
            while isinstance(child := next(self._events), yaml.NodeEvent):
                children.append(self._node(child, depth + 1))
            is_list = isinstance(event, yaml.SequenceStartEvent)
            size = 1 + sum(child.size for child in children)
            node = Node(children if is_list else _pair_up(children), where, size=size)
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _alias(self, anchor: str, where: Location) -> Node:
        if anchor not in self._anchors:
            raise SourceError(
                f"*{anchor} names no earlier &{anchor}. If it is text, put it in quotes.", where
            )
        node = self._anchors[anchor]
        self._aliased += node.size
        if self._aliased > MAX_ALIASED_CHARACTERS:
            raise SourceError(
                f"YAML aliases repeat over {MAX_ALIASED_CHARACTERS:,} characters. Use fewer.", where
            )
        return replace(node, where=where)


def _pair_up(children: list[Node]) -> dict[str, Node]:
    entries: dict[str, Node] = {}
    merged: dict[str, Node] = {}
    for key, value in zip(children[::2], children[1::2], strict=True):
        name = key.text("a key")
        if name == "<<" and not key.quoted:
            for source in value.value if isinstance(value.value, list) else [value]:
                merged = source.mapping("what '<<' merges") | merged
        elif name in entries:
            raise key.error(
                f"the key '{name}' is already on line {entries[name].key_line}. Join the two."
            )
        else:
            value.key_line = key.where.line
            entries[name] = value
    return merged | entries
