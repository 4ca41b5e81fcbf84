"""A language is a folder and no code."""

import ast
import shutil
from datetime import date, datetime
from pathlib import Path

import pytest

import sayso
from sayso import languages
from sayso.languages import known_languages

SOURCE = Path(sayso.__file__).parent


def is_code(node):
    text = node.value if isinstance(node, ast.Constant) else None
    return isinstance(text, str) and text.replace("_", "-").split("-")[0] in known_languages()


def picks_a_language(node):
    """Whether the node compares with a code, keys a table by one, or asks for English."""
    match node:
        case ast.Compare(left=left, comparators=rest):
            return any(
                is_code(part) for side in (left, *rest) for part in getattr(side, "elts", [side])
            )
        case ast.Dict(keys=keys):
            return any(map(is_code, keys))
        case ast.MatchValue(value=value):
            return is_code(value)
        case ast.Call(func=ast.Attribute(attr="startswith"), args=[first, *_]):
            return any(map(is_code, getattr(first, "elts", [first])))
    return any("is_english" in str(getattr(node, key, "")) for key in ("id", "attr", "name"))


@pytest.mark.parametrize(
    "line",
    ['a == "en"', 'a in ("de", "pt-BR")', '{"tr": 1}', 'a.startswith("zh")', "a.is_english"],
)
def test_the_check_sees_each_kind(line):
    assert any(map(picks_a_language, ast.walk(ast.parse(line))))


def test_the_source_picks_no_language():
    found = [
        f"{path.relative_to(SOURCE)}:{node.lineno}"
        for path in sorted(SOURCE.rglob("*.py"))
        if path.parent.name != "languages"
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if picks_a_language(node)
    ]
    assert found == []


SWEDISH = """
language: sv
types:
  mottagare: {values: {Anna: [], Omar: []}}
intents:
  överför:
    slots: {belopp: money, mottagare: mottagare, dag: datetime}
    required: [belopp, mottagare]
    risky: true
    templates: ["överför {belopp} till {mottagare} [{dag}]"]
"""


def test_swedish_reads_a_whole_command(scripted_model):
    text = "Kan du överföra tvåhundra spänn till Anna i övermorgon?"
    script = "överför | Kan du överföra [tvåhundra spänn](belopp) till [Anna](mottagare)"
    script += " [i övermorgon](dag)?"
    parse = scripted_model(SWEDISH, script).parse(text, now=datetime(2027, 3, 1, 12))
    assert parse.decision == "act"
    assert [slot.value for slot in parse.slots] == [
        sayso.Money(200, "SEK"),
        "Anna",
        date(2027, 3, 3),
    ]


def test_swedish_comes_from_its_folder_alone(scripted_model, tmp_path, monkeypatch):
    """A code that has no folder learns to be polite from a copy of the Swedish one."""
    text = "Kan du överföra 200 kr till Anna?"
    script = "överför | Kan du överföra [200 kr](belopp) till [Anna](mottagare)?"
    assert scripted_model(SWEDISH.replace("sv", "da"), script).parse(text).decision == "confirm"
    folders = shutil.copytree(SOURCE / "languages", tmp_path / "languages")
    shutil.copytree(folders / "sv", folders / "nn")
    monkeypatch.setattr(languages, "_FOLDERS", folders)
    model = scripted_model(SWEDISH.replace("sv", "nn"), script)
    assert model.parse(text).decision == "act"
    assert (
        sayso.Interpreter(model).step("hej").message
        == "Det kan jag tyvärr inte hjälpa till med här."
    )
