"""The `money` type: an exact amount and its currency."""

import re
from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal
from random import Random

from sayso.text.words import Sentence
from sayso.values.base import Resolution
from sayso.values.locales import load_locale
from sayso.values.money import Money
from sayso.values.numbers.claims import EXACT, Claim, Doubt
from sayso.values.numbers.currencies import (
    currency_names,
    currency_signs,
    current_currencies,
    everyday_words,
    former_codes,
    home_currency,
    money_tables,
    rare_words,
)
from sayso.values.numbers.number import NumberType
from sayso.values.numbers.quantity import QuantityType
from sayso.values.numbers.tokens import Mode
from sayso.values.phrases import phrase_key, skip_hyphen
from sayso.values.specs import MoneySpec, NumberSpec

_THREE_DECIMALS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_NO_CENTS = {(mark, dash) for mark in ",.:" for dash in "-\u2013"}  # 5,- €
_Codes = tuple[str, ...]  # the currencies that a name may mean


class MoneyType(QuantityType[Money]):
    _unread = Doubt.NO_MONEY
    _mode = Mode(letters="any")

    def __init__(self, spec: MoneySpec, language: str) -> None:
        super().__init__(language)
        self._spec, self._home = spec, home_currency(language)
        tables, lexer = money_tables(language), self._lexer
        self._table = tables[-1]
        names = currency_names(language)
        leading = [*currency_signs(language), *(w for t in tables for w in t.get("before", ()))]
        leading += [
            word for word in everyday_words(language) if not word.replace(" ", "").isalpha()
        ]
        self._after = lexer.phrases(names)
        self._before = lexer.phrases(
            {word: self._after.meanings[phrase_key(word)] for word in leading}
        )
        self._rare = rare_words(language) | former_codes(language)
        self._coins = lexer.phrases(  # each with its power of ten, and its currency if it has one
            {
                word: (power, None if code == "any" else code)
                for table in tables
                for key, power in (("tenths", -1), ("hundredths", -2))
                for code, words in table.get(key, {}).items()
                for word in words
            }
        )
        self._joiners = lexer.listed([*lexer.table.get("and", ()), *self._table.get("and", ())])
        self._signs = {key for key in self._before.meanings if len(key) == 1 and not key.isalpha()}
        self._after_amount = self._after.first_words | self._coins.first_words | {",", ".", ":"}
        # Few commands hold the last word of a name, and many the first: "new", "us".
        keys = (*self._after.meanings, *self._coins.meanings)
        last = {key.rstrip(" .)").rpartition(" ")[2] for key in keys}
        variants = lexer.table.get("variants", {})
        self._cues = frozenset(last | variants.keys())

    def find(self, sentence: Sentence) -> list[tuple[int, int]]:
        """Amounts with a currency, and bare numbers too: "send 50 to mum"."""
        numbers = self._numbers.find(sentence)
        words = sentence.words
        if self._cues.isdisjoint(words):
            return numbers
        if len(numbers) == 1 and self._is_simple(sentence, *numbers[0]):
            return [(numbers[0][0] - 1, numbers[0][1])]
        named = self._scan(sentence, self._before.first_words, self._after_amount)
        taken = {index for start, stop in named for index in range(start, stop)}
        return sorted(named + [span for span in numbers if taken.isdisjoint(range(*span))])

    def resolve(self, text: str, now: datetime | None = None) -> Resolution:
        claim = self._read_all(Sentence(text)) or Claim(None, 0, self._unread)
        money = claim.value
        if money and claim.doubt is Doubt.GUESS and re.search(r"\d\.\d+,\d|\d,\d+\.\d", text):
            claim = claim._replace(doubt=None)  # 1.234,50 has one reading in any language
        elif money and not claim.doubt and _THREE_DECIMALS.fullmatch(str(money.amount.copy_abs())):
            thousands = Money(Decimal(int(money.amount.scaleb(3, EXACT))), money.currency)
            claim = Claim(money, claim.stop, Doubt.EITHER, (money, thousands))
        return self._resolution(text, claim)

    def describe(self, value: Money) -> str:
        return f"{value.amount:f} {value.currency or ''}".strip()

    def samples(self, rng: Random) -> Iterator[str]:
        home = self._home or "USD"
        name = load_locale(self._language).currencies.get(home, home)
        forms = list(self._table.get("samples") or ["{} €", "{}€", "{} $", *[f"{{}} {name}"] * 4])
        forms += ["{}", "{}", f"{{}} {home}", f"{home} {{}}", "{} eur"]
        bounds = NumberSpec(self._spec.min, self._spec.max)
        failures = 0
        for number in NumberType(bounds, self._language).samples(rng):
            form = rng.choice(forms)
            fits = number[0].isdecimal() or form.startswith("{} ") or form == "{}"
            money, doubt, _ = self.resolve(text := form.format(number))
            if fits and not doubt and money.amount.as_tuple().exponent in (0, -2):
                failures = 0
                yield text
            elif (failures := failures + 1) == 200:  # the bounds leave no room for whole cents
                return

    def _is_simple(self, sentence: Sentence, start: int, stop: int) -> bool:
        """Whether a number has a sign before it, and no other currency is named: most are so."""
        words = sentence.words
        if not start or words[start - 1] not in self._signs or sentence.is_glued(start - 1):
            return False
        if start > 1 and words[start - 2] in self._numbers.numerals.first_words:
            return False
        others = words[: start - 1] + words[stop:]
        return self._cues.isdisjoint(others) and self._numbers.ends_at(sentence, stop - 1)

    def _misfit(self, value: Money) -> str | None:
        return self._spec.misfit(value, self._language)

    def _read(self, sentence: Sentence, start: int, mode: Mode) -> Claim[Money] | None:
        """The amount at word `start`. Unless it is sure to be one, it must name a currency."""
        numerals = self._numbers.numerals
        first = numerals.skip_sign(sentence, start, mode)
        before = self._name(sentence, first, mode, leads=True)
        number = before and self._numbers.read(sentence, before[1], mode)
        if before and number:
            count = (
                numerals.claim(sentence, before[1], mode) if number.doubt is Doubt.RANGE else None
            )
            if count and self._joiners.match(sentence, count.stop):  # "$20 and 43 cents"
                number = count
            if self._numbers.is_article(sentence, before[1], number):
                return None  # "in USD a month"
            if not self._before.match(sentence, first):  # "euros 5"
                number = number.doubting(Doubt.GUESS)
            if first > start and number.value and number.value < 0:
                return None
            number = numerals.signed(number, sentence, start, first)
        else:
            before, number = None, self._numbers.read(sentence, start, mode)
        if not number:
            return None
        if number.doubt is Doubt.NO_NUMBER:  # "cinquante cents" is no number, but it is money
            count = numerals.claim(sentence, start, mode)
            number = count if count and self._coin(sentence, count.stop, mode) else number
        if tuple(sentence.words[number.stop : number.stop + 2]) in _NO_CENTS and all(
            map(sentence.is_glued, (number.stop, number.stop + 1))
        ):
            number = number._replace(stop=number.stop + 2)
        if number.doubt is Doubt.LETTER:
            number = Claim(number.value, number.stop)
        index = skip_hyphen(sentence, number.stop + number.joiner)
        after = self._name(sentence, index, mode)
        if after and self._leads_next_amount(sentence, index, bool(before)):
            after = None
        if not (named := after or before):
            return self._in_coins(sentence, number, index, mode)
        codes, stop = named[0], after[1] if after else number.stop
        if before and after and before[0] != after[0]:
            is_dollar = sentence.words[before[1] - 1] == "$" or before[0][0].endswith("D")
            if is_dollar and self._is_any_dollar(sentence, index, after[1]):  # "C$5 dollars"
                codes = before[0]
            elif not self._is_any_dollar(sentence, first, before[1]):  # but "$5 CAD" names one
                number = number.doubting(Doubt.TWO_CURRENCIES)
        if (before and self._is_word(sentence, first)) or (
            after and self._is_word(sentence, index)
        ):
            number = number.doubting(Doubt.GUESS)
        if number.value is not None and not number.readings:
            number = self._with_change(sentence, number._replace(stop=stop), bool(after), mode)
            stop = number.stop
        if len(codes) == 1:
            number = number.doubting(None if codes[0] in current_currencies() else Doubt.GUESS)
            return number.map(lambda amount: Money(amount, codes[0]), stop)
        claim: Claim[Money] = number.map(lambda amount: Money(amount, None), stop)
        if claim.doubt or claim.value is None:
            return claim
        readings = tuple(Money(claim.value.amount, code) for code in codes)
        return Claim(claim.value, stop, Doubt.WHICH_CURRENCY, readings)

    def _name(
        self, sentence: Sentence, start: int, mode: Mode, leads: bool = False
    ) -> tuple[_Codes, int] | None:
        """A currency's name, and where it stops. In a command, "50 all" and "50 bob" have none."""
        match = (self._before if leads else self._after).match(sentence, start)
        if match is None and leads and mode.sure:
            match = self._after.match(sentence, start)
        if match is None:
            return None
        if match[1] == start + 1:
            return None if self._is_word(sentence, start) and not mode.sure else match
        is_apart = sentence.words[start + 1] == "$" and not sentence.is_glued(start + 1)
        is_word = leads or len(sentence.words[start]) == 1
        return None if is_apart and is_word else match  # "a $5 bill" is not A$5

    def _is_word(self, sentence: Sentence, index: int) -> bool:
        """Whether a name is likelier another word: in "50 all", but not "50 ALL" or "50p"."""
        if sentence.words[index] not in self._rare:
            return False
        after = sentence.words[index + 1 : index + 2]
        leads = bool(after) and after[0][0].isdecimal() and sentence.is_glued(index + 1)
        touches = (sentence.is_glued(index) or leads) and sentence.words[index].isascii()
        in_capitals = sentence.typed(index, index + 1).isupper()
        return not (touches or in_capitals)

    def _is_any_dollar(self, sentence: Sentence, start: int, stop: int) -> bool:
        return (
            stop == start + 1 and everyday_words(self._language).get(sentence.words[start]) == "$"
        )

    def _leads_next_amount(self, sentence: Sentence, index: int, has_currency: bool) -> bool:
        """Whether the currency at `index` is not this amount's, as in "5 $10" or "$5 € 10"."""
        words, match = sentence.words, self._before.match(sentence, index)
        if match is None or match[1] == len(words) or not words[match[1]][0].isdecimal():
            return False
        return has_currency or (sentence.is_glued(match[1]) and not sentence.is_glued(index))

    def _coin(
        self, sentence: Sentence, start: int, mode: Mode
    ) -> tuple[int, str | None, int] | None:
        """A coin's power of ten and currency, and where its name stops."""
        match = self._coins.match(sentence, start)
        if match is None or (self._is_word(sentence, start) and not mode.sure):
            return None
        return *match[0], match[1]

    def _in_coins(
        self, sentence: Sentence, number: Claim[Decimal], index: int, mode: Mode
    ) -> Claim[Money] | None:
        """An amount that names no currency: "50 cents", or a bare number."""
        if (coin := self._coin(sentence, index, mode)) is None:
            bare: Claim[Money] = number.map(lambda amount: Money(amount, None), number.stop)
            return bare.doubting(number.doubt) if mode.sure else None
        power, code, stop = coin
        amount: Claim[Decimal] = number.map(lambda count: count.scaleb(power, EXACT), stop)
        if power == -1 and amount.value is not None and not amount.readings:
            amount = self._with_change(sentence, amount, True, mode, place=-2)
        return amount.map(lambda value: Money(value, code or self._home), amount.stop)

    def _with_change(
        self, sentence: Sentence, amount: Claim[Decimal], named: bool, mode: Mode, place: int = -1
    ) -> Claim[Decimal]:
        """With the coins that follow it: "and fifty cents", or the 50 of "12 dollars 50".

        `named`: a unit's name has just ended. `place`: the largest power of ten that may follow.
        """
        words, stop, whole = sentence.words, amount.stop, amount.value
        if whole is None or stop == len(words) or (place == -1 and whole != int(whole)):
            return amount

        def added(change: Decimal) -> Decimal:
            return EXACT.add(whole, change.copy_sign(whole))

        half = self._lexer.added_fraction(sentence, stop, mode) if named and place == -1 else None
        if half and half.stop:
            return Claim(added(half.value), half.stop, amount.doubt or half.doubt)
        joiner = self._joiners.match(sentence, stop)
        index = joiner[1] if joiner else stop
        count = self._numbers.numerals.claim(sentence, index, Mode())
        if count is None or count.value is None or count.doubt or count.value not in range(1, 100):
            return amount
        if coin := self._coin(sentence, count.stop, mode._replace(sure=True)):
            power, _, end = coin
            total = Claim(added(count.value.scaleb(power, EXACT)), end, amount.doubt)
            return (
                self._with_change(sentence, total, True, mode, -2)
                if power == place == -1
                else total
            )
        is_last = count.stop == len(words) or words[count.stop] in ".,!?"
        is_free = is_last or not (
            self._name(sentence, count.stop, mode)
            or (sentence.is_glued(count.stop) and words[count.stop].isascii())
        )
        if (
            not (is_free and self._numbers.counts_nothing(sentence, count.stop))
            or words[index] in self._lexer.articles
        ):
            return amount
        is_usual = named and not joiner
        if not (is_usual or is_last):
            return amount  # in a command, "$20 15 times" has two numbers
        cents = added(count.value.scaleb(-2, EXACT))
        if count.value >= 10 or words[index][0] == "0" or place == -2:
            return Claim(cents, count.stop, amount.doubt).doubting(
                None if is_usual else Doubt.GUESS
            )
        tenths = added(count.value.scaleb(-1, EXACT))
        if "tenths" in self._table:  # 三块五 is 3.5, and 三块零五 is 3.05
            return Claim(cents if joiner else tenths, count.stop, amount.doubt)
        return Claim(cents, count.stop, Doubt.EITHER, (cents, tenths))
