"""The `number` type: an exact decimal, perhaps within bounds."""

from collections.abc import Callable, Iterator
from datetime import datetime
from decimal import Decimal
from random import Random

from sayso.text.words import Sentence
from sayso.values.base import Resolution
from sayso.values.numbers.claims import Claim, Doubt, plain
from sayso.values.numbers.quantity import QuantityType
from sayso.values.numbers.tokens import Mode
from sayso.values.numbers.words import rewritten, speller
from sayso.values.specs import NumberSpec


class NumberType(QuantityType[Decimal]):
    _unread = Doubt.NO_NUMBER
    _mode = Mode(letters="any")

    def __init__(self, spec: NumberSpec, language: str) -> None:
        super().__init__(language)
        self._spec = spec

    def find(self, sentence: Sentence) -> list[tuple[int, int]]:
        return self._numbers.find(sentence)

    def resolve(self, text: str, now: datetime | None = None) -> Resolution:
        digits = self._lexer.digits
        if text.replace(digits.decimal, "", 1).isdecimal() and text[-1].isdecimal():
            value, doubt = digits.read(text)  # by far the commonest case
            if value is not None and not doubt:
                return Resolution(value, self._misfit(value))
        return super().resolve(text, now)

    def describe(self, value: Decimal) -> str:
        return f"{value:f}"

    def samples(self, rng: Random) -> Iterator[str]:
        spell, write = speller(self._language), self._lexer.digits.write
        while (value := self._draw(rng)) is not None:
            style, whole = rng.random(), value >= 0 and value == int(value)
            if whole and style < 0.14 and value < 10**7 and len(str(value).rstrip("0")) <= 2:
                words = (
                    self._colloquial(int(value), spell)
                    if rng.random() >= 0.5
                    else spell(int(value))
                )
                if self.resolve(words) == Resolution(value):
                    yield words
            elif whole and style < 0.35 and 1000 <= value < 10**6 and int(value) % 100 == 0:
                yield f"{write(plain(value / 1000))}k"
            elif 0 < value < 1 and style < 0.15:
                yield write(value)[1:]
            else:
                yield write(value, grouped=style > 0.7)

    def _draw(self, rng: Random) -> Decimal | None:
        """A value that fits, or None if the bounds leave next to no room."""
        low, high = self._spec.min, self._spec.max
        for attempt in range(200):
            value = _everyday_number(rng)
            if low is not None and high is not None and attempt >= 3:
                value = low + (high - low) * rng.randint(0, 100) / 100
                value = Decimal(round(value)) if attempt < 6 or self._spec.integer else plain(value)
            elif low is not None and attempt >= 3:
                value += int(low)
            elif high is not None and attempt >= 3:
                value = int(high) - value
            elif low is not None and low < 0 and rng.random() < 0.3:
                value = -value
            if self._spec.misfit(value) is None:
                return value
        return None

    def _colloquial(self, value: int, spell: Callable[[int], str]) -> str:
        """Another way to say a number, if the language has one."""
        ways = self._lexer.table.get("colloquial", {})
        if "hundreds" in ways and 1000 < value < 10_000 and value % 1000:
            return str(ways["hundreds"].format(spell(value // 100)))
        return rewritten(spell(value), ways.get("rules", []))

    def _read(self, sentence: Sentence, start: int, mode: Mode) -> Claim[Decimal] | None:
        return self._numbers.read(sentence, start, mode)

    def _misfit(self, value: Decimal) -> str | None:
        return self._spec.misfit(value, self._language)


def _everyday_number(rng: Random) -> Decimal:
    kind = rng.random()
    if kind < 0.25:
        return Decimal(rng.randint(1, 20))
    if kind < 0.42:
        return Decimal(rng.randint(1, 20) * rng.choice((5, 10, 50)))
    if kind < 0.60:
        return Decimal(rng.randint(21, 999))
    if kind < 0.70:
        return Decimal(rng.randint(10, 99) * rng.choice((100, 100, 1000)))
    if kind < 0.77:
        return Decimal(rng.randint(1000, 10 ** rng.randint(4, 5)))
    if kind < 0.93:
        places = rng.randint(1, 2)
        return Decimal(rng.randint(1, 10 ** (places + rng.randint(1, 3)))).scaleb(-places)
    places = rng.randint(1, 4)
    return Decimal(rng.randint(1, 2 * 10**places)).scaleb(-places)
