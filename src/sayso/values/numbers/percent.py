"""The `percent` type. The value is in percentage points: "12.5%" is 12.5."""

from collections.abc import Iterator
from decimal import Decimal
from random import Random

from sayso.text.words import Sentence
from sayso.values.numbers.claims import EXACT, Claim, Doubt, plain
from sayso.values.numbers.quantity import QuantityType
from sayso.values.numbers.tokens import Mode
from sayso.values.numbers.words import speller
from sayso.values.phrases import skip_hyphen

_POWERS = {"%": 0, "‰": -1, "bp": -2, "bps": -2}  # of ten, in any language


class PercentType(QuantityType[Decimal]):
    _unread = Doubt.NO_PERCENT

    def __init__(self, language: str) -> None:
        super().__init__(language)
        self._table = table = self._lexer.table.get("percent", {})
        after = dict.fromkeys(table.get("after", ()), 0) | table.get("powers", {})
        self._after = self._lexer.phrases(_POWERS | after)
        self._before = self._lexer.listed(table.get("before", ()))
        self._cues = self._after.first_words | self._before.first_words

    def find(self, sentence: Sentence) -> list[tuple[int, int]]:
        if self._cues.isdisjoint(sentence.words):
            return []
        return self._scan(sentence, self._before.first_words, self._after.first_words)

    def describe(self, value: Decimal) -> str:
        return str(self._table.get("written", "{}%").format(f"{value:f}"))

    def samples(self, rng: Random) -> Iterator[str]:
        spell = speller(self._language)
        forms = ["{}%"] * 4 + [
            "{} %",
            *(f"{{}} {word}" for word in self._table.get("after", ())[:2]),
        ]
        forms += [f"{word} {{}}" for word in self._table.get("before", ())]
        while True:
            whole = rng.choice((rng.randint(1, 10), 5 * rng.randint(1, 20), rng.randint(1, 99)))
            form, style = rng.choice(forms), rng.random()
            if style < 0.25:
                tenths = Decimal(rng.randint(1, 200)).scaleb(-1)
                yield form.format(self._lexer.digits.write(tenths))
            else:
                yield form.format(spell(whole) if style < 0.5 and "%" not in form else whole)

    def _read(self, sentence: Sentence, start: int, mode: Mode) -> Claim[Decimal] | None:
        first = self._numbers.numerals.skip_sign(sentence, start, mode)
        if before := self._before.match(sentence, first):
            number = self._numbers.read(sentence, before[1], mode)
            if number is None:
                return None
            number = self._numbers.numerals.signed(number, sentence, start, first)
            return number.map(Decimal, number.stop)
        if (number := self._numbers.read(sentence, start, mode)) is None:
            return None
        after = self._after.match(sentence, skip_hyphen(sentence, number.stop + number.joiner))
        if after is None:
            if mode.sure and number.doubt is Doubt.SHARE:  # "half" is not half a percent
                points = number.map(lambda share: plain(share.scaleb(2, EXACT)), number.stop)
                return points.doubting(Doubt.GUESS)
            return number if mode.sure else None
        power, stop = after
        return number.map(lambda value: plain(value.scaleb(power, EXACT)) if power else value, stop)
