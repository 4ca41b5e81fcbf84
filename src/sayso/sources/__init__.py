"""Domain files and every other format, read into a Domain.

The readers are imported on first use, since a program that only runs an app needs none of them.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from sayso.domain.domain import Domain
from sayso.errors import Location
from sayso.files import FilePath
from sayso.sources.functions.app import App
from sayso.sources.functions.loading import load_app, names_an_app
from sayso.text.examples import Example
from sayso.values.base import ValueType

__all__ = ["App", "custom_types_of", "load_app", "names_an_app", "read_domain", "read_examples"]


@dataclass(frozen=True)
class AppDomain(Domain):
    """An app's domain brings its custom types along."""

    custom_types: Mapping[str, ValueType] = field(default_factory=dict)


def custom_types_of(domain: Domain) -> Mapping[str, ValueType]:
    return domain.custom_types if isinstance(domain, AppDomain) else {}


def read_domain(source: FilePath | App, language: str | None = None) -> Domain:
    """Read a domain file, an app or "module:app", or infer a domain from a data file.

    `language` overrides the source's.
    """
    from sayso.sources.assembly import assemble
    from sayso.sources.formats import read_source
    from sayso.sources.language import check_language

    language = language and check_language(language, None)
    if isinstance(source, App) or names_an_app(source):
        app = source if isinstance(source, App) else load_app(source)
        declared, material = app.read(language)
        return AppDomain(**vars(assemble(material, declared, app.where)), custom_types=app.types)
    declared, material = read_source(Path(source), language)
    material.language = language or material.language
    return assemble(material, declared, Location(source))


def read_examples(path: FilePath) -> list[Example]:
    """The labelled lines of any file or folder, as they were given."""
    from sayso.sources.formats import read_source

    _, material = read_source(Path(path))
    return material.examples
