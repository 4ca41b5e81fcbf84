"""A bottom-up chart parser, for rules over the lexer's tokens."""

from collections.abc import Callable, Iterable
from itertools import product
from typing import Any, NamedTuple

from sayso.values.dates.lexer import Token

ENOUGH = 2  # the weight of evidence at which words in a command are taken for a date

# These keep the time linear in the length of a text.
_MAX_WORDS = 32
_MAX_EDGES = 150  # that stop at one place


class Rule(NamedTuple):
    category: str
    pattern: str
    build: Callable[..., Any]
    weight: int
    cost: int
    needs: str


class Rules:
    """A decorator that collects rules."""

    def __init__(self) -> None:
        self.added: list[Rule] = []

    def __call__[Builder: Callable[..., Any]](
        self, category: str, pattern: str, weight: int = 0, cost: int = 0, needs: str = ""
    ) -> Callable[[Builder], Builder]:
        """Make a `category` of a pattern of others.

        In the pattern "a|b" is either, "a?" is optional, and "(a)" stays outside the span.
        `weight` is added to the parts' evidence, and `cost` to their cost: the cheapest readings of
        a text are taken. `needs` lists habits of the language, or "whole" if the text must be
        known to be one date.
        """

        def add(build: Builder) -> Builder:
            self.added.append(Rule(category, pattern, build, weight, cost, needs))
            return build

        return add

    def same(
        self, category: str, pattern: str, weight: int = 0, cost: int = 0, needs: str = ""
    ) -> None:
        """A rule that keeps the value of its one part that has one."""
        self(category, pattern, weight, cost, needs)(lambda value: value)


class Edge(NamedTuple):
    category: str
    value: Any
    start: float
    stop: float
    weight: int
    cost: int
    first: float  # the span, less a preposition
    last: float


class _State:
    """A node in the tree of patterns, which are read from their ends."""

    __slots__ = ("before", "rules")

    def __init__(self) -> None:
        self.before: dict[str, _State] = {}
        self.rules: list[tuple[Rule, int, int]] = []  # with the first and last part of the span


class Parser:
    def __init__(self, rules: Iterable[Rule]) -> None:
        self._root = _State()
        for rule in rules:
            choices = [
                [(name, item[0] != "(") for name in _choices(item)]
                + [("", False)] * item.endswith("?")
                for item in rule.pattern.split()
            ]
            for choice in product(*choices):
                parts, state = [part for part in choice if part[0]], self._root
                for name, _ in reversed(parts):
                    state = state.before.get(name) or state.before.setdefault(name, _State())
                inside = [index for index, part in enumerate(parts) if part[1]]
                state.rules.append((rule, inside[0], inside[-1]))

    def parse(self, tokens: list[Token]) -> list[Edge]:
        """Every edge. `tokens` are in the order in which they stop."""
        chart: dict[float, dict[str, list[Edge]]] = {}
        costs: dict[tuple[Any, ...], int] = {}
        edges: list[Edge] = []
        stop, room = -1.0, 0
        for token in tokens:
            if token.stop != stop:
                stop, room = token.stop, _MAX_EDGES
                costs.clear()
            agenda, here = [Edge(*token, token.start, stop)], chart.setdefault(stop, {})
            for edge in agenda:
                key = edge.category, edge.start, edge.value, edge.weight
                if costs.get(key, edge.cost + 1) <= edge.cost or (
                    room <= 0 and edge is not agenda[0]
                ):
                    continue
                costs[key], room = edge.cost, room - 1
                edges.append(edge)
                here.setdefault(edge.category, []).append(edge)
                if state := self._root.before.get(edge.category):
                    _extend(state, (edge,), chart, agenda)
        return edges


def _choices(item: str) -> list[str]:
    names = item.strip("()?").split("|")
    return [*names, "the_day"] if "the" in names else names  # that is an article too


def _extend(
    state: _State,
    parts: tuple[Edge, ...],
    chart: dict[float, dict[str, list[Edge]]],
    agenda: list[Edge],
) -> None:
    start, stop = parts[0].start, parts[-1].stop
    if stop - start > _MAX_WORDS:
        return
    if state.rules:
        values, weight, cost = [], 0, 0
        for part in parts:
            weight, cost = weight + part.weight, cost + part.cost
            if part.value is not None:
                values.append(part.value)
        for rule, first, last in state.rules:
            value = rule.build(*values)
            if value is not None:
                evidence = max(0, min(weight + rule.weight, ENOUGH))
                span = parts[first].first, parts[last].last
                agenda.append(
                    Edge(rule.category, value, start, stop, evidence, cost + rule.cost, *span)
                )
    if state.before and (earlier := chart.get(start)):
        for name, edges in earlier.items():
            if following := state.before.get(name):
                for edge in edges:
                    _extend(following, (edge, *parts), chart, agenda)
