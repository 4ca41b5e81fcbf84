"""What a set of outcomes comes to: overall, and by kind, intent and slot."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct
from msgspec.structs import asdict

from sayso.decision.judge import Thresholds
from sayso.domain.schema import parent_of
from sayso.evaluation.intervals import Matches, Score, clustered_scores, independent_scores, share
from sayso.evaluation.notes import notes_on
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


class IntentScores(LabelScores, frozen=True):
    exact_match: Score | None  # of the lines labelled with it


class Evaluation(Metrics, frozen=True):
    by_kind: dict[str, Metrics]
    by_intent: dict[str, IntentScores]
    by_slot: dict[str, LabelScores]
    thresholds: list[Thresholds]  # one, unless the lines went through several models
    notes: list[str]


def evaluation_of(outcomes: Sequence[Outcome]) -> Evaluation:
    return Evaluation(
        **asdict(measure(outcomes)),
        by_kind=metrics_by(outcomes, lambda outcome: outcome.example.kind),
        by_intent=_by_intent(outcomes),
        by_slot=_by_slot(outcomes),
        thresholds=list(dict.fromkeys(each.thresholds for each in outcomes if each.thresholds)),
        notes=notes_on(outcomes),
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
        calibration_error=calibration_error(outcomes),
    )


def thresholds_in_force(evaluation: Evaluation) -> str:
    """Such as "act 0.6, risky 0.8-0.85, reject 0.5", with a range where the models differ."""
    values = defaultdict(list)
    for thresholds in evaluation.thresholds:
        for name, value in asdict(thresholds).items():
            values[name].append(value)
    ends = {name: dict.fromkeys(f"{x:g}" for x in (min(v), max(v))) for name, v in values.items()}
    return ", ".join(f"{name} {'-'.join(own)}" for name, own in ends.items())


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


def _by_intent(outcomes: Sequence[Outcome]) -> dict[str, IntentScores]:
    exact = defaultdict(list)
    for outcome in outcomes:
        exact[outcome.example.intent or OUT_OF_SCOPE].append(outcome.is_exact)
    pairs, wanted, found = confusions(outcomes), Counter[str](), Counter[str]()
    for (meant, read), count in pairs.items():
        wanted[meant] += count
        found[read] += count
    tallies = {
        name: Matches(pairs[name, name], found[name], wanted[name]) for name in wanted | found
    }
    scores = {}
    for name, tally in sorted(tallies.items()):
        precision, recall, f1 = independent_scores(tally)
        scores[name] = IntentScores(
            tally.wanted, tally.found, precision, recall, f1, share(exact[name])
        )
    return scores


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


def _top_level(intent: str | None) -> str | None:
    return parent_of(intent) or intent
