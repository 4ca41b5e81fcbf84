"""Finding the training data in a project's folder."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from sayso.errors import Location, SourceError
from sayso.sources.material import Material
from sayso.sources.reading import read_bytes
from sayso.sources.yaml_nodes import read_yaml

YAML_SUFFIXES = (".yaml", ".yml")
MAX_FOLDER_ENTRIES = 20_000

_HOLDS_EXAMPLES = re.compile(rb"^\W?(?:nlu\W?\s*:|type\s*:\W*(?:intent|entity)\b)", re.MULTILINE)
_NLU_ENDPOINT = re.compile(rb"^nlu\s*:\s*\n\s+url\s*:", re.MULTILINE)  # in endpoints.yml
_OLD_RASA = re.compile(rb'^## *intent *:|"rasa_nlu_data"', re.MULTILINE)
_TEST_NAME = re.compile(r"(?:^|[_.-])tests?(?:$|[_.-])", re.IGNORECASE)
_NOT_DATA = ("models", "node_modules", "results", "site-packages", "__pycache__")

CONVERT_OLD_RASA = (
    "this is Rasa's old Markdown or JSON format. Convert it with Rasa 2: "
    "rasa data convert nlu -f yaml --data FILE --out FOLDER"
)


def is_old_rasa(path: Path) -> bool:
    return path.suffix.lower() in (".md", ".json") and bool(_OLD_RASA.search(read_bytes(path)))


def find_project_files(folder: Path, material: Material) -> list[Path]:
    """Rasa's and Snips' YAML files. The project's language and notes go into `material`."""
    data = folder / "data"
    found = _search(data, material) if data.is_dir() else []
    found = found or _search(folder, material)
    if not found:
        raise SourceError(
            " ".join(
                [
                    "this folder holds no domain.yaml, Rasa or Snips YAML, or seq.in. "
                    "Name the file or subfolder to read.",
                    *dict.fromkeys(material.notes),
                ]
            ),
            Location(folder),
        )
    material.data_language = material.data_language or _language(folder, material)
    return found


def _search(folder: Path, material: Material) -> list[Path]:
    found = []
    for path in _walk(folder):
        if is_old_rasa(path):
            material.notes.append(f"{path}: left out, since {CONVERT_OLD_RASA}")
        elif path.suffix.lower() in YAML_SUFFIXES and _holds_examples(path):
            if any(map(_TEST_NAME.search, path.relative_to(folder).parts)):
                material.notes.append(f"{path}: left out, since its name marks it as test data.")
            else:
                found.append(path)
    return found


def _holds_examples(path: Path) -> bool:
    """Judged without parsing, so that a broken file of another kind does not stop the reading."""
    content = read_bytes(path).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    return bool(_HOLDS_EXAMPLES.search(content)) and not _NLU_ENDPOINT.search(content)


def _walk(folder: Path) -> Iterator[Path]:
    count = 0
    for parent, folders, files in os.walk(folder):
        if (count := count + len(folders) + len(files)) > MAX_FOLDER_ENTRIES:
            raise SourceError(
                f"the folder holds over {MAX_FOLDER_ENTRIES:,} files. Name the one with the data.",
                Location(folder),
            )
        folders[:] = sorted(f for f in folders if f[0] != "." and f not in _NOT_DATA)
        paths = (Path(parent, name) for name in sorted(files) if name[0] != ".")
        yield from filter(Path.is_file, paths)


def _language(folder: Path, material: Material) -> str | None:
    """The language in the project's config.yml, which stands beside its data folder."""
    root = folder.resolve().parent if folder.resolve().name == "data" else folder
    for config in filter(Path.is_file, (root / "config.yml", root / "config.yaml")):
        for document in read_yaml(config):
            if not (language := document.get("language")).is_blank:
                return re.split(r"_(?:core|dep|ent)_", language.text("'language'"))[0]  # spaCy's
    material.notes.append(f"{folder}: no config.yml names the language. Check that it is right.")
    return None
