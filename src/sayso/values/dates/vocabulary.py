"""A language's date words, as the symbols that the grammar is written in.

A table maps a gloss, which is one or more symbols, to the phrases that mean it.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from sayso.errors import SaysoError
from sayso.languages import load_language
from sayso.text.words import Sentence, fold
from sayso.values.dates.expressions import (
    NOW,
    UNITS,
    UNREAD,
    Clock,
    Number,
    Part,
    Portion,
    Relative,
    When,
    Which,
)
from sayso.values.locales import load_locale
from sayso.values.phrases import Phrases, phrase_key, plainly

MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


class Symbol(NamedTuple):
    category: str
    value: Any = None
    weight: int = 0  # evidence that a date is meant: 2 is enough by itself


_DAYS = ("three_days_ago", "ereyesterday", "yesterday", "today", "tomorrow", "overmorrow")
_PARTS = {
    **{"small_hours": (0, 6), "morning": (6, 12), "lunchtime": (12, 14), "afternoon": (12, 18)},
    **{"evening": (18, 24), "night": (18, 24, 27), "overnight": (22, 30, 30)},
}
_WHICH = {
    **{"this": Which(0), "next": Which(1), "last": Which(-1), "after_next": Which(2)},
    **{"before_last": Which(-2), "coming": Which(1, True), "past": Which(-1, True)},
}
_SIDES = ("since", "starting", "after", "before", "until", "by")
_LEADING = {  # each also has a form that follows its operand, NAME_post
    **{name: Symbol("which", which) for name, which in _WHICH.items()},
    **{side: Symbol("side", side) for side in _SIDES},
    **{name: Symbol("portion", Portion(n)) for n, name in enumerate(("early", "mid", "late"))},
    "ago": Symbol("shift", -1),
    "hence": Symbol("shift", 1),
    **{name: Symbol(name) for name in ("at", "about", "from", "to", "between", "within", "final")},
    **{name: Symbol(name) for name in ("minutes_past", "minutes_to")},
}
_SURE_MARKS = ("oclock", "h", "day_mark", "month_mark", "every", "each")
_MARKS = ("th", "year_mark", "hour_mark", "at_hour", "half_to", "q")
_LINKS = (
    *(":", "/", "-", "+", ",", ".", "'"),
    *("open", "close", "t", "utc", "zone_time", "era", "era_start"),
    *("the", "the_day", "a", "of", "on", "in", "for", "and", "but", "or", "except", "onwards"),
    *("plus", "minus", "half_past", "ordinal_mark", "week_later", "partly", "unclear", "other"),
)
SYMBOLS = {
    **{name: Symbol("month", number, 2) for number, name in enumerate(MONTHS, 1)},
    **{name: Symbol("weekday", number, 2) for number, name in enumerate(WEEKDAYS)},
    **{d: Symbol("when", When(Relative("day", Which(n))), 2) for n, d in enumerate(_DAYS, -3)},
    **{name: Symbol("part", Part(*hours), 1) for name, hours in _PARTS.items()},
    **{
        name: Symbol("when", When(season=number), 1)
        for number, name in enumerate(("spring", "summer", "autumn", "winter"))
    },
    **{unit: Symbol("unit", unit) for unit in UNITS},
    **_LEADING,
    **{f"{n}_post": s._replace(category=f"{s.category}_post") for n, s in _LEADING.items()},
    **{name: Symbol(name) for name in (*_MARKS, *_LINKS)},
    "irregular": Symbol("repeat", UNREAD, 2),
    "movable_day": Symbol("value", UNREAD, 2),
    "now": Symbol("when", NOW),
    "noon": Symbol("clock", Clock(12, style="24h"), 2),
    "midnight": Symbol("clock", Clock(24, style="24h"), 2),
    "am": Symbol("meridiem", "am", 2),
    "pm": Symbol("meridiem", "pm", 2),
    "am_pre": Symbol("meridiem_pre", "am", 2),
    "pm_pre": Symbol("meridiem_pre", "pm", 2),
    "half_hour": Symbol("fraction", 30, 1),
    "quarter_hour": Symbol("fraction", 15, 1),
    "three_quarters": Symbol("fraction", 45, 1),
    **{name: Symbol(name, None, 2) for name in _SURE_MARKS},
}
# Every date has a word of one of these categories, or digits in a date's form.
_ANCHORS = frozenset(
    {"month", "weekday", "when", "part", "unit", "clock", "meridiem", "fraction", "nth"}
    | {"minutes_past", "shift_post", "repeat", "value", *_MARKS, *_SURE_MARKS}
)
_RELATIVE = {
    **{"2 day ago": "ereyesterday", "1 day ago": "yesterday", "0 day ago": "today"},
    **{"in 1 day": "tomorrow", "in 2 day": "overmorrow", "0 second ago": "now"},
    **{
        form.format(unit): f"{which} {unit}"
        for form, which in (("1 {} ago", "last"), ("0 {} ago", "this"), ("in 1 {}", "next"))
        for unit in ("week", "month", "year")
    },
}

Meanings = list[tuple[Symbol, ...]]


@cache
def common_table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("common.toml").read_text(encoding="utf-8"))


class Vocabulary:
    def __init__(self, language: str) -> None:
        own = load_language(language).table("dates")
        self.table = own or _borrowed_table(language)
        self.is_borrowed = not own
        self.habits = _habits(language, self.table)
        self.ordinary = frozenset(_keys(self.table.get("ordinary", "")))
        self.meanings = self._read(common_table()["words"]) | self._read(self.table["words"])
        self.endings = self._read(self.table.get("endings", {}))
        for ending, meanings in self.endings.items():  # 3'te, 15te
            for key in (ending, f"' {ending}"):
                self.meanings.setdefault(key, meanings)
        self.unfinished = {
            key[:index] for key in self.meanings for index, char in enumerate(key) if char == " "
        }
        self.words = {word for key in self.meanings for word in key.split()}
        self.anchors = self._find_anchors()
        cues = self.table.get("direction", {})
        signs = {"past": -1, "future": 1, "either": 0}
        self.directions = Phrases(
            _with_plain_spellings({k: signs[d] for d in cues for k in _keys(cues[d])})
        )

    def phrases_for(self, gloss: str) -> list[str]:
        """The language's own words for a gloss, the usual one first."""
        phrases: str = self.table["words"].get(gloss, "")
        return phrases.split("|") if phrases else []

    def _find_anchors(self) -> set[str]:
        """One word of each phrase that a date may hang on, as rare a word as can be told."""
        hence = (SYMBOLS["hence"],) if self.is_borrowed else None  # its units are not all listed
        phrases = [
            key.split()
            for key, meanings in self.meanings.items()
            if any(map(_is_anchor, meanings)) or hence in meanings
        ]
        anchors = {words[0] for words in phrases if len(words) == 1}
        return anchors | {max(reversed(ws), key=len) for ws in phrases if anchors.isdisjoint(ws)}

    def _read(self, glosses: dict[str, str]) -> dict[str, Meanings]:
        meanings: dict[str, Meanings] = {}
        for gloss, phrases in glosses.items():
            symbols = tuple(map(_symbol, gloss.split()))
            for key in _keys(phrases):
                meaning = symbols
                if key in self.ordinary:  # then the whole phrase is half the evidence
                    meaning = tuple(s._replace(weight=int(not n)) for n, s in enumerate(symbols))
                if meaning not in meanings.setdefault(key, []):
                    meanings[key].append(meaning)
        return _with_plain_spellings(meanings)


def _keys(phrases: str) -> list[str]:
    """A word or a mark by itself is its own key, which saves loading time."""
    return [
        fold(phrase)
        if len(phrase) == 1 or (phrase.isascii() and phrase.isalpha())
        else phrase_key(phrase)
        for phrase in filter(None, phrases.split("|"))
    ]


def _with_plain_spellings[T](table: dict[str, T]) -> dict[str, T]:
    """People leave accents out, and a capital I folds to i, not to the Turkish ı."""
    return {plainly(key): value for key, value in table.items()} | table


def _is_anchor(meaning: tuple[Symbol, ...]) -> bool:
    categories = [symbol.category for symbol in meaning]
    return not _ANCHORS.isdisjoint(categories) or "the_day" in categories[1:]  # "du 13 au 18"


def _symbol(name: str) -> Symbol:
    if name in SYMBOLS:
        return SYMBOLS[name]
    if name.isdecimal():
        return Symbol("n", Number(int(name)))
    if name.removesuffix("th").lstrip("-").isdecimal():
        return Symbol("nth", Number(int(name[:-2])))
    if "/" in name:
        return Symbol("zone", (name,))
    raise SaysoError(f"dates.toml has the unknown symbol '{name}'. docs/dates.md lists them.")


def _habits(language: str, table: dict[str, Any]) -> frozenset[str]:
    """The switches that turn rules on. A region has its own order of day and month."""
    habits = set(table["habits"])
    orders = {"day_first", "month_first"}
    if load_language(language).code != load_language(language).base or not habits & orders:
        form = load_locale(language).date_formats["short"].pattern
        order = "day_first" if form.find("d") < form.find("M") else "month_first"
        habits = habits - orders | {order}
    return frozenset(habits)


def _borrowed_table(language: str) -> dict[str, Any]:
    """Only dateparser's word lists are used: its parser guesses where it should refuse."""
    from babel.core import get_global
    from dateparser.languages.loader import default_loader

    base, info = load_language(language).base, dict[str, Any]()
    variants = [code for code, parent in get_global("parent_exceptions").items() if parent == base]
    for code in (base, *variants):  # Norwegian is listed as Bokmål
        try:
            info = default_loader.get_locale(code).info
            break
        except ValueError:  # digits are still read
            continue
    words = {unit: info.get(unit, []) for unit in UNITS}
    words |= {"hence": info.get("in", []), "ago": info.get("ago", [])}
    words["ago_post"] = words["ago"]
    ordinary = []
    for gloss in (*WEEKDAYS, *MONTHS):
        names = [name.lower() for name in info.get(gloss, ())]
        words[gloss] = [name for name in names if not (name.isascii() and len(name) < 3)]
        for name in names:  # an abbreviation may be an ordinary word
            if name.endswith(".") or any(n != name and n.startswith(name) for n in names):
                ordinary.append(name)
    for form, names in info.get("relative-type", {}).items():
        if form in _RELATIVE:
            words[_RELATIVE[form]] = names
    return {
        "habits": ["24h", "dotted_days"],
        "ordinary": "|".join(ordinary),
        "words": {gloss: "|".join(names).lower() for gloss, names in words.items()},
    }


def direction_of(sentence: Sentence, cues: Phrases[int]) -> set[int]:
    """Whether a command's wording looks back (-1), ahead (1), both or neither."""
    matches = (cues.match(sentence, start) for start in range(len(sentence.words)))
    ways = {match[0] for match in matches if match}
    return {-1, 1} if ways == {0} else ways - {0}  # "have we" may be about what we have now
