import zipfile

import openpyxl
import pytest

from sayso.sources import reading, workbooks, yaml_nodes

LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(60))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (LAUGHS, "aliases repeat over"),
        ("a: &a [*a]", "names no earlier &a"),
        ("[" * 100_000, "nest"),
        ("- " * 100_000, "nested over 32 deep"),
        ("a: \x00", "control character"),
        ("? [a]\n: b", "a key must be text"),
        ("intents: !!python/object/apply:os.getcwd []", "must be a mapping"),
    ],
    ids=range(7),
)
def test_hostile_yaml(write, refusal, content, message):
    assert message in refusal(write("domain.yaml", content))


def test_too_many_yaml_items(write, refusal, monkeypatch):
    monkeypatch.setattr(yaml_nodes, "MAX_NODES", 10)
    assert "over 10 items" in refusal(write("domain.yaml", "[" + "a," * 20 + "]"))


@pytest.mark.parametrize("name", ["a.yaml", "a.jsonl", "a.csv", "a.xlsx", "a.label", "a.bio"])
def test_a_file_over_the_limit(write, refusal, monkeypatch, name):
    monkeypatch.setattr(reading, "MAX_FILE_BYTES", 2**20)
    assert "over the limit of 1 MB" in refusal(write(name, b"a" * (2**20 + 1)))


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.csv", "text,intent\n" + "," * 20), ("a.json", "[" + "[]," * 20 + "1]")],
)
def test_too_many_cells_or_items(write, refusal, monkeypatch, name, content):
    monkeypatch.setattr(reading, "MAX_SEPARATORS", 10)
    assert "over 10 cells or JSON items" in refusal(write(name, content))


def test_a_missing_file(tmp_path, refusal):
    assert "No such file" in refusal(tmp_path / "gone.csv")


def test_a_workbook_that_unpacks_too_far(tmp_path, refusal):
    with zipfile.ZipFile(path := tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/styles.xml", bytes(workbooks.MAX_UNPACKED_BYTES + 1))
    assert "unpacks to over" in refusal(path)


def test_a_workbook_with_far_flung_cells(tmp_path, refusal, monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_CELLS", 50_000)
    book = openpyxl.Workbook()
    for row in range(1, 9):
        book.active.cell(row, 16_384, "x")
    book.save(path := tmp_path / "a.xlsx")
    assert "50,000 cells" in refusal(path)


def test_a_damaged_workbook(write, refusal):
    assert "not a readable xlsx" in refusal(write("a.xlsx", "text,intent"))
