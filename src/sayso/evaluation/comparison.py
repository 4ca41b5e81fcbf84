"""What two models make of the same lines, and whether the newer one has lost anything."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal, NamedTuple, get_args

from sayso.errors import Location
from sayso.evaluation.logs import LoggedText, text_key
from sayso.evaluation.outcomes import Outcome, outcomes_of
from sayso.evaluation.picking import was_trained_on
from sayso.runtime.model import Model
from sayso.runtime.parse import Parse
from sayso.text.examples import Example

Verdict = Literal["risky", "worse", "changed", "better"]  # the gravest first


class Change(NamedTuple):
    old: Parse
    new: Parse
    verdict: Verdict
    origin: Location | None
    meant: Example | None = None  # None: the line has no label

    @property
    def is_of_decision(self) -> bool:
        return self.old.decision != self.new.decision


class Count(NamedTuple):
    old: int
    new: int
    more_is_better: bool = True

    @property
    def lost(self) -> int:
        return self.old - self.new if self.more_is_better else self.new - self.old


class Comparison(NamedTuple):
    lines: int
    is_labelled: bool
    counts: dict[str, Count]
    changes: list[Change]  # risky ones, then other decisions, then other readings

    @property
    def decisions(self) -> int:
        return sum(change.is_of_decision for change in self.changes)

    @property
    def readings(self) -> int:
        return len(self.changes) - self.decisions

    def losses(self, allowed: float = 0) -> list[str]:
        """`allowed` is the percentage of the lines by which a count may worsen."""
        risky = sum(change.verdict == "risky" for change in self.changes)
        kind = "wrong risky acts" if self.is_labelled else "risky acts that nobody has approved"
        return [f"new {kind}: {risky:,}"] * bool(risky) + [
            f"{name.replace('_', ' ')}: from {count.old:,} to {count.new:,}"
            for name, count in self.counts.items()
            if 100 * count.lost > allowed * self.lines
        ]


def compare(
    old: Model, new: Model, lines: Sequence[Example], now: datetime | None = None
) -> Comparison:
    now = now or datetime.now()  # one moment, or "in an hour" would differ
    before, after = (outcomes_of(model, lines, now) for model in (old, new))
    changes = []
    for was, outcome in zip(before, after, strict=True):
        gain = _merit(outcome) - _merit(was)
        verdict: Verdict = "better" if gain > 0 else "worse" if gain < 0 else "changed"
        if gain or _differ(was.parse, outcome.parse):
            verdict = "risky" if outcome.risky and outcome.is_wrong_act else verdict
            line = outcome.example
            changes.append(Change(was.parse, outcome.parse, verdict, line.origin, line))
    both = before, after
    exact = [sum(each.is_exact for each in own) for own in both]
    right = [sum(each.is_exact and each.parse.decision == "act" for each in own) for own in both]
    wrong = [sum(each.is_wrong_act for each in own) for own in both]
    counts = {
        "exact_matches": Count(exact[0], exact[1]),
        "right_acts": Count(right[0], right[1]),
        "wrong_acts": Count(wrong[0], wrong[1], more_is_better=False),
    }
    return Comparison(len(lines), True, counts, sorted(changes, key=_place))


def compare_on_log(
    old: Model, new: Model, texts: Sequence[LoggedText], now: datetime | None = None
) -> Comparison:
    """Nothing says what is right here, so a new risky act counts as wrong unless vouched for."""
    now = now or datetime.now()
    changes, acts = [], [0, 0]
    for logged in texts:
        was, parse = (model.parse(logged.text, now=now) for model in (old, new))
        acts = [acts[0] + (was.decision == "act"), acts[1] + (parse.decision == "act")]
        if _differ(was, parse):
            is_risky = parse.decision == "act" and new.schema.intents[str(parse.intent)].risky
            is_agreed = _command(was) == _command(parse) and not logged.disputes
            is_vouched_for = is_agreed or was_trained_on(new, text_key(logged.text))
            verdict: Verdict = "risky" if is_risky and not is_vouched_for else "changed"
            changes.append(Change(was, parse, verdict, logged.origin))
    counts = {"acts": Count(acts[0], acts[1])}
    return Comparison(len(texts), False, counts, sorted(changes, key=_place))


def _merit(outcome: Outcome) -> int:
    """A wrong act is worst. Then come a misreading, a needless question, and what was meant."""
    if outcome.is_exact:
        return 2 if outcome.parse.decision == "confirm" else 3
    return 0 if outcome.is_wrong_act else 1


def _command(parse: Parse) -> tuple[str | None, dict[str, Any]]:
    return parse.intent, {k: v for k, v in parse.values.items() if v != []}


def _differ(old: Parse, new: Parse) -> bool:
    return (old.decision, _command(old)) != (new.decision, _command(new))


def _place(change: Change) -> tuple[bool, bool, int]:
    gravity = get_args(Verdict).index(change.verdict)
    return change.verdict != "risky", not change.is_of_decision, gravity
