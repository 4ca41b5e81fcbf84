"""What is likely wrong with a domain's data, found without training."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sayso.domain.domain import Domain
from sayso.errors import Location, printable
from sayso.sources.wording_checks import wording_problems
from sayso.text.examples import Example
from sayso.text.words import Sentence

MIN_EXAMPLES = 5


class Finding(NamedTuple):
    message: str
    where: Location | None
    serious: bool = False  # it teaches a contradiction, or makes test scores wrong

    def __str__(self) -> str:
        place = f"{self.where}: " if self.where else ""
        return printable(f"{place}{'error' if self.serious else 'warning'}: {self.message}")


def check_domain(domain: Domain, test: Iterable[Example] = ()) -> list[Finding]:
    """The findings, serious ones first."""
    by_words: dict[str, list[Example]] = defaultdict(list)
    findings: list[Finding] = []
    for example in domain.examples:
        sentence = Sentence(example.text)
        by_words[_wording(sentence)].append(example)
        findings += _cut_words(example, sentence)
        findings += _misplaced_templates(example, domain)
    findings += _contradictions(by_words.values())
    findings += _test_findings(domain, by_words, test)
    findings += _intent_findings(domain)
    findings += _unused(domain)
    findings += (Finding(*problem) for problem in wording_problems(domain))
    return sorted(findings, key=lambda finding: not finding.serious)


def _wording(sentence: Sentence) -> str:
    """Texts count as the same if they differ only in case, spacing or the closing mark."""
    words = " ".join(sentence.words)
    return words.rstrip(" .!?。") or words


def _label(example: Example) -> str:
    return "out of scope" if example.intent is None else f"'{example.intent}'"


def _contradictions(groups: Iterable[list[Example]]) -> Iterator[Finding]:
    for first, *others in groups:
        for other in {e.intent: e for e in others if e.intent != first.intent}.values():
            yield Finding(
                f"'{other.text}' is {_label(other)} here, but {_label(first)} at {first.origin}. "
                "Keep one of them.",
                other.origin,
                serious=True,
            )


def _cut_words(example: Example, sentence: Sentence) -> Iterator[Finding]:
    for span in example.slots:
        words = sentence.words_within(span.start, span.end)
        covered = example.text[span.start : span.end]
        if words and (whole := sentence.typed(words.start, words.stop)) not in covered:
            yield Finding(
                f"the slot '{span.name}' covers '{covered}', which cuts a word of '{whole}'. "
                "Mark whole words.",
                example.origin,
                serious=True,
            )


def _misplaced_templates(example: Example, domain: Domain) -> Iterator[Finding]:
    if example.intent is not None and "{" in example.text:
        for slot in domain.schema.intents[example.intent].slots:
            if f"{{{slot}}}" in example.text:
                yield Finding(
                    f"in an example, {{{slot}}} is plain text. Write [words]({slot}), "
                    "or move the line to 'templates'.",
                    example.origin,
                )


def _test_findings(
    domain: Domain, by_words: dict[str, list[Example]], test: Iterable[Example]
) -> Iterator[Finding]:
    known = {None, *domain.schema.intents}
    for example in test:
        if same := by_words.get(_wording(Sentence(example.text))):
            yield Finding(
                f"the test line '{example.text}' is also trained on, at {same[0].origin}. "
                "Remove one of them.",
                example.origin,
                serious=True,
            )
        if example.intent not in known:
            known.add(example.intent)
            yield Finding(f"the test intent {_label(example)} is never taught.", example.origin)


def _intent_findings(domain: Domain) -> Iterator[Finding]:
    counts = Counter(intent for intent, _ in {(e.intent, e.text.lower()) for e in domain.examples})
    templated = {template.intent for template in domain.templates}
    places = {e.intent: e.origin for e in reversed(domain.examples)}
    places |= {t.intent: t.origin for t in reversed(domain.templates)}
    shown = {(e.intent, span.name) for e in domain.examples for span in e.slots}
    shown |= {(t.intent, slot) for t in domain.templates for slot in t.slot_counts}
    spellings: dict[str, str] = {}
    for name, intent in domain.schema.intents.items():
        where = places.get(name)
        if name not in templated and counts[name] < MIN_EXAMPLES:
            yield Finding(
                f"the intent '{name}' is thin, with {counts[name]} of the {MIN_EXAMPLES} different "
                "examples that it needs at least. Add examples or a template.",
                where,
            )
        twin = spellings.setdefault("".join(filter(str.isalnum, name.casefold())) or name, name)
        if twin != name:
            yield Finding(f"the intents '{name}' and '{twin}' look like one, spelled twice.", where)
        for slot in intent.slots:
            if (name, slot) not in shown:
                yield Finding(f"no example or template of '{name}' shows its slot '{slot}'.", where)


def _unused(domain: Domain) -> Iterator[Finding]:
    rules = {rule for template in domain.templates for rule in template.rules}
    for rule in domain.rules:
        if rule.name not in rules:
            yield Finding(f"the rule <{rule.name}> is unused. Use it, or remove it.", rule.origin)
    types = {slot.type for i in domain.schema.intents.values() for slot in i.slots.values()}
    for name, origin in domain.type_origins.items():
        if name not in types:
            yield Finding(f"the type '{name}' is unused. Use it, or remove it.", origin)
