import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso.sources import read_examples

TRIP = ("to New York Oslo #", "go", [("city", "New York"), ("city", "Oslo")])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.bio", "to O\nNew B-city\nYork I-city\nOslo B-city\n# O\ngo\n\n"),
        (
            "a.txt",
            "# intent: go\r\nto x O\r\nNew x B-city\r\nYork x E-city\r\nOslo x S-city\r\n# x O",
        ),
        ("a.tsv", "# a remark\n# intent = go\nto\tO\nNew York\tI-city\nOslo\tB-city\n#\tO\n"),
        (
            "a.conll",
            "-DOCSTART- O\n\n# intent = go\n1\tto\tgo\tO\n2\tNew\tgo\tB-city\n"
            "3\tYork\tgo\tI-city\n4\tOslo\tgo\tB-city\n5\t#\tgo\tO\n",
        ),
    ],
)
def test_columns(write, labels, name, content):
    assert labels(read_examples(write(name, content))) == [TRIP]


def test_the_text_as_written_is_kept(write, labels):
    path = write("a.conll", "# text = 去北京!\n去 O\n北 B-city\n京 I-city\n! O\n")
    assert labels(read_examples(path)) == [("去北京!", "default", [("city", "北京")])]


def test_parallel_files(write, labels, refusal):
    words = write("train/seq.in", "to New  York Oslo # \n")
    write("train/seq.out", "O B-city I-city B-city O\n\n")
    write("train/label", "go")
    assert labels(read_examples(words)) == labels(read_examples(words.parent)) == [TRIP]
    write("train/seq.out", "O O")
    assert "seq.out:1: there are 2 tags for 5 tokens" in refusal(words)
    write("train/label", "go\ngo")
    assert "label has 2" in refusal(words)


@given(st.lists(st.tuples(st.sampled_from([None, "a", "b"]), st.integers(1, 3)), min_size=1))
def test_tags_give_back_the_runs_that_made_them(tmp_path_factory, runs):
    path = tmp_path_factory.getbasetemp() / "runs.bio"
    tags = [f"{'I' if i else 'B'}-{slot}" if slot else "O" for slot, n in runs for i in range(n)]
    path.write_text("".join(f"w {tag}\n" for tag in tags))
    [example] = read_examples(path)
    found = [(s.name, len(example.text[s.start : s.end].split())) for s in example.slots]
    assert found == [run for run in runs if run[0]]


def test_mistakes_in_columns(write, refusal):
    assert "a.bio:2: 'city' is not a tag" in refusal(write("a.bio", "to O\nOslo city\n"))
    assert "a.bio:4: this sentence has no intent" in refusal(write("a.bio", "a O\ngo\n\nb O\n"))


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8", "utf-8-sig"])
def test_trec(write, labels, encoding):
    path = write("a.label", "HUM:ind Who ran the café ?\nNUM:date When ?\n".encode(encoding))
    assert labels(read_examples(path)) == [
        ("Who ran the café ?", "HUM:ind", []),
        ("When ?", "NUM:date", []),
    ]


def test_a_trec_line_without_a_class_is_refused(write, refusal):
    assert "a.label:1: a line of a .label file" in refusal(write("a.label", "Who ?"))
