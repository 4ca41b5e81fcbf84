"""What a set of outcomes comes to: overall, and by kind, intent and slot."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct
from msgspec.structs import asdict

from sayso.domain.schema import parent_of
from sayso.evaluation.intervals import Matches, Score, clustered_scores, independent_scores, share
from sayso.evaluation.outcomes import Outcome

OUT_OF_SCOPE = "out_of_scope"  # the readers let no intent have this name

SCORE_LABELS = {
    "intent_accuracy": "intent accuracy",
    "parent_accuracy": "parent accuracy",
    "slot_precision": "slot precision",
    "slot_recall": "slot recall",
    "slot_f1": "slot F1",
    "exact_match": "exact match",
    "in_scope_accuracy": "in-scope accuracy",
    "out_of_scope_recall": "out-of-scope recall",
    "risky_acted": "right risky commands acted on",
}
_MOST_NAMED = 10


class Metrics(Struct, frozen=True):
    """A score is None where no line bears on it."""

    lines: int
    intent_accuracy: Score | None
    parent_accuracy: Score | None
    slot_precision: Score | None
    slot_recall: Score | None
    slot_f1: Score | None
    exact_match: Score | None
    in_scope_accuracy: Score | None
    out_of_scope_recall: Score | None
    risky_acted: Score | None  # of right and complete risky commands, those that get `act`
    risky_wrongly_acted: int
    calibration_error: float


class LabelScores(Struct, frozen=True):
    """How well one intent or one slot is found."""

    wanted: int
    found: int
    precision: Score | None
    recall: Score | None
    f1: Score | None


class Evaluation(Metrics, frozen=True):
    by_kind: dict[str, Metrics]
    by_intent: dict[str, LabelScores]
    by_slot: dict[str, LabelScores]
    notes: list[str]


def evaluation_of(outcomes: Sequence[Outcome]) -> Evaluation:
    return Evaluation(
        **asdict(measure(outcomes)),
        by_kind=metrics_by(outcomes, lambda outcome: outcome.example.kind),
        by_intent=_by_intent(outcomes),
        by_slot=_by_slot(outcomes),
        notes=_notes(outcomes),
    )


def metrics_by(
    outcomes: Iterable[Outcome], key: Callable[[Outcome], str | None]
) -> dict[str, Metrics]:
    groups = defaultdict(list)
    for outcome in outcomes:
        if name := key(outcome):
            groups[name].append(outcome)
    return {name: measure(groups[name]) for name in sorted(groups)}


def measure(outcomes: Sequence[Outcome]) -> Metrics:
    precision, recall, f1 = clustered_scores(Counter(map(_slot_tally, outcomes)))
    has_parents = any(parent_of(each.example.intent) or each.parse.parent for each in outcomes)
    return Metrics(
        lines=len(outcomes),
        intent_accuracy=share(each.intent_is_right for each in outcomes),
        parent_accuracy=share(
            _top_level(each.example.intent) == _top_level(each.parse.intent)
            for each in outcomes
            if has_parents
        ),
        slot_precision=precision,
        slot_recall=recall,
        slot_f1=f1,
        exact_match=share(each.is_exact for each in outcomes),
        in_scope_accuracy=share(each.intent_is_right for each in outcomes if each.example.intent),
        out_of_scope_recall=share(e.intent_is_right for e in outcomes if not e.example.intent),
        risky_acted=share(
            each.parse.decision == "act"
            for each in outcomes
            if each.risky and each.is_exact and each.parse.slots and not each.parse.missing
        ),
        risky_wrongly_acted=sum(each.risky and each.is_wrong_act for each in outcomes),
        calibration_error=round(calibration_error(outcomes), 4),
    )


def confusions(outcomes: Iterable[Outcome]) -> Counter[tuple[str, str]]:
    """How often each labelled intent was read as each intent, itself included."""
    return Counter(
        (each.example.intent or OUT_OF_SCOPE, each.parse.intent or OUT_OF_SCOPE)
        for each in outcomes
    )


def confidence_bins(outcomes: Iterable[Outcome]) -> list[list[Outcome]]:
    """The outcomes in each tenth of confidence."""
    bins: list[list[Outcome]] = [[] for _ in range(10)]
    for outcome in outcomes:
        bins[min(9, int(10 * outcome.parse.confidence))].append(outcome)
    return bins


def calibration_error(outcomes: Sequence[Outcome]) -> float:
    """The expected gap between confidence and exact match."""
    gaps = (sum(e.is_exact - e.parse.confidence for e in own) for own in confidence_bins(outcomes))
    return sum(map(abs, gaps)) / max(len(outcomes), 1)


def _by_intent(outcomes: Iterable[Outcome]) -> dict[str, LabelScores]:
    pairs, wanted, found = confusions(outcomes), Counter[str](), Counter[str]()
    for (meant, read), count in pairs.items():
        wanted[meant] += count
        found[read] += count
    tallies = {
        name: Matches(pairs[name, name], found[name], wanted[name]) for name in wanted | found
    }
    return {
        name: LabelScores(tally.wanted, tally.found, *independent_scores(tally))
        for name, tally in sorted(tallies.items())
    }


def _by_slot(outcomes: Sequence[Outcome]) -> dict[str, LabelScores]:
    lines: dict[str, Counter[Matches]] = defaultdict(Counter)
    for outcome in outcomes:
        for name in {name for name, _, _ in outcome.wanted_spans | outcome.found_spans}:
            lines[name][_slot_tally(outcome, name)] += 1
    return {
        name: LabelScores(
            sum(tally.wanted for tally in own.elements()),
            sum(tally.found for tally in own.elements()),
            *clustered_scores(own),
        )
        for name, own in sorted(lines.items())
    }


def _slot_tally(outcome: Outcome, slot: str | None = None) -> Matches:
    wanted, found = outcome.wanted_spans, outcome.found_spans
    sets = (wanted & found, found, wanted)
    return Matches(*(sum(slot in (None, name) for name, _, _ in spans) for spans in sets))


def _notes(outcomes: Sequence[Outcome]) -> list[str]:
    """What no model with this schema could have got right."""
    lacking = {
        "an intent": [[str(each.example.intent)] for each in outcomes if not each.intent_is_known],
        "a slot": [
            [f"{slot} of {each.example.intent}" for slot in each.unknown_slots]
            for each in outcomes
            if each.unknown_slots
        ],
    }
    notes = []
    for what, lines in lacking.items():
        names = [name for name, _ in Counter(n for own in lines for n in own).most_common()]
        shown = ", ".join(names[:_MOST_NAMED]) + (", ..." if len(names) > _MOST_NAMED else "")
        if len(lines) == 1:
            notes.append(f"1 line counts as wrong, as it has {what} that the model lacks: {shown}.")
        elif lines:
            notes.append(
                f"{len(lines):,} lines count as wrong, as they have {what} that the model lacks: "
                f"{shown}."
            )
    return notes


def _top_level(intent: str | None) -> str | None:
    return parent_of(intent) or intent
