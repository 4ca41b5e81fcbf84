from hypothesis import given
from hypothesis import strategies as st

from sayso.text.examples import Example, Segment, Span, join_segments, split_segments

segments = st.lists(
    st.builds(Segment, st.text())
    | st.builds(Segment, st.text(min_size=1), st.sampled_from("ab"), st.none() | st.integers())
)


def test_offsets_count_code_points():
    text, spans = join_segments([Segment("🚀e\u0301 "), Segment("5", "count", 5)])
    assert (text, spans) == ("🚀e\u0301 5", (Span("count", 4, 5, 5),))


@given(segments)
def test_spans_point_at_their_pieces(parts):
    text, spans = join_segments(parts)
    slots = [Segment(text[span.start : span.end], span.name, span.value) for span in spans]
    assert slots == [part for part in parts if part.slot]


@given(segments)
def test_splitting_then_joining_changes_nothing(parts):
    text, spans = join_segments(parts)
    split = split_segments(Example(text, "intent", spans))
    assert [segment.slot is not None for segment in split] == [False, True] * len(spans) + [False]
    assert join_segments(split) == (text, spans)
