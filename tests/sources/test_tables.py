from datetime import datetime

import openpyxl
import pytest

from sayso.errors import SourceError
from sayso.sources import read_domain, read_examples
from sayso.sources.formats.value_lists import read_value_list

CLEAN = [("café, please", "order", []), ("007", "NA", []), ("hm", None, [])]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'text,intent\n"café, please",order\n007,NA\nhm,out_of_scope\n'),
        ("a.CSV", '\ufeffText,Label\r\n"café, please",order\r\n\r\n007,NA\r\n,\r\nhm,Out of scope'),
        (
            "a.csv",
            "sep=;\nData, v2;\n;\nIntent;Query\norder;café, please\nNA;007\nout_of_scope;hm",
        ),
        (
            "a.csv",
            'text, intent,\n"café, please", order,\n007, NA,\ntext, intent,\nhm, out_of_scope,\n',
        ),
        (
            "a.tsv",
            "label\tlabel_text\ttext\r1\torder\tcafé, please\r2\tNA\t007\r3\tout_of_scope\thm",
        ),
        ("a.txt", "text|class\ncafé, please|order\n007|NA\nhm|out_of_scope\n"),
    ],
)
def test_tables_as_people_save_them(write, labels, name, content):
    assert labels(read_examples(write(name, content))) == CLEAN


def test_a_label_typed_another_way_is_the_same_intent(write):
    rows = "a,CAFÉ\nb,café.\nc,cafe\u0301\nd,café\ne,cafe\n"
    domain = read_domain(write("a.csv", "text,intent\n" + rows))
    assert [example.intent for example in domain.examples] == ["café"] * 4 + ["cafe"]
    assert "'CAFÉ' was read as 'café'" in domain.notes[0]


def test_slots_come_from_markup_or_a_column_but_links_stay_text(write, labels):
    content = """text\tintent\tslots
to [Oslo](city)\tgo
to Rome\tgo\t[{"name": "city", "start": 3, "end": 7}]
"see" [this](https://example.org)\tgo
"""
    assert labels(read_examples(write("a.tsv", content))) == [
        ("to Oslo", "go", [("city", "Oslo")]),
        ("to Rome", "go", [("city", "Rome")]),
        ('"see" [this](https://example.org)', "go", []),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("hello,greet\n", "Add the header 'text,intent'"),
        ("text,intent\nhi, you,greet\n", "a.csv:2: this row has 3 cells"),
        ('text,intent\n"a\nb",x\n"hi,greet\nbye,bye\n', "a.csv:4: a quoted cell"),
        ("text,intent\nhi,\n", "a.csv:2: this row has no label"),
        ("text,intent\n,greet\n", "a.csv:2: this example of 'greet' has no text"),
        ("text,intent\ncafé,x".encode("cp1252"), "a.csv:2: the file's encoding is not UTF-8"),
        ("text,intent\nhi,x".encode("utf-16"), "encoding is not UTF-8"),
    ],
)
def test_ambiguous_tables_are_refused(write, refusal, content, message):
    assert message in refusal(write("a.csv", content))


def test_a_workbook_is_read_as_it_is_shown(tmp_path, labels, refusal):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("data")
    for row in (["Title"], [], [None, "Text", "Intent"], [None, 7, True], [None, 5.0, 2]):
        sheet.append(row)
    sheet["B4"].number_format = "000"
    book.save(path := tmp_path / "a.xlsx")
    examples = read_domain(path).examples
    assert labels(examples) == [("007", "TRUE", []), ("5", "2", [])]
    assert examples[0].origin.line == 4

    book.create_sheet("test").append(["text", "intent"])
    book.save(path)
    assert "several sheets hold such a table: data, test" in refusal(path)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "```csv\nValues;\nvalue;names\nON;on semi|onsemi\n007\n```\n"),
        ("a.csv", "value,names\nON,on semi | onsemi\n007,\n"),
        ("a.csv", "\ufeffStocks\r\n\r\nNames;Value\r\non semi|onsemi;ON\r\n;007\r\n"),
        ("a.tsv", "name\tticker\tsector\talias 1\non semi\tON\tchips\tonsemi\n\t007\n"),
    ],
)
def test_value_lists(write, name, content):
    names = [name[:2] for name in read_value_list(write(name, content), "stock")]
    assert names == [("ON", "ON"), ("ON", "on semi"), ("ON", "onsemi"), ("007", "007")]


def test_a_text_file_lists_one_value_a_line(write):
    names = read_value_list(write("a.txt", "\ufeffNA\r\n\r\n Acme, Inc. \r\n"), "stock")
    assert [(name.value, name.origin.line) for name in names] == [("NA", 1), ("Acme, Inc.", 3)]


@pytest.mark.parametrize(
    ("content", "message"),
    [("AAPL,apple\n", "no header"), ("value,also\nA,b\n", "'names'"), ("value,names\n", "empty")],
)
def test_unclear_value_lists_are_refused(write, refusal, content, message):
    write("a.csv", content)
    assert message in refusal(write("domain.yaml", "types: {t: {values: a.csv}}"))


@pytest.mark.parametrize("cell", ['"apple, iphone maker"', "coke; coca cola", "可乐、可口可乐"])
def test_names_that_may_be_several_are_refused(write, refusal, cell):
    write("a.csv", f"value,names\nA,a|b\nB,{cell}\n")
    message = refusal(write("domain.yaml", "types: {t: {values: a.csv}}"))
    assert "a.csv:3: " in message
    assert "one name or several" in message


@pytest.mark.parametrize(
    ("heading", "cell", "names"),
    [
        ("names", "Acme, Inc.|", ["Acme, Inc."]),
        ("names", "1,000 club", ["1,000 club"]),
        ("names", "acme\nthe firm", ["acme", "the firm"]),
        ("name", "Acme, Inc.", ["Acme, Inc."]),
        ("Label", "Acme, Inc.", ["Acme, Inc."]),
    ],
)
def test_names_that_are_clear_are_kept(write, heading, cell, names):
    path = write("a.csv", f'value,{heading}\nA,"{cell}"\n')
    assert [name.text for name in read_value_list(path, "t")] == ["A", *names]


def workbook(path, value, number_format):
    """A list with the value in its first column, and a date in one that is not used."""
    book = openpyxl.Workbook()
    book.active.append(["value", "names", "added"])
    book.active.append([value, None, datetime(2024, 3, 1, 9)])
    book.active["A2"].number_format = number_format
    book.save(path)
    return path


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (0.05, "0%", "5%"),
        (0.07, "0.0%", "7.0%"),
        (1.1, "0.00", "1.10"),
        (2.5, "0", "3"),
        (1234, '"A-"0000', "A-1234"),
        (12, r"\A\-0000", "A-0012"),
        (0.00001, "General", "0.00001"),
        (0.1 + 0.2, "General", "0.3"),
        (-3, "General", "-3"),
        (1200, "[$€-407]#,##0.00", "€1,200.00"),
        (-1200, "#,##0_);[Red](#,##0)", "(1,200)"),
        (5, '0"%;"', "5%;"),
        (datetime(2024, 3, 1), "yyyy-mm-dd", "2024-03-01"),
    ],
)
def test_a_cell_is_the_text_shown(tmp_path, value, number_format, shown):
    [name] = read_value_list(workbook(tmp_path / "a.xlsx", value, number_format), "t")
    assert name.value == shown


@pytest.mark.parametrize(
    ("value", "number_format"),
    [
        (datetime(2024, 3, 1), "d-mmm"),
        (0.5, "h:mm"),
        (0.5, "# ?/?"),
        (123456789, "00000-0000"),
        (12000, "0.0E+00"),
        (12000, '0,"k"'),
        (5, "[>9]0;0.0"),
    ],
)
def test_a_cell_that_may_be_shown_another_way_is_refused(tmp_path, value, number_format):
    with pytest.raises(SourceError, match=r"a\.xlsx:2: cell 1 .* as Text"):
        read_value_list(workbook(tmp_path / "a.xlsx", value, number_format), "t")


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
def test_a_value_loses_no_break_spaces_and_padding(write, name):
    path = write(name, "value\nNew\xa0York\0\0\n")
    assert read_value_list(path, "t")[-1].value == "New York"


def test_a_data_file_without_examples_is_noted(write):
    write("a.csv", "text,intent\n")
    path = write("domain.yaml", "{data: a.csv, intents: {go: {examples: [go]}}}")
    assert read_domain(path).notes == (f"{path.parent / 'a.csv'}: the file holds no examples.",)
