"""Finding dates in a sentence, and reading one as expressions."""

from functools import cache
from math import ceil

from sayso.text.words import Sentence
from sayso.values.dates.chart import ENOUGH, Edge, Parser
from sayso.values.dates.expressions import Expression, When
from sayso.values.dates.lexer import Lexer
from sayso.values.dates.vocabulary import Vocabulary


@cache
def _parser(habits: frozenset[str]) -> Parser:
    from sayso.values.dates.rules import RULES  # late: most commands hold no date

    return Parser(rule for rule in RULES if habits.issuperset(rule.needs.split()))


def _is_bare_day(value: Expression) -> bool:
    """A number by itself is more likely an hour."""
    return isinstance(value, When) and value.has_only("day")


class Grammar:
    def __init__(self, vocabulary: Vocabulary, language: str) -> None:
        self._habits = vocabulary.habits
        self._lexer = Lexer(vocabulary, language)

    def find(self, sentence: Sentence) -> list[tuple[int, int]]:
        """The longest values, left to right, that have evidence enough of being dates."""
        found, stop = [], 0.0
        for stretch in self._lexer.stretches(sentence):
            edges = self._values(sentence, stretch, self._habits)
            sure = {(edge.start, edge.stop) for edge in edges if edge.weight >= ENOUGH}
            shortest = dict(sorted(sure, reverse=True))
            for edge in sorted(edges, key=lambda e: (e.start, -e.stop, e.cost, e.first)):
                # More words that fit a sure beginning belong to it, however they are read.
                if edge.start < stop or edge.stop < shortest.get(edge.start, edge.stop + 1):
                    continue
                if not self._lexer.is_verb_and_count(sentence, int(edge.start), int(edge.stop)):
                    found.append((int(edge.first), ceil(edge.last)))
                    stop = edge.stop
        return found

    def read(self, sentence: Sentence) -> list[Expression]:
        """The simplest readings of a whole text, less a closing full stop."""
        size = len(sentence.words)
        stops = (size, size - 1) if sentence.words[-1:] == ["."] else (size,)
        edges = self._values(sentence, range(size), self._habits | {"whole"})
        for stop in stops:
            whole = [
                edge
                for edge in edges
                if (edge.start, edge.stop) == (0, stop)
                and (not isinstance(edge.value, When) or edge.value.is_complete)
            ]
            if whole:
                least = min(edge.cost for edge in whole)
                values = dict.fromkeys(edge.value for edge in whole if edge.cost == least)
                return sorted(values, key=_is_bare_day)
        return []

    def _values(self, sentence: Sentence, stretch: range, habits: frozenset[str]) -> list[Edge]:
        edges = _parser(habits).parse(self._lexer.tokens(sentence, stretch))
        return [e for e in edges if e.category == "value" and e.start % 1 == e.stop % 1 == 0]
