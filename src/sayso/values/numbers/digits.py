"""Numbers in digits, with the separators of a language."""

import re
from decimal import Decimal

from sayso.text.words import Sentence
from sayso.values.base import Resolution
from sayso.values.locales import load_locale

MAX_DIGITS = 60

_NO_BREAK_SPACES = ("\u00a0", "\u202f", "\u2009")
_LATER_GROUP = re.compile(r"\d{3}(?:[.,]\d+)?")


class _Style:
    """One way to use the point and the comma."""

    def __init__(self, decimal: str, group_size: int = 3) -> None:
        group = "," if decimal == "." else "."
        self._group = group
        self._valid = re.compile(
            rf"(?:\d*|(?!0)\d{{1,3}}(?:[{group}]\d{{{group_size},3}})*[{group}]\d{{3}})"
            rf"(?:[{decimal}]\d+)?"
        )

    def read(self, digits: str) -> Decimal | None:
        if not self._valid.fullmatch(digits):
            return None
        return Decimal(digits.replace(self._group, "").replace(",", "."))


class Digits:
    """Reads and writes digits as one language groups them."""

    def __init__(self, language: str) -> None:
        self.decimal, self.group, group_size = ".", ",", 3
        if language != "en":
            locale = load_locale(language)
            symbols = locale.number_symbols["latn"]
            self.decimal = "," if symbols["decimal"] == "," else "."
            self.group = " " if symbols["group"].isspace() else symbols["group"]
            group_size = locale.decimal_formats[None].grouping[1]  # 2 in India
        self._own = _Style(self.decimal, min(group_size, 3))
        self._foreign = _Style("," if self.decimal == "." else ".")
        self._gaps = {*_NO_BREAK_SPACES, "'", "\u2019", *([" "] if self.group == " " else [])}

    def gather(self, sentence: Sentence, start: int) -> tuple[str, int]:
        """The digits at word `start` with their later groups ("1 500"), and where they stop."""
        words, stop = sentence.words, start + 1
        digits = last = words[start]
        if len(digits) > 3 or digits[0] == "0":
            return digits, stop
        while last.isdecimal() and stop < len(words):
            group = stop + (words[stop] == "'")
            if group == len(words) or not _LATER_GROUP.fullmatch(words[group]):
                break
            if sentence.text[sentence.ends[stop - 1] : sentence.starts[group]] not in self._gaps:
                break
            last, stop = words[group], group + 1
            digits += last
        return digits, stop

    def read(self, digits: str) -> Resolution:
        if len(digits) > MAX_DIGITS:
            return Resolution(None, f"a number may have at most {MAX_DIGITS} digits")
        if digits.isdecimal():
            return Resolution(Decimal(digits))
        if (value := self._own.read(digits)) is not None:
            if self.group == " " and self.decimal == "," and "." in digits and "," not in digits:
                return Resolution(value, f"read '{digits}' as {value:f}")
            return Resolution(value)
        if (value := self._foreign.read(digits)) is None:
            return Resolution(None, f"the separators in '{digits}' make no number")
        if self.group == " " and "," not in digits:  # the point has no other use there
            return Resolution(value)
        return Resolution(value, f"read '{digits}' as {value:f}")

    def write(self, value: Decimal, grouped: bool = False) -> str:
        text = f"{value:,f}" if grouped else f"{value:f}"
        return text.translate({ord(","): self.group, ord("."): self.decimal})
