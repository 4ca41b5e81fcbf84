"""Compiling templates and examples to a minimal deterministic automaton."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from functools import cache
from graphlib import TopologicalSorter

from sayso.domain.automaton import State
from sayso.domain.templates import Node, Template
from sayso.text.examples import Example, split_segments
from sayso.text.words import Sentence, words_of

# A template that needs more is covered only as far as these reach, shorter sentences first.
_MOST_STATES = 200_000

Symbol = str | tuple[str, str]  # a word, or a slot with its type
# What is left of a sentence: parts of a template, words, and sets of parts in any order.
Rest = tuple[Node | str | frozenset[Node], ...]
Item = tuple[str, Rest]  # with its intent


def determinise(
    lines: Iterable[Template | Example],
    edge_of: Callable[[str, str], tuple[str, str]],
    skipped: Container[str],
) -> tuple[State, ...]:
    """`edge_of` gives the name and type to write for an intent's slot."""

    @cache
    def steps(item: Item) -> frozenset[tuple[Symbol | None, Item]]:
        """Each symbol that may come next, with what is then left. None: the sentence may end."""
        intent, found = item[0], set[tuple[Symbol | None, Item]]()
        for head, rest in _openings(item[1]):
            if isinstance(head, str) and head in skipped:
                found |= steps((intent, rest))
            else:
                symbol = edge_of(intent, head.text) if isinstance(head, Node) else head
                found.add((symbol, (intent, rest)))
        return frozenset(found)

    queue = [frozenset((str(line.intent), _whole(line)) for line in lines)]
    numbers, edges, ends = {queue[0]: 0}, list[dict[Symbol, int]](), list[tuple[str, ...]]()
    for items in queue:
        targets: dict[Symbol | None, set[Item]] = defaultdict(set)
        for item in items:
            for symbol, rest in steps(item):
                targets[symbol].add(rest)
        ends.append(tuple(sorted({intent for intent, _ in targets.pop(None, ())})))
        edges.append({})
        for symbol in sorted(filter(None, targets), key=str):
            target = frozenset(targets[symbol])
            if target not in numbers and len(queue) < _MOST_STATES:
                numbers[target] = len(queue)
                queue.append(target)
            if target in numbers:
                edges[-1][symbol] = numbers[target]
    return _minimised(edges, ends)


def _whole(line: Template | Example) -> Rest:
    if isinstance(line, Template):
        return (line.root,)
    parts = ([Node("slot", s.slot)] if s.slot else words_of(s.text) for s in split_segments(line))
    return tuple(each for part in parts for each in part)


def _openings(whole: Rest) -> Iterator[tuple[Node | str | None, Rest]]:
    """Each first word or slot, with what follows it. Parts with no space between make one word."""
    stack, seen = [("", whole)], set[tuple[str, Rest]]()
    while stack and len(seen) < _MOST_STATES:
        if (top := stack.pop()) in seen:
            continue
        seen.add(top)
        text, rest = top
        head, words = rest[0] if rest else None, words_of(text)
        is_leaf = not isinstance(head, Node | frozenset) or getattr(head, "kind", "") == "slot"
        if words and (is_leaf or words[1:] or text[-1].isspace()):
            after = text.lstrip()[len(Sentence(text.lstrip()).typed(0, 1)) :]
            yield words[0], (_text(after), *rest) if after else rest
        elif isinstance(head, frozenset):
            stack += [(text, (one, head - {one}, *rest[1:])) for one in head] or [(text, rest[1:])]
        elif isinstance(head, Node) and not is_leaf:
            if head.kind == "text":
                stack.append((text + head.text, rest[1:]))
            elif head.kind == "sequence":
                stack.append((text, (*head.children, *rest[1:])))
            elif head.kind == "any order":
                stack.append((text, (frozenset(head.children), *rest[1:])))
            else:
                stack += [(text, (child, *rest[1:])) for child in head.children]
                stack += [(text, rest[1:])] * (head.kind == "optional")
        else:
            yield head, rest[1:]


@cache
def _text(text: str) -> Node:
    return Node("text", text)


def _minimised(edges: list[dict[Symbol, int]], ends: list[tuple[str, ...]]) -> tuple[State, ...]:
    """States with the same endings become one. Each comes after those that it leads to."""
    states: list[State] = []
    merged: dict[int, int] = {}
    known: dict[object, int] = {}
    order = TopologicalSorter({number: own.values() for number, own in enumerate(edges)})
    for number in order.static_order():
        own = [(symbol, merged[to]) for symbol, to in edges[number].items()]
        merged[number] = known.setdefault((ends[number], *own), len(states))
        if merged[number] == len(states):
            words = {symbol: to for symbol, to in own if isinstance(symbol, str)}
            slots = tuple((*symbol, to) for symbol, to in own if not isinstance(symbol, str))
            states.append(State(words, slots, ends[number]))
    return tuple(states)
