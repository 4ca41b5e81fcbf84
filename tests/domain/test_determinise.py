"""The automaton against the sentences that sampling finds."""

from random import Random

from hypothesis import assume, given
from hypothesis import strategies as st

from sayso.domain.automaton import intents_of
from sayso.domain.determinise import determinise
from sayso.domain.templates import Grammar, Rule
from sayso.errors import Location, SourceError
from sayso.text.words import words_of

HERE = Location("test")
PARTS = st.recursive(
    st.sampled_from(["go", "s", "the", "{x}", "5", "$", "it's", "买"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(["{} {}", "{}{}", "({}|{})", "[{}] {}", "({};{})"]),
        inner,
        inner,
    ),
    max_leaves=5,
)


def compiled(*templates):
    return determinise(templates, lambda intent, slot: (slot, "kind"), {"the"})


def sentences(automaton, number=-1):
    state = automaton[number]
    yield from [()] * bool(state.intents)
    for symbol, to in [*state.words.items(), *((f"{{{slot}}}", to) for slot, _, to in state.slots)]:
        yield from ((symbol, *rest) for rest in sentences(automaton, to))


@given(PARTS)
def test_it_holds_a_templates_sentences_and_no_others(text):
    try:
        template = Grammar().template(text, "intent", HERE)
    except SourceError:
        assume(False)
    rng, sampled = Random(0), set()
    for _ in range(400):
        parts = ([f"{{{s.slot}}}"] if s.slot else words_of(s.text) for s in template.sample(rng))
        sampled.add(tuple(word for part in parts for word in part if word != "the"))
    assert set(sentences(compiled(template))) == sampled


def test_it_stays_small_for_countless_sentences():
    rules = [Rule("r0", "(a|b|c)", HERE)]
    rules += [Rule(f"r{n}", f"<r{n - 1}> [x] <r{n - 1}>", HERE) for n in range(1, 6)]
    automaton = compiled(Grammar(rules).template("<r5>", "many", HERE))
    assert len(automaton) < 100
    assert intents_of(automaton, ["a", "b"] * 16, {}) == ("many",)
