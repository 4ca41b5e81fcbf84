"""Cross-validation: each line and template is scored by a model that never saw it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from msgspec import structs

from sayso.augment.commands import own_commands
from sayso.domain.domain import Domain
from sayso.domain.templates import Template
from sayso.errors import Location, SourceError
from sayso.files import FilePath
from sayso.sources.assembly import assemble
from sayso.sources.formats import read_source
from sayso.text.examples import Example
from sayso.text.words import Sentence
from sayso.values.base import ValueType
from sayso.values.registry import build_types

_SAMPLES = 3  # of each held-out template


class Fold(NamedTuple):
    training: Domain
    test: list[Example]


def read_folds(
    path: FilePath,
    count: int,
    seed: int = 0,
    language: str | None = None,
    types: Mapping[str, ValueType] | None = None,
) -> list[Fold]:
    """Split a source `count` ways.

    Each fold's domain is assembled anew from the lines that it keeps, so that no name, slot or
    type comes from a held-out line. Its notes are those of the whole source.
    """
    declared, material = read_source(Path(path), language)
    material.language = language or material.language
    source, lines = Location(path), [line for line in material.examples if line.text.strip()]
    whole = assemble(material, declared, source)
    built = build_types(whole.schema.types, whole.schema.language, types)
    places = _deal([*lines, *whole.templates], count, Random(seed))
    if len(places) < count:
        raise SourceError(
            f"{count} folds need as many different lines or templates, and there are "
            f"{len(places)}. Add some, or ask for fewer folds.",
            source,
        )
    examples = [(line, places[_wording(line)]) for line in lines]
    templates = [(template, places[_wording(template)]) for template in whole.templates]
    declared = replace(declared, intent_origins={})  # a fold may lack an intent's only line

    folds = []
    for fold in range(count):
        kept = replace(
            material,
            examples=[line for line, place in examples if place != fold],
            templates=[template for template, place in templates if place != fold],
            notes=[],
        )
        try:
            training = replace(assemble(kept, declared, source), notes=whole.notes)
        except SourceError as error:
            raise SourceError(f"without the lines of fold {fold + 1}: {error}") from error
        held = tuple(template for template, place in templates if place == fold)
        test = [line for line, place in examples if place == fold]
        samples = _samples(replace(whole, templates=held), built)
        test += [sample for sample in samples if places.get(_wording(sample), fold) == fold]
        folds.append(Fold(training, test))
    return folds


def _deal(lines: Iterable[Example | Template], count: int, rng: Random) -> dict[str, int]:
    """The fold of each wording. Every intent's lines, then its templates, go round in turn."""
    strata: dict[tuple[str, bool], list[str]] = defaultdict(list)
    for line in lines:
        strata[line.intent or "", isinstance(line, Template)].append(_wording(line))
    places: dict[str, int] = {}
    for _, wordings in sorted(strata.items()):
        for wording in rng.sample(wordings, len(wordings)):
            places.setdefault(wording, len(places) % count)
    return places


def _wording(line: Example | Template) -> str:
    """What copies of a text share, whatever their case, spacing and punctuation."""
    return " ".join(word for word in Sentence(line.text).words if word[0].isalnum()) or line.text


def _samples(domain: Domain, types: Mapping[str, ValueType]) -> list[Example]:
    """Plain sentences from the templates, each once."""
    written = sum(example.intent is not None for example in domain.examples)
    samples = islice(own_commands(domain, types, _SAMPLES), written, None)
    return list({each.text: structs.replace(each, kind="template") for each in samples}.values())
