"""Making thousands of training examples from a domain's few, with their spans kept right."""

from collections.abc import Mapping
from itertools import islice

from sayso.augment.stream import Augmenter
from sayso.domain.domain import Domain
from sayso.text.examples import Example
from sayso.values.base import ValueType
from sayso.values.registry import build_types


def generate(
    domain: Domain, count: int, seed: int = 0, types: Mapping[str, ValueType] | None = None
) -> list[Example]:
    """`count` examples of the kind that training sees. The same seed gives the same ones."""
    built = build_types(domain.schema.types, domain.schema.language, types)
    return list(islice(Augmenter(domain, built, seed), count))
