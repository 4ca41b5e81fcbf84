"""Domain files and every other format, read into a Domain."""

from pathlib import Path

from sayso.domain.domain import Domain
from sayso.errors import Location
from sayso.files import FilePath
from sayso.sources.assembly import assemble
from sayso.sources.formats import read_source
from sayso.sources.language import check_language
from sayso.text.examples import Example

__all__ = ["read_domain", "read_examples"]


def read_domain(path: FilePath, language: str | None = None) -> Domain:
    """Read a domain file, or infer a domain from a data file. `language` overrides the file's."""
    language = language and check_language(language, None)
    declared, material = read_source(Path(path), language)
    material.language = language or material.language
    return assemble(material, declared, Location(path))


def read_examples(path: FilePath) -> list[Example]:
    """The labelled lines of any source, as they were given."""
    _, material = read_source(Path(path))
    return material.examples
