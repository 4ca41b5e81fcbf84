"""Numbers in digits, with the separators of a language."""

import re
from decimal import Decimal

from sayso.languages import load_language
from sayso.text.words import Sentence
from sayso.values.locales import load_locale
from sayso.values.numbers.claims import MAX_DIGITS, Doubt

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
        # A folder's own separators spare the loading of the CLDR, but a region may differ.
        known = load_language(language)
        self.decimal: str
        self.group: str
        if known.code == known.base and (own := known.table("numbers").get("separators")):
            self.decimal, self.group, group_size = own["decimal"], own["group"], 3
        else:
            locale = load_locale(language)
            symbols = locale.number_symbols["latn"]
            self.decimal = "," if symbols["decimal"] == "," else "."
            self.group = " " if symbols["group"].isspace() else symbols["group"]
            group_size = locale.decimal_formats[None].grouping[1]  # 2 in India
        self._own = _Style(self.decimal, min(group_size, 3))
        self._foreign = (_Style("," if self.decimal == "." else "."), _Style(self.decimal, 2))
        self._gaps = {*_NO_BREAK_SPACES, "'", "\u2019", *([" "] if self.group == " " else [])}

    def gather(self, sentence: Sentence, start: int, sure: bool) -> tuple[str, int, bool]:
        """The digits at word `start` with their later groups ("1 500"), and where they stop.

        Where the language has no such gaps, "10 000" is still taken for one number, and so is
        "5 100" if the text is `sure` to be one. The last result says that this was a guess.
        """
        words, stop, guessed = sentence.words, start + 1, False
        digits = last = words[start]
        if links_digits(sentence, stop, "."):  # a full-width point is a word of its own
            return f"{digits}.{words[stop + 1]}", stop + 2, guessed
        if len(digits) > 3 or digits[0] == "0":
            return digits, stop, guessed
        while last.isdecimal() and stop < len(words):
            group = stop + (words[stop] == "'")
            if group == len(words) or not _LATER_GROUP.fullmatch(words[group]):
                break
            gap = sentence.text[sentence.ends[stop - 1] : sentence.starts[group]]
            if gap not in self._gaps:
                could_stand_alone = words[group][0] != "0" and stop == start + 1
                if gap != " " or (could_stand_alone and not sure):
                    break
                guessed = True
            last, stop = words[group], group + 1
            digits += last
        return digits, stop, guessed

    def read(self, digits: str) -> tuple[Decimal | None, Doubt | None]:
        if len(digits) > MAX_DIGITS:
            return None, Doubt.TOO_LONG
        if digits.isdecimal():
            return Decimal(digits), None
        spaced = self.group == " " and "," not in digits  # so the point has no set use
        if (value := self._own.read(digits)) is not None:
            return value, Doubt.GUESS if spaced and self.decimal == "," and "." in digits else None
        for style in self._foreign:
            if (value := style.read(digits)) is not None:
                return value, None if spaced and style is self._foreign[0] else Doubt.GUESS
        return None, Doubt.NO_NUMBER

    def write(self, value: Decimal, grouped: bool = False) -> str:
        text = f"{value:,f}" if grouped else f"{value:f}"
        return text.translate({ord(","): self.group, ord("."): self.decimal})


def links_digits(sentence: Sentence, index: int, marks: frozenset[str] | str) -> bool:
    """Whether word `index` is one of `marks`, with digits touching it on both sides."""
    words = sentence.words
    return (
        0 < index < len(words) - 1
        and words[index] in marks
        and words[index - 1][-1].isdecimal()
        and words[index + 1][0].isdecimal()
        and sentence.is_glued(index)
        and sentence.is_glued(index + 1)
    )
