"""The `money` type: an exact amount and its currency."""

import re
from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal
from random import Random
from typing import NamedTuple

from sayso.text.words import Sentence
from sayso.values.base import Resolution
from sayso.values.locales import base_language, load_locale
from sayso.values.money import Money
from sayso.values.numbers.currencies import CURRENCY_WORDS, currency_of, home_currency
from sayso.values.numbers.number import NumberType
from sayso.values.numbers.numerals import EXACT, OPENERS, PART_OF_WHAT, numerals_of
from sayso.values.phrases import Phrases, find_all, skip_hyphen
from sayso.values.specs import NumberSpec


class _Sum(NamedTuple):
    money: Money | None
    stop: int
    doubt: str | None


_BEFORE_DOLLAR_SIGN = {
    **{"us": "USD", "c": "CAD", "ca": "CAD", "a": "AUD", "au": "AUD"},
    **{"nz": "NZD", "hk": "HKD", "s": "SGD", "r": "BRL", "mx": "MXN"},
}
_DOLLARS = {
    **{"us": "USD", "american": "USD", "canadian": "CAD", "australian": "AUD"},
    **{"new zealand": "NZD", "hong kong": "HKD", "singapore": "SGD"},
}
_LONG_NAMES = {
    **{f"{place} dollar{s}": code for place, code in _DOLLARS.items() for s in ("", "s")},
    **{"swiss francs": "CHF", "pounds sterling": "GBP", "british pounds": "GBP"},
    **{"japanese yen": "JPY", "mexican pesos": "MXN", "tl": "TRY", "人民币": "CNY"},
    **{"元": "CNY", "块": "CNY", "块钱": "CNY", "美元": "USD", "欧元": "EUR", "日元": "JPY"},
}
_HUNDREDTHS = frozenset({"cent", "cents", "¢", "centimes", "pence", "penny"})
_THREE_DECIMALS = re.compile(r"[1-9]\d{0,2}\.\d{3}")


class MoneyType:
    def __init__(self, language: str) -> None:
        self._language = language
        self._numerals = numerals_of(language)
        names = {word: currency_of(word, language) for word in CURRENCY_WORDS}
        self._names = Phrases(names | _LONG_NAMES)

    def find(self, sentence: Sentence) -> list[tuple[int, int]]:
        """Amounts with a currency, and bare numbers too: "send 50 to mum"."""
        numbers = self._numerals.find(sentence)
        words = sentence.words
        if self._names.first_words.isdisjoint(words) and _HUNDREDTHS.isdisjoint(words):
            return numbers
        bare = dict(numbers)

        def stop_of(start: int) -> int | None:
            found = self._read(sentence, start)
            return found.stop if found else bare.get(start)

        return find_all(sentence, stop_of)

    def resolve(self, text: str, now: datetime | None = None) -> Resolution:
        sentence = Sentence(text)
        words = sentence.words
        found = self._read(sentence, 0, sure=True) if words else None
        if found is None or found.stop < len(words):
            return Resolution(None, f"'{text}' is not one amount of money")
        money, _, doubt = found
        if money and doubt and any("." in word and "," in word for word in words):
            doubt = None  # 1.234,50 has one reading in any language
        if money and not doubt and _THREE_DECIMALS.fullmatch(str(money.amount.copy_abs())):
            thousands = Money(Decimal(int(money.amount.scaleb(3, EXACT))), money.currency)
            return Resolution(money, f"read '{text}' as {money.amount}", (money, thousands))
        return Resolution(money, doubt)

    def describe(self, value: Money) -> str:
        return f"{value.amount:f} {value.currency or ''}".strip()

    def samples(self, rng: Random) -> Iterator[str]:
        home = home_currency(self._language) or "USD"
        if base_language(self._language) == "en":
            forms = ["${}"] * 5 + ["{} dollars"] * 3 + ["{} bucks", "{}$", "€{}", "£{}", "{} euros"]
        else:
            forms = ["{} €", "{}€", "{} $"]
            name = load_locale(self._language).currencies.get(home, home)
            forms += ["{}元" if home == "CNY" else f"{{}} {name}"] * 4
        forms += ["{}", "{}", f"{{}} {home}", f"{home} {{}}", "{} eur"]
        for number in NumberType(NumberSpec(), self._language).samples(rng):
            form = rng.choice(forms)
            fits = number[0].isdecimal() or form.startswith("{} ") or form == "{}"
            money, doubt, _ = self.resolve(text := form.format(number))
            if fits and not doubt and money.amount.as_tuple().exponent in (0, -2):
                yield text

    def _read(self, sentence: Sentence, start: int, sure: bool = False) -> _Sum | None:
        """The amount at word `start`. Unless `sure`, it must name a currency."""
        words = sentence.words
        signed = words[start] in ("minus", "negative") or (
            words[start] in ("-", "\u2013")
            and (not sentence.is_glued(start) or words[start - 1] in OPENERS)
            and start + 1 < len(words)
            and sentence.is_glued(start + 1)
        )
        currency, index = self._read_prefix(sentence, start + signed) or (None, start)
        number = self._numerals.read(sentence, index, sure=True)
        if number is None:
            return None
        amount, stop, doubt = number
        if amount is not None and amount < 0 and currency and signed:
            return None
        suffix = self._names.match(sentence, after := skip_hyphen(sentence, stop))
        if suffix and not self._leads_next_amount(sentence, after, currency):
            both_named = currency and words[index - 1] != "$" and suffix[0] != currency
            doubt = "two currencies are named" if both_named else doubt
            if not (currency and words[after] in ("dollar", "dollars")):  # "C$5 dollars"
                currency = suffix[0]
            stop = suffix[1]
        elif not currency and after < len(words) and words[after] in _HUNDREDTHS:
            currency = "GBP" if words[after].startswith("pen") else home_currency(self._language)
            amount, stop = amount and amount.scaleb(-2, EXACT), after + 1
        elif not currency and not sure:
            return None
        if amount is None:
            return _Sum(None, stop, doubt)
        if cents := self._read_cents(sentence, stop):
            amount, stop = EXACT.add(amount, cents[0].copy_sign(amount)), cents[1]
        if signed and index > start:
            amount = amount.copy_negate()
        return _Sum(
            Money(amount, currency), stop, None if currency and doubt == PART_OF_WHAT else doubt
        )

    def _read_prefix(self, sentence: Sentence, index: int) -> tuple[str | None, int] | None:
        """A sign or code before an amount, and where it stops."""
        words = sentence.words
        if index + 1 >= len(words):
            return None
        word = words[index]
        if word in _BEFORE_DOLLAR_SIGN and words[index + 1] == "$" and sentence.is_glued(index + 1):
            return _BEFORE_DOLLAR_SIGN[word], index + 2
        code = CURRENCY_WORDS.get(word)
        if code and (word == code.lower() or not word.isalpha()):
            return self._names.meanings[word], index + 1
        return None

    def _leads_next_amount(self, sentence: Sentence, index: int, currency: str | None) -> bool:
        """Whether the currency at `index` is not this amount's, as in "5 $10" or "$5 € 10"."""
        words = sentence.words
        if self._read_prefix(sentence, index) is None or not words[index + 1][0].isdecimal():
            return False
        return bool(currency) or (sentence.is_glued(index + 1) and not sentence.is_glued(index))

    def _read_cents(self, sentence: Sentence, index: int) -> tuple[Decimal, int] | None:
        """The end of "five dollars and fifty cents"."""
        words = sentence.words
        number = self._numerals.read(sentence, index + (words[index : index + 1] == ["and"]))
        if number is None or number.value is None or number.doubt or not 0 < number.value < 100:
            return None
        if number.stop == len(words) or words[number.stop] not in _HUNDREDTHS:
            return None
        return number.value.scaleb(-2, EXACT), number.stop + 1
