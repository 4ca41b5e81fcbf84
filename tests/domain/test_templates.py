import pickle
from random import Random

import pytest
from hassil.parse_expression import parse_sentence
from hassil.sample import sample_sentence
from hypothesis import assume, given
from hypothesis import strategies as st

from sayso.domain.templates import MAX_NESTING, Grammar, Rule, escape
from sayso.errors import Location, SourceError

HERE = Location("domain.yaml", 7)


def make(text, **rules):
    grammar = Grammar(Rule(name, body, HERE) for name, body in rules.items())
    return grammar.template(text, "intent", HERE)


def sentences(template, count=300):
    rng = Random(0)
    return {
        "".join(f"{{{p.slot}}}" if p.slot else p.text for p in template.sample(rng))
        for _ in range(count)
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[please] Go [now]", {"Go", "please Go", "Go now", "please Go now"}),
        ("lamp[s] at ${price}", {"lamp at ${price}", "lamps at ${price}"}),
        ("{a}  [and]  {b}", {"{a} {b}", "{a} and {b}"}),
        ("x (a;b c)", {"x a b c", "x b c a"}),
        ("yes|no", {"yes", "no"}),
        (r"a \< b \> c\; \(d\)", {"a < b > c; (d)"}),
        ("<verb> it", {"get it", "do get it"}),
    ],
)
def test_samples_are_exactly_the_sentences_meant(text, expected):
    assert sentences(make(text, verb="[<stress>] get", stress="do")) == expected


GRAMMARS = st.recursive(
    st.sampled_from(["a", "b", "cd"]),
    lambda inner: st.builds(
        str.format, st.sampled_from(["({}|{})", "{} [{}]", "{} {}", "({};{})"]), inner, inner
    ),
    max_leaves=4,
)


@given(GRAMMARS)
def test_sampling_agrees_with_full_expansion(text):
    expanded = {" ".join(sentence.split()) for sentence in sample_sentence(parse_sentence(text))}
    assert sentences(make(text), 150) == expanded


@given(st.text("ab ()[]{}<>|;\\:@", max_size=14))
def test_any_text_is_a_template_or_a_clear_error(text):
    try:
        template = make(text, a="x")
    except SourceError as error:
        assert error.where == HERE
    else:
        assert all(s and s == s.strip() for s in sentences(template, 5))


@given(st.text("ab é()[]{}<>|;\\@", max_size=14))
def test_escaped_text_stands_for_itself(text):
    assume(text.strip())
    assert sentences(make(escape(text)), 1) == {" ".join(text.split())}


def test_a_huge_family_is_sampled_without_expanding_it():
    assert len(sentences(make(" ".join(["(a|b|c|d)"] * 200)), 20)) == 20


def test_slot_counts_add_along_a_sentence_but_not_across_choices():
    assert make("({a}|x {a}) {b} [<more>]", more="{b}").slot_counts == {"a": 1, "b": 2}


def test_templates_can_be_sent_to_other_processes():
    template = make("<r> {x}", r="(a|b)")
    assert sentences(pickle.loads(pickle.dumps(template))) == {"a {x}", "b {x}"}


@pytest.mark.parametrize(
    ("text", "rules", "message"),
    [
        ("price > 5", {}, r"write \>"),
        ("(over|<) 5", {}, r"write \<"),
        ("a < b or c > d", {}, r"write \<"),
        ("stop; go", {}, r"write \;"),
        ("(a|b;c)", {}, "mixes"),
        ("(a", {}, "never closed"),
        ("a]", {}, "closes nothing"),
        ("a ()", {}, "is empty"),
        ("[a] [b]", {}, "empty sentence"),
        ("{1..5:n}", {}, "write this slot as {n}"),
        ("<polit> go", {"polite": "please"}, "Did you mean 'polite'?"),
        ("go", {"a": "<b>", "b": "x <a>"}, "<a> -> <b> -> <a>"),
        ("(" * 5000 + "a" + ")" * 5000, {}, "nested over"),
        ("go", {f"r{i}": f"<r{i + 1}>" for i in range(2000)}, "nested over"),
        ("go", {"r0": "a"} | {f"r{i + 1}": f"<r{i}>" for i in range(2000)}, "nested over"),
        ("go", {"r0": "(|)"} | {f"r{i + 1}": f"<r{i}>" * 9 for i in range(9)}, "over 1,000"),
    ],
    ids=range(16),
)
def test_mistakes_name_the_line_and_the_remedy(text, rules, message):
    with pytest.raises(SourceError, match=r"^domain\.yaml:7: ") as caught:
        make(text, **rules)
    assert message in str(caught.value)


def test_nesting_up_to_the_limit_is_allowed():
    assert "a" in sentences(make("x (a|" * MAX_NESTING + "b" + ")" * MAX_NESTING + "|a"))
