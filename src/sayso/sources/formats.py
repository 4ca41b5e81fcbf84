"""Telling a source's format, and handing it to that format's reader."""

from pathlib import Path

from sayso.errors import Location, SourceError
from sayso.sources.assembly import Declared
from sayso.sources.domain_file import read_domain_file
from sayso.sources.json_lines import read_json_lines
from sayso.sources.material import Material
from sayso.sources.yaml_nodes import read_yaml


def read_source(path: Path) -> tuple[Declared, Material]:
    if path.suffix.lower() not in (".yaml", ".yml"):
        return Declared(), read_json_lines(path)
    documents = read_yaml(path)
    if len(documents) != 1:
        raise SourceError("a domain file is one YAML document.", Location(path))
    declared, material, data = read_domain_file(documents[0])
    for data_path in data:
        material.add(read_json_lines(data_path))
    return declared, material
