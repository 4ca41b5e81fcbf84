import openpyxl
import pytest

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
