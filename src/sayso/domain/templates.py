"""Templates in Home Assistant's syntax. They are sampled, never expanded whole."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from random import Random
from typing import Literal, NamedTuple

from hassil import expression as hassil
from hassil.parse_expression import parse_sentence

from sayso.errors import Location, SourceError, suggest
from sayso.text.examples import Segment
from sayso.text.words import MAX_TEXT_LENGTH

MAX_NESTING = 20  # brackets and rules within one another
MAX_WRITTEN_LENGTH = 20_000  # characters of one template or rule as written
_MAX_LEVELS = 2 * (MAX_NESTING + 1)  # of the tree, where a choice and its branches are two

# An escape, a whole {slot} or <rule>, or one character that means something.
_MARK = re.compile(r"\\.|\{[^][(){}<>|;\\]+\}|<[^][(){}<>|;\\\s]+>|[][(){}<>|;\\]")
_CLOSERS = {"(": ")", "[": "]"}


class Rule(NamedTuple):
    """A named part of templates, written `<name>` where it is used."""

    name: str
    text: str
    origin: Location


@dataclass(frozen=True, eq=False, repr=False)
class Node:
    """A part of a template, with what it can make at most. Uses of a rule share one tree."""

    kind: Literal["text", "slot", "sequence", "choice", "optional", "any order"]
    text: str = ""
    children: tuple[Node, ...] = ()
    length: int = 1
    nesting: int = 0
    may_be_blank: bool = False
    slots: Counter[str] = field(default_factory=Counter)
    rules: frozenset[str] = frozenset()

    def leaves(self, rng: Random) -> Iterator[Node]:
        match self.kind:
            case "text" | "slot":
                yield self
                return
            case "optional" if rng.random() < 0.5:
                return
            case "choice" | "optional":
                chosen = [rng.choice(self.children)]
            case "any order":
                chosen = rng.sample(self.children, len(self.children))
            case "sequence":
                chosen = list(self.children)
        for child in chosen:
            yield from child.leaves(rng)


@dataclass(frozen=True)
class Template:
    """A family of sentences of one intent."""

    intent: str
    text: str
    origin: Location
    root: Node = field(repr=False, compare=False)
    is_made_up: bool = False  # not by the author: it is trained on, but proves nothing

    @property
    def slot_counts(self) -> Counter[str]:
        """How often each slot can occur in one sentence."""
        return self.root.slots.copy()

    @property
    def rules(self) -> frozenset[str]:
        """The rules that it uses, also through other rules."""
        return self.root.rules

    def sample(self, rng: Random) -> list[Segment]:
        """One sentence, as plain text and empty slots in turn, in the shape of `split_segments`."""
        plain, slots = [""], []
        for leaf in self.root.leaves(rng):
            if leaf.kind == "slot":
                slots.append(leaf.text)
                plain.append("")
            else:
                plain[-1] += leaf.text
        plain[0] = plain[0].lstrip()
        plain[-1] = plain[-1].rstrip()
        first, *rest = (Segment(re.sub(r"\s+", " ", text)) for text in plain)
        segments = [first]
        for name, following in zip(slots, rest, strict=True):
            segments += [Segment("", name), following]
        return segments


class Grammar:
    """A domain's rules, which turn template text into templates."""

    def __init__(self, rules: Iterable[Rule] = ()) -> None:
        self._rules = {rule.name: rule for rule in rules}
        self._trees: dict[str, Node] = {}
        for rule in self._rules.values():
            self._rule_tree(rule.name, rule.origin, (), 0)

    def template(self, text: str, intent: str, origin: Location) -> Template:
        root = self._parse(text, origin, (), 0)
        if root.may_be_blank:
            raise SourceError(
                "this template can make an empty sentence. Take a word out of the [ ].", origin
            )
        return Template(intent, text, origin, root)

    def _parse(self, text: str, origin: Location, trail: tuple[str, ...], depth: int) -> Node:
        """`trail` holds the rules that led here, and `depth` the groups around this text."""
        text = " ".join(text.split())
        _check_syntax(text, origin)
        root = self._convert(parse_sentence(text).expression, origin, trail, depth)
        if root.nesting > _MAX_LEVELS:
            raise _too_deep(origin)
        if root.length > MAX_TEXT_LENGTH:
            raise SourceError(
                f"this can make a sentence of over {MAX_TEXT_LENGTH:,} characters. "
                "Shorten it or the rules that it uses.",
                origin,
            )
        return root

    def _convert(
        self, part: hassil.Expression, origin: Location, trail: tuple[str, ...], depth: int
    ) -> Node:
        if depth > _MAX_LEVELS:
            raise _too_deep(origin)
        if isinstance(part, hassil.TextChunk):
            text = part.original_text
            return Node("text", text, length=max(len(text), 1), may_be_blank=not text.strip())
        if isinstance(part, hassil.ListReference):
            return _slot(part, origin)
        if isinstance(part, hassil.RuleReference):
            return self._rule_tree(part.rule_name, origin, trail, depth + 1)
        assert isinstance(part, hassil.Group)
        return _group(part, [self._convert(item, origin, trail, depth + 1) for item in part.items])

    def _rule_tree(self, name: str, origin: Location, trail: tuple[str, ...], depth: int) -> Node:
        if name not in self._rules:
            raise SourceError(
                f"the rule <{name}> is not defined. {suggest(name, self._rules)} "
                "Define it under 'rules', or write \\< and \\> for the signs themselves.",
                origin,
            )
        if name in trail:
            cycle = " -> ".join(f"<{step}>" for step in (*trail[trail.index(name) :], name))
            raise SourceError(f"rules form a cycle: {cycle}. Remove one of these uses.", origin)
        if name not in self._trees:
            rule = self._rules[name]
            tree = self._parse(rule.text, rule.origin, (*trail, name), depth)
            self._trees[name] = replace(tree, rules=tree.rules | {name}, nesting=tree.nesting + 1)
        return self._trees[name]


def escape(text: str) -> str:
    """Template text that stands for exactly `text`."""
    return re.sub(r"[][(){}<>|;\\]", r"\\\g<0>", text)


def _slot(part: hassil.ListReference, origin: Location) -> Node:
    name = part.slot_name.strip()
    if part.is_capture or part.list_name != part.slot_name:
        raise SourceError(
            f"write this slot as {{{name}}}, and give its type under the intent's 'slots'.", origin
        )
    return Node("slot", name, slots=Counter([name]))


def _group(part: hassil.Group, children: list[Node]) -> Node:
    slots: Counter[str] = Counter()
    is_choice = isinstance(part, hassil.Alternative)
    for child in children:
        slots = slots | child.slots if is_choice else slots + child.slots
    lengths = [child.length for child in children] or [1]
    group = Node(
        "choice" if is_choice else "sequence",
        children=tuple(children),
        length=max(lengths) if is_choice else sum(lengths),
        nesting=1 + max((child.nesting for child in children), default=0),
        may_be_blank=(any if is_choice else all)(child.may_be_blank for child in children),
        slots=slots,
        rules=frozenset().union(*(child.rules for child in children)),
    )
    if isinstance(part, hassil.Permutation):
        return replace(group, kind="any order")
    if isinstance(part, hassil.Alternative) and part.is_optional:
        return replace(group, kind="optional", children=group.children[:-1])  # the last is ""
    return group


def _check_syntax(text: str, origin: Location) -> None:
    """Name what hassil would refuse without a remedy, or read in a way that nobody meant."""

    def mistake(cause: str, sign: str) -> SourceError:
        return SourceError(f"{cause}. For the sign itself, write \\{sign}", origin)

    if not 0 < len(text) <= MAX_WRITTEN_LENGTH:
        raise SourceError(
            f"a template or rule needs 1 to {MAX_WRITTEN_LENGTH:,} characters, and this has "
            f"{len(text):,}. Split it, or move its values into a list.",
            origin,
        )
    groups: list[list[str]] = []  # each open bracket, then the separators seen in it
    for match in _MARK.finditer(text):
        sign = match[0]
        if len(sign) > 1:
            continue
        if sign in _CLOSERS:
            groups.append([sign])
            if text.startswith(_CLOSERS[sign], match.end()):
                raise mistake(f"'{sign}{_CLOSERS[sign]}' is empty", sign)
            if len(groups) > MAX_NESTING:
                raise _too_deep(origin)
        elif sign in ")]":
            if not groups or _CLOSERS[groups.pop()[0]] != sign:
                raise mistake(f"'{sign}' closes nothing", sign)
        elif sign in "|;" and groups:
            if groups[-1][-1] in "|;" and groups[-1][-1] != sign:
                raise mistake("one bracket mixes '|' with ';'. Give each its own ( )", ";")
            groups[-1].append(sign)
        elif sign == ";":
            raise mistake("a bare ';' needs a backslash: it means 'in any order', as in (a;b)", ";")
        elif sign != "|":
            use = {"<": "a <rule>", ">": "a <rule>", "\\": "an escape"}.get(sign, "a {slot}")
            raise mistake(f"a bare '{sign}' needs a backslash, unless it is part of {use}", sign)
    if groups:
        raise mistake(f"'{groups[-1][0]}' is never closed", groups[-1][0])


def _too_deep(origin: Location) -> SourceError:
    return SourceError(
        f"brackets and rules are nested over {MAX_NESTING} deep. Write several templates instead.",
        origin,
    )
