"""The ways to say a day, a time, or a range of them. Nothing here knows today's date."""

import re
from typing import NamedTuple

from sayso.values.dates.glossary import DAYS_FROM_TODAY, MONTHS, WEEKDAYS, Gloss
from sayso.values.locales import base_language
from sayso.values.numbers.duration import DurationType, Length
from sayso.values.numbers.numerals import numerals_of
from sayso.values.specs import DurationSpec

ZONES = {
    **dict.fromkeys(("utc", "gmt", "z"), "UTC"),
    **dict.fromkeys(("et", "est", "edt", "eastern"), "America/New_York"),
    **dict.fromkeys(("ct", "cst", "cdt"), "America/Chicago"),
    **dict.fromkeys(("mst", "mdt"), "America/Denver"),
    **dict.fromkeys(("pt", "pst", "pdt", "pacific"), "America/Los_Angeles"),
    **dict.fromkeys(("cet", "cest"), "Europe/Paris"),
    "bst": "Europe/London",
    "jst": "Asia/Tokyo",
}

_PARTS = {
    "MONTH": f"(?P<month>{'|'.join((*MONTHS, *(name[:3] for name in MONTHS)))})",
    "WEEKDAY": f"(?P<weekday>{'|'.join((*WEEKDAYS, *(name[:3] for name in WEEKDAYS)))})",
    "RELATIVE": f"(?P<relative>{'|'.join(DAYS_FROM_TODAY)})",
    "ZONE": f"(?P<zone>{'|'.join(ZONES)})",
    "WHICH": "(?P<which>this|next|last)",
    "DAY": r"(?P<day>\d\d?)",
    "YEAR": r"(?P<year>(?:19|20|21)\d\d)",
    "HOUR": r"(?P<hour>\d\d?)",
    "MINUTE": r"(?P<minute>\d\d)",
    "MERIDIEM": "(?P<meridiem>am|pm)",
    "NO_CLOCK": r"(?! (?:: \d|[ap]m |oclock |h ))",
}


class _Rule(NamedTuple):
    kind: str  # a moment has at most one of each kind
    weight: int  # 2: a date for certain; 1: with more evidence; 0: no evidence by itself
    pattern: re.Pattern[str]


def _rule(kind: str, weight: int, pattern: str) -> _Rule:
    return _Rule(
        kind, weight, re.compile(re.sub("[A-Z_]{3,}", lambda m: _PARTS[m[0]], pattern) + " ")
    )


_RULES = (  # the first that matches is taken
    _rule("day", 2, "RELATIVE"),
    _rule("day", 0, "(?P<now>now)"),
    _rule("day", 2, r"YEAR [-/] (?P<month>\d\d?) [-/] DAY"),
    _rule("day", 2, r"YEAR year MONTH(?: DAY(?: th)?)?"),
    _rule("day", 2, r"(?P<one>\d\d?)(?:\.| [-/] )(?P<two>\d\d?)(?:\.| [-/] )YEAR"),
    _rule("day", 2, r"(?P<one>\d\d?) / (?P<two>\d\d?) / (?P<year>\d\d)"),
    _rule("day", 1, r"(?P<one>\d\d?) / (?P<two>\d\d?)"),
    _rule("day", 2, r"(?:the )?DAY(?: th| \.| -)?(?: of)? MONTH(?:(?: ,| of| -)? YEAR)?"),
    _rule("day", 2, r"MONTH(?: \.)?(?: the)? DAY(?: th)?NO_CLOCK(?:(?: ,)? YEAR)?"),
    _rule("day", 2, "MONTH(?: of)? YEAR"),
    _rule("day", 2, "(?:the )?WHICH (?P<period>weekend|week|month|year)"),
    _rule("day", 1, "(?:the )?(?P<period>weekend)"),
    _rule("day", 2, "WHICH MONTH"),
    _rule("day", 2, "MONTH"),
    _rule("day", 1, "(?:the )?DAY th"),
    _rule("weekday", 2, "(?:the )?WHICH WEEKDAY"),
    _rule("weekday", 2, "(?:the )?WEEKDAY(?: (?P<which>next|last)(?! (?:week|month|year) ))?"),
    _rule("clock", 2, "(?P<named>noon|midnight)"),
    _rule("clock", 2, "(?P<fraction>half past|half to|quarter past|quarter to) HOUR(?: MERIDIEM)?"),
    _rule(
        "clock",
        2,
        r"HOUR (?P<colon>:) MINUTE(?: : (?P<second>\d\d)(?:\.\d+)?)?(?: MERIDIEM| oclock| h)?",
    ),
    _rule("clock", 2, r"HOUR(?:[. ]?MINUTE)?(?: oclock)? MERIDIEM"),
    _rule("clock", 2, r"(?P<twelve>12) (?P<named>noon|midnight)"),
    _rule("clock", 2, r"HOUR(?:\.(?P<dotted>\d\d))? oclock(?: MINUTE(?: minutes)?)?"),
    _rule("clock", 0, r"HOUR (?P<h>h)(?: MINUTE)?"),
    _rule("clock", 0, r"HOUR(?:[. ]MINUTE)?(?P<bare>)"),
    _rule("part", 2, "(?P<today>this) (?P<part>morning|afternoon|evening)"),
    _rule("part", 1, "(?:in the )?(?P<part>morning|afternoon|evening|night)"),
    _rule("zone", 0, r"(?:(?:utc|gmt) )?(?P<offset>[-+] \d\d : \d\d)(?![ap]m)(?P<iso>)"),
    _rule("zone", 0, r"(?:utc|gmt) (?P<offset>[-+] \d\d?)"),
    _rule("zone", 0, "ZONE"),
)
_LINK = re.compile(r"(?:, )?(?:(?:at|on|of|t) )?")
_LEAD = re.compile(r"(?:(?:at|on|in|by|for|during) )?")
_SHIFT_BEFORE = re.compile(r"(?:the )?(in|ago|next|last) ")
_SHIFT_AFTER = re.compile(r"(ago|later) ")
_RANGE_START = re.compile(r"(?:(from|between) )?")
_ALSO_WORDS = frozenset({"may", "march", "august", *(name[:3] for name in (*MONTHS, *WEEKDAYS))})
_FIRST_WORDS = frozenset(
    {*MONTHS, *WEEKDAYS, *DAYS_FROM_TODAY, *_ALSO_WORDS}
    | {"the", "this", "next", "last", "in", "ago", "from", "between", "now", "half", "quarter"}
    | {"noon", "midnight", "morning", "afternoon", "evening", "weekend"}
)
_CLOCK_UNITS = frozenset({"h", "hr", "hrs", "hour", "hours", "min", "mins", "minutes"})


class Shift(NamedTuple):
    """A distance from now: "in 3 days", "2 hours ago", "the last 7 days"."""

    length: Length
    sign: int
    by_clock: bool  # elapsed time, not days of the calendar
    whole_span: bool  # everything from now to then
    doubt: str | None


class Moment(NamedTuple):
    fields: dict[str, str]  # the rules' named groups
    shift: Shift | None
    weight: int
    end: int  # an offset of the glossed line


def _is_range(first: Moment, second: Moment) -> bool:
    """A bare number needs an hour or a day at the other end: "9 to 11am", not "send 5 to may"."""
    if first.fields.keys() == {"hour", "bare"} and second.fields.keys().isdisjoint(
        ("hour", "named", "day")
    ):
        return False
    return first.weight + second.weight >= 2


class Grammar:
    def __init__(self, language: str) -> None:
        self._durations = DurationType(DurationSpec(), language)
        self._numerals = numerals_of(language)
        self._english = base_language(language) == "en"

    def may_start(self, gloss: Gloss, index: int) -> bool:
        """A quick test that spares most words a trial of every rule."""
        glossed = gloss.line[gloss.offsets[index] : gloss.offsets[index + 1]].partition(" ")[0]
        if glossed in _FIRST_WORDS or glossed[:1].isdecimal():
            return True
        return self._numerals.may_start(gloss.sentence.words[index])

    def read(self, gloss: Gloss, at: int, sure: bool) -> list[Moment]:
        """The moment at an offset, or the two that bound a range. `sure`: the text is a date."""
        line = gloss.line
        opening = _RANGE_START.match(line, at)
        assert opening is not None
        first = self._read_moment(gloss, opening.end(), sure)
        if first is None:
            return []
        links = ("and ",) if opening[1] == "between" else ("to ", "- ", "at " * bool(opening[1]))
        for link in filter(None, links):
            if line.startswith(link, first.end):
                second = self._read_moment(gloss, first.end + len(link), sure)
                if second and (sure or _is_range(first, second)):
                    return [first, second]
        enough = sure or (first.weight >= 2 and not opening[1])
        return [first] if enough and opening[1] != "between" else []

    def _read_moment(self, gloss: Gloss, at: int, sure: bool) -> Moment | None:
        line, fields, kinds, weight = gloss.line, dict[str, str](), set[str](), 0
        shift, end = None, at
        while True:
            link = (_LINK if kinds else _LEAD).match(line, end)
            assert link is not None
            if "day" not in kinds and (shifted := self._read_shift(gloss, end)):
                shift, end = shifted
                kinds.add("day")
                weight += 2
                continue
            if not kinds and link[0] and not sure:  # a span leaves out its preposition
                return None
            hour_expected = sure or link[0].endswith("at ")
            for rule in _RULES:
                match = None if rule.kind in kinds else rule.pattern.match(line, link.end())
                if match and self._may_follow(match, rule, kinds, fields, hour_expected):
                    break
            else:
                break
            assert match is not None
            fields |= {name: text for name, text in match.groupdict().items() if text is not None}
            kinds.add(rule.kind)
            weight += self._weigh(gloss, match, rule)
            end = match.end()
        if not kinds or gloss.word_at(end) is None:
            return None
        return Moment(fields, shift, weight + ({"clock", "part"} <= kinds), end)

    @staticmethod
    def _may_follow(
        match: re.Match[str], rule: _Rule, kinds: set[str], fields: dict[str, str], expected: bool
    ) -> bool:
        groups = match.groupdict()
        if rule.kind == "zone":  # "9:00-11:00" is a range unless an ISO date leads it
            is_iso = fields.get("month", "").isdecimal() and " t " in match.string[: match.start()]
            return "clock" in kinds and ("iso" not in groups or is_iso or match[0][0] in "ug+")
        if "bare" in groups:  # the 5 of "tomorrow 5 shares" is no hour
            return expected or not kinds or match.string.startswith(("to ", "- "), match.end())
        return True

    def _weigh(self, gloss: Gloss, match: re.Match[str], rule: _Rule) -> int:
        groups = match.groupdict()

        def follows(*words: str) -> bool:
            return f" {match.string[max(match.start() - 8, 0) : match.start()]}".endswith(words)

        if "h" in groups:  # "9h" is a time in French and a length in English
            return 0 if self._english else 2
        if "bare" in groups:
            return int(follows(" at "))
        name = groups.get("month") or groups.get("weekday")
        if name not in _ALSO_WORDS:
            return rule.weight + (rule.kind == "day" and rule.weight == 1 and follows(" on "))
        if rule.kind == "weekday":
            if match[0].startswith("the "):  # "in the sun"
                return 0
            return 2 if groups.get("which") or follows(" on ") else 1
        if name == "may" and match.string.startswith(("i ", "we "), match.end()):
            return 0
        words = gloss.sentence.words[gloss.word_at(match.start()) : gloss.word_at(match.end())]
        certain = (
            any(word[0].isdecimal() for word in words)
            or groups.get("which") in ("next", "last")
            or (groups.get("day") and (name != "may" or " of " in match[0]))  # "you may first"
        )
        return 2 if certain or follows(" in ", " on ", " since ") else 1

    def _read_shift(self, gloss: Gloss, at: int) -> tuple[Shift, int] | None:
        before = _SHIFT_BEFORE.match(gloss.line, at)
        start = gloss.word_at(before.end() if before else at)
        if start is None or start == len(gloss.sentence.words):
            return None
        stretch = self._durations.read(gloss.sentence, start)
        if stretch is None or stretch.length is None:
            return None
        end = gloss.offsets[stretch.stop]
        if before:
            marker = before[1]
        elif after := _SHIFT_AFTER.match(gloss.line, end):
            marker, end = after[1], after.end()
        else:
            return None
        in_hours = not _CLOCK_UNITS.isdisjoint(gloss.sentence.words[start : stretch.stop])
        by_clock = in_hours or int(stretch.length.seconds) % 86_400 != 0 or not any(stretch.length)
        sign = -1 if marker in ("ago", "last") else 1
        return Shift(stretch.length, sign, by_clock, marker in ("next", "last"), stretch.doubt), end
