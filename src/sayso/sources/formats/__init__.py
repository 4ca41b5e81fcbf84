"""One module a format. This one tells a source's format, and hands it to that reader."""

from pathlib import Path
from typing import Any

from sayso.errors import Location, SourceError
from sayso.sources import tables
from sayso.sources.assembly import Declared
from sayso.sources.folders import CONVERT_OLD_RASA, YAML_SUFFIXES, find_project_files, is_old_rasa
from sayso.sources.formats import bio, trec
from sayso.sources.formats.domain_file import data_paths, read_domain_file
from sayso.sources.formats.json_lines import example_from_record, read_json_lines
from sayso.sources.formats.rasa import read_rasa
from sayso.sources.formats.snips import read_snips_json, read_snips_yaml
from sayso.sources.formats.spreadsheets import read_spreadsheet
from sayso.sources.formats.tagged_patterns import read_tagged_patterns, tagged_intents
from sayso.sources.formats.tools import read_tools, tools_in
from sayso.sources.json_values import decode_json
from sayso.sources.language import check_language
from sayso.sources.material import Material, with_one_spelling
from sayso.sources.reading import read_text
from sayso.sources.yaml_nodes import Node, read_yaml

DOMAIN_FILE_NAME = "domain.yaml"

_RASA_KEYS = frozenset({"nlu", "stories", "responses", "pipeline", "policies", "session_config"})
_OTHER_FORMATS = [
    ("an Alexa interaction model", {"interactionModel"}),
    ("an Alexa interaction model", {"languageModel"}),
    ("a Dialogflow intent", {"responses", "contexts"}),
    ("a Dialogflow intent", {"trainingPhrases"}),
    ("a Dialogflow intent", {"userSays"}),
    ("a list of Dialogflow's training phrases", {"data", "isTemplate"}),
    ("a Dialogflow agent", {"defaultTimezone"}),
    ("a LUIS application", {"luis_schema_version"}),
    ("an OpenAPI document", {"openapi"}),
]


def read_source(path: Path, language: str | None = None) -> tuple[Declared, Material]:
    """`language` is that of a domain file that names none."""
    if _is_folder(path) and (path / DOMAIN_FILE_NAME).is_file():
        documents = read_yaml(path / DOMAIN_FILE_NAME)
        first = documents[0] if documents else None  # Rasa's own domain.yaml lists its intents
        if first and not _is_rasa(first) and not isinstance(first.get("intents").value, list):
            path /= DOMAIN_FILE_NAME
    if path.suffix.lower() == ".json" and (tools := tools_in(_whole_json(path))):
        return read_tools(tools, path, language or "en")
    if path.suffix.lower() not in YAML_SUFFIXES or _is_folder(path):
        return Declared(), read_data([path])
    documents = read_yaml(path)
    if not documents:
        raise SourceError("the file is empty. Add 'intents' with their examples.", Location(path))
    if _is_snips(documents[0]) or _is_rasa(documents[0]):
        return Declared(), _read_documents(documents)
    if len(documents) > 1:
        raise documents[1].error("a domain file is one YAML document. Remove the '---' above.")
    data = read_data(data_paths(documents[0]))
    language = check_language(language or data.data_language or "en", Location(path))
    declared, material = read_domain_file(documents[0], language)
    material.add(data)
    return declared, material


def read_data(paths: list[Path]) -> Material:
    """YAML files are read together, since one may hold the synonyms or entities of another."""
    material, yaml_paths = Material(), []
    for path in paths:
        if path.name in bio.PARALLEL_FILES and (path.parent / "seq.in").is_file():
            path = path.parent
        if _is_folder(path):
            if (path / "seq.in").is_file():
                material.add(bio.read_parallel_files(path))
            else:
                yaml_paths += find_project_files(path, material)
        elif path.suffix.lower() in YAML_SUFFIXES:
            yaml_paths.append(path)
        else:
            material.add(found := with_one_spelling(_read_file(path)))
            if not found.examples and not found.names:
                material.notes.append(f"{path}: the file holds no examples.")
    documents = [document for path in dict.fromkeys(yaml_paths) for document in read_yaml(path)]
    material.add(_read_documents(documents))
    return material


def _read_documents(documents: list[Node]) -> Material:
    for document in documents:
        if not _is_snips(document) and not _is_rasa(document):
            raise document.error("this is not Rasa or Snips data: it has no 'nlu' and no 'type'.")
    rasa = [document for document in documents if not _is_snips(document)]
    if rasa and not any("nlu" in document.mapping("a Rasa file") for document in rasa):
        raise rasa[0].error("this Rasa file has no 'nlu' examples. Name the project's folder.")
    material = read_rasa(rasa)
    material.add(read_snips_yaml(filter(_is_snips, documents)))
    return material


def _read_file(path: Path) -> Material:
    if is_old_rasa(path):
        raise SourceError(CONVERT_OLD_RASA, Location(path))
    suffix = path.suffix.lower()
    match suffix:
        case ".jsonl" | ".ndjson" | ".json":
            return _read_json(path)
        case ".label":
            return trec.read_trec(path)
        case ".bio" | ".iob" | ".iob2" | ".conll":
            return bio.read_columns(path)
        case ".py":
            raise SourceError(f"name the app in it, as in {path.stem}:app.", Location(path))
        case ".xls" | ".ods" | ".numbers":
            raise SourceError("this kind of workbook is not read. Save it as xlsx.", Location(path))
    material = read_spreadsheet(path) if suffix in tables.SUFFIXES else _read_by_content(path)
    if material is None and suffix == ".tsv" and bio.looks_like_columns(read_text(path)):
        return bio.read_columns(path)
    if material is None:
        raise SourceError(
            "no header names a column of texts and one of labels. Add the header 'text,intent'. "
            "Other formats are told by their ending: .yaml, .jsonl, .json, .conll, .label.",
            Location(path),
        )
    return material


def _read_by_content(path: Path) -> Material | None:
    text = read_text(path).lstrip()
    if text.startswith("{"):
        return _read_json(path)
    if bio.looks_like_columns(text):
        return bio.read_columns(path)
    return trec.read_trec(path) if trec.LINE.match(text) else read_spreadsheet(path)


def _read_json(path: Path) -> Material:
    text = read_text(path)
    first_line = text.lstrip().partition("\n")[0].rstrip()
    is_whole = first_line.startswith("[") or '"utterances"' in first_line
    if not is_whole and first_line == text.strip() and path.suffix.lower() == ".json":
        record = _whole_json(path)  # a whole file on one line, unless it is a labelled one
        is_whole = isinstance(record, dict) and not record.keys() & {"text", "intent"}
    if not is_whole and (first_line.endswith("}") or path.suffix.lower() in (".jsonl", ".ndjson")):
        return read_json_lines(path)
    content = decode_json(text, Location(path))
    if tagged := tagged_intents(content):
        return read_tagged_patterns(tagged, path)
    _refuse_other_formats(content, path)
    if not isinstance(content, list):
        return read_snips_json(content, path)
    places = (Location(f"{path}, item {number}") for number in range(1, len(content) + 1))
    return Material(list(map(example_from_record, content, places, strict=True)))


def _whole_json(path: Path) -> Any:
    """None if it is not one JSON value. Its reader will say why."""
    try:
        return decode_json(read_text(path), Location(path))
    except SourceError:
        return None


def _refuse_other_formats(content: Any, path: Path) -> None:
    if tools_in(content):
        raise SourceError(
            "this lists tools, which are a domain and no labelled lines. Name it as the source, "
            "with the ending .json, or make a domain file of it with sayso import.",
            Location(path),
        )
    first = content[0] if isinstance(content, list) and content else content
    keys = first.keys() if isinstance(first, dict) else set()
    name = next((name for name, own in _OTHER_FORMATS if keys >= own), None)
    is_snips = isinstance(content, dict) and isinstance(content.get("intents"), dict)
    if name or not (is_snips or isinstance(content, list)):
        what = f"this is {name}, a format" if name else "this JSON is in a format"
        raise SourceError(
            f"{what} that Sayso does not read. It reads labelled lines, tools, Snips datasets, "
            "and intents with a 'tag' and 'patterns'. Convert it to a CSV file of text,intent.",
            Location(path),
        )


def _is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:  # reading it will say why
        return False


def _is_snips(document: Node) -> bool:
    return not document.get("type").is_blank and not document.get("name").is_blank


def _is_rasa(document: Node) -> bool:
    keys = document.value if isinstance(document.value, dict) else {}
    return not _RASA_KEYS.isdisjoint(keys) and not isinstance(document.get("intents").value, dict)
