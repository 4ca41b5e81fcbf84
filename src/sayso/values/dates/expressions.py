"""What a text says about a date, as a tree of operators. Nothing here knows today's date."""

from fractions import Fraction
from itertools import pairwise
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

# Units from the coarsest to the finest. One may be picked out of any that stands before it.
UNITS = (
    *("year", "half_year", "season", "quarter", "month", "week", "weekend", "workday", "day"),
    *("hour", "minute", "second"),
)
GRAIN = {unit: place for place, unit in enumerate(UNITS)}
MONTHS_IN = {"year": 12, "half_year": 6, "quarter": 3, "month": 1}
SECONDS_IN = {"week": 604_800, "day": 86_400, "hour": 3600, "minute": 60, "second": 1}
WORKDAYS, WEEKEND = (0, 1, 2, 3, 4), (5, 6)

Side = Literal["since", "starting", "from", "after", "before", "until", "by"]


class Node(Struct, frozen=True):
    pass


class Number(Node, frozen=True):
    value: int
    digits: str = ""  # none if it was spelt out


class Which(Node, frozen=True):
    """This (0), next (1) or last (-1)."""

    offset: int
    adjoining: bool = False  # "coming" and "past" count from now, not from the current period


class Clock(Node, frozen=True):
    hour: int
    minute: int | None = None  # negative for "quarter to"
    second: int = 0
    meridiem: str | None = None
    style: Literal["spoken", "digital", "24h"] = "spoken"


class Part(Node, frozen=True):
    """A part of the day, in hours from its midnight."""

    start: int
    end: int
    latest: int = 0  # if a time in it may lie past its end: "tonight at 2"


class Step(Node, frozen=True):
    """A length of time, or a count of certain weekdays."""

    unit: str  # the finest that was named
    months: Fraction | int = 0
    seconds: Fraction | int = 0
    count: int = 0
    weekdays: tuple[int, ...] = ()
    vague: bool = False

    @property
    def by_clock(self) -> bool:
        """Whether it is elapsed time, not days of the calendar."""
        return GRAIN[self.unit] > GRAIN["day"] or self.seconds % SECONDS_IN["day"] != 0


class Nth(Node, frozen=True):
    """The first (1) or last (-1) unit or weekday of a period."""

    place: int
    unit: str
    weekday: int | None = None


class Portion(Node, frozen=True):
    """The start (0), middle (1) or end (2) of a period."""

    third: int


class Run(Node, frozen=True):
    """The first (1) or last (-1) few days, weeks or months of a period."""

    sign: int
    step: Step


class Relative(Node, frozen=True):
    """A period counted from the current one: "next week", "tomorrow", "now"."""

    unit: str
    which: Which


class Named(Node, frozen=True):
    """One occurrence of something that recurs: "last friday"."""

    when: When
    which: Which


class Shift(Node, frozen=True):
    """A step from now or from another time: "3 days ago", "a week from friday"."""

    step: Step
    sign: int
    origin: When | None = None


class Around(Node, frozen=True):
    """The period that holds a day: "the week of march 3"."""

    unit: str
    when: When


class When(Node, frozen=True):
    """An intersection. Each field that is set narrows those before it."""

    base: Relative | Named | Shift | Around | None = None
    year: int | None = None
    season: int | None = None
    month: int | None = None
    within: str | None = None  # "of the month": whichever one is meant
    picks: tuple[Nth | Portion | Run, ...] = ()
    day: int | None = None
    weekday: int | None = None
    part: Part | None = None
    clock: Clock | None = None
    zones: tuple[str | int, ...] = ()  # names, or minutes east of Greenwich; several if ambiguous
    vague: bool = False

    def fields(self) -> dict[str, Any]:
        """Those that are set."""
        return {name: v for name, v in asdict(self).items() if v or type(v) is int}

    def has_only(self, *names: str) -> bool:
        return self.fields().keys() <= {*names, "zones", "vague"}

    @property
    def has_day(self) -> bool:
        """Whether it says more than a time of day."""
        return not self.has_only("part", "clock")

    @property
    def container(self) -> str | None:
        """The finest unit that its fields name before any pick."""
        unit: str | None
        match self.base:
            case Relative(unit) | Around(unit) | Shift(Step(unit)):
                pass
            case Named(when):
                unit = when.grain
            case _:
                unit = "year" if self.year else None
        named = (
            unit,
            self.within,
            "month" if self.month else None if self.season is None else "season",
        )
        return max(filter(None, named), key=GRAIN.__getitem__, default=None)

    @property
    def grain(self) -> str:
        """The unit of the stretch that it names."""
        if self.clock or self.part:
            return "hour"
        if self.day is not None or self.weekday is not None:
            return "day"
        if isinstance(self.base, Shift) and self.has_only("base"):
            return "hour" if self.base.step.by_clock else "day"
        picked = [pick.unit for pick in self.picks if isinstance(pick, Nth)]
        return picked[-1] if picked else self.container or "year"

    @property
    def is_period(self) -> bool:
        """Whether it is longer than a day."""
        return GRAIN[self.grain] < GRAIN["workday"]

    @property
    def cycle(self) -> str | None:
        """The unit in which it recurs, or None if it happens once."""
        if self.base or self.year:
            return None
        if self.month or self.season is not None:
            return "year"
        if self.within or self.picks:
            return self.within or "year"
        return "month" if self.day is not None else "week" if self.weekday is not None else "day"

    @property
    def is_complete(self) -> bool:
        """Not so "the first friday", "the month" or "friday in march"."""
        container = self.container
        if self.picks and not container:
            pick = self.picks[0]
            return isinstance(pick, Nth) and pick.place > 0 and pick.unit in _OF_A_YEAR
        coarse = replace(self, day=None, weekday=None, part=None, clock=None)
        if self.day is not None:
            return container is None or GRAIN[coarse.grain] >= GRAIN["month"] or bool(self.base)
        if self.weekday is not None:
            return container is None or GRAIN[coarse.grain] >= GRAIN["week"]
        if self.clock or self.part:
            return container is None or GRAIN[coarse.grain] >= GRAIN["workday"]
        return bool(self.picks) or not self.within


class Rolling(Node, frozen=True):
    """Everything from now to a step away: "the last 7 days"."""

    step: Step
    sign: int
    or_whole: bool = False  # it may also mean that many whole periods of the calendar


class Range(Node, frozen=True):
    start: When
    end: When | Step


class Bound(Node, frozen=True):
    """One end of an interval."""

    side: Side
    when: When
    same_day: bool = False  # "friday after 3pm" ends with friday

    @property
    def is_start(self) -> bool:
        return self.side in ("since", "starting", "from", "after")


class Every(Node, frozen=True):
    unit: str
    interval: int = 1
    weekdays: tuple[int, ...] = ()
    when: When = When()
    start: When | None = None
    until: Bound | Step | None = None


class Unread(Node, frozen=True):
    """Words that belong to one value, which no shape can hold."""


Expression = When | Rolling | Range | Bound | Every | Unread

UNREAD = Unread()
NOW = When(Relative("second", Which(0)))
TODAY = When(Relative("day", Which(0)))

_OF_A_YEAR = ("half_year", "quarter")


def step_of(count: int, unit: str) -> Step | None:
    if unit == "workday" and count:  # vague, since holidays are not known
        return Step("day", count=count, weekdays=WORKDAYS, vague=True)
    if unit not in MONTHS_IN | SECONDS_IN:
        return None
    return Step(unit, count * MONTHS_IN.get(unit, 0), count * SECONDS_IN.get(unit, 0))


def intersect(one: When, other: When) -> When | None:
    """What both say, unless they say the same kind of thing twice."""
    ours, theirs = one.fields(), other.fields()
    if (ours.keys() & theirs.keys()) - {"picks"}:
        return None
    both = When(**ours | theirs)
    if (both.base and both.year) or (both.within and (both.base or both.year or both.month)):
        return None
    if one.picks and other.picks:
        both = replace(both, picks=tuple(sorted(one.picks + other.picks, key=_pick_grain)))
    grains = [GRAIN[both.container] if both.container else -1, *map(_pick_grain, both.picks)]
    if any(outer >= inner for outer, inner in pairwise(grains)):
        return None
    if both.base and (outer := GRAIN[When(both.base).container or "year"]) >= GRAIN["month"]:
        beside_a_month = both.season is not None or (both.month and both.day is None)
        if beside_a_month or (outer > GRAIN["day"] and not both.has_only("base")):
            return None
    return both


def _pick_grain(pick: Nth | Portion | Run) -> int:
    return GRAIN[pick.unit] if isinstance(pick, Nth) else len(UNITS)
