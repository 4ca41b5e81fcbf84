"""The `datetime` type: a `date`, an aware `datetime`, an `Interval` of either, or a `Repeat`."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from random import Random

from sayso.languages import load_language
from sayso.text.words import Sentence
from sayso.values.base import Resolution
from sayso.values.dates.expressions import Bound, Every, Unread
from sayso.values.dates.grammar import Grammar
from sayso.values.dates.samples import sample
from sayso.values.dates.shapes import Interval, Repeat, Value
from sayso.values.dates.vocabulary import Vocabulary, direction_of
from sayso.values.dates.wording import describe
from sayso.values.specs import DateTimeSpec, Shape

_SAMPLE_TIME = datetime(2030, 1, 7)
_MAX_MISSES = 500  # samples in a row that the type does not take, before it gives up


class DateTimeType:
    def __init__(self, spec: DateTimeSpec, language: str) -> None:
        self._spec, self._language = spec, language
        self._vocabulary = Vocabulary(language)
        self._grammar = Grammar(self._vocabulary, language)

    def find(self, sentence: Sentence) -> list[tuple[int, int]]:
        return self._grammar.find(sentence)

    def resolve(
        self, text: str, now: datetime | None = None, context: Sentence | None = None
    ) -> Resolution:
        """`context` is the whole command, whose wording may say whether the past is meant."""
        from sayso.values.dates.placing import Placer  # late: most commands hold no date
        from sayso.values.dates.timeline import Timeline

        expressions = self._grammar.read(Sentence(text))
        timeline = Timeline(now, "24h" in self._vocabulary.habits)
        placer = Placer(timeline, self._ways(context))
        placed = {expression: placer.readings(expression) for expression in expressions}
        readings = _distinct([value for values in placed.values() for value in values])
        if not readings:
            is_read = expressions and not isinstance(expressions[0], Unread | Every)
            return Resolution(None, self._say("impossible" if is_read else "unread", text=text))
        taken = tuple(value for value in readings if _shape(value) in self._spec.shapes)
        if not taken and "day" in self._spec.shapes:
            taken = _days_of_parts(readings)
        if not taken:
            since = any(isinstance(e, Bound) and e.side == "since" for e in expressions)
            offers = (
                _until_now(readings, timeline.now) if since and "span" in self._spec.shapes else ()
            )
            return Resolution(None, self._say(f"is_{_shape(readings[0])}", text=text), offers)
        if readings == [taken[0]] and not timeline.guessed:
            return Resolution(taken[0])
        doubt = self._say("taken_as", text=text, value=self.describe(taken[0]))
        return Resolution(taken[0], doubt, taken if len(taken) > 1 else ())

    def describe(self, value: Value) -> str:
        """A value in words, to read back to a person."""
        return describe(value, self._language)

    def samples(self, rng: Random) -> Iterator[str]:
        misses = 0
        while misses < _MAX_MISSES:
            text = sample(self._vocabulary, rng)
            misses = 0 if self.resolve(text, _SAMPLE_TIME).value else misses + 1
            if not misses:
                yield text

    def _ways(self, context: Sentence | None) -> set[int]:
        if self._spec.prefer:
            return {1 if self._spec.prefer == "future" else -1}
        return direction_of(context, self._vocabulary.directions) if context else set()

    def _say(self, key: str, **fields: str) -> str:
        return load_language(self._language).say("dates", key, **fields)


def _shape(value: Value) -> Shape:
    if isinstance(value, Interval):
        return "span" if value.start and value.end else "open"
    if isinstance(value, Repeat):
        return "repeat"
    return "moment" if isinstance(value, datetime) else "day"


def _distinct(values: list[Value]) -> list[Value]:
    """Datetimes of one zone are equal even where the clocks go back between them."""

    def key(value: object) -> object:
        if isinstance(value, Interval):
            return key(value.start), key(value.end)
        if isinstance(value, Repeat):
            return value.rule, key(value.start)
        return value.timestamp() if isinstance(value, datetime) else value

    firsts: dict[object, Value] = {}
    for value in values:
        firsts.setdefault(key(value), value)
    return list(firsts.values())


def _days_of_parts(readings: list[Value]) -> tuple[date, ...]:
    """The day of each reading that lies within one, as "tonight" does."""
    spans = [(value.start, value.end) for value in readings if isinstance(value, Interval)]
    days = (
        start.date()
        for start, end in spans
        if isinstance(start, datetime) and isinstance(end, datetime)
        if start.date() == (end - timedelta.resolution).date()
    )
    return tuple(dict.fromkeys(days))


def _until_now(readings: list[Value], now: datetime) -> tuple[Interval, ...]:
    """What to offer for "since october" where an interval needs both its ends."""
    starts = [value.start for value in readings if isinstance(value, Interval) and value.start]
    spans = [(start, now if isinstance(start, datetime) else now.date()) for start in starts]
    return tuple(Interval(start, end) for start, end in spans if start <= end)
