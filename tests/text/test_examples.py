from hypothesis import given
from hypothesis import strategies as st

from sayso.text.examples import Example, Piece, Span, join_pieces, split_pieces

pieces = st.lists(
    st.builds(Piece, st.text())
    | st.builds(Piece, st.text(min_size=1), st.sampled_from("ab"), st.none() | st.integers())
)


def test_offsets_count_code_points():
    text, spans = join_pieces([Piece("🚀e\u0301 "), Piece("5", "count", 5)])
    assert (text, spans) == ("🚀e\u0301 5", (Span("count", 4, 5, 5),))


@given(pieces)
def test_spans_point_at_their_pieces(parts):
    text, spans = join_pieces(parts)
    slots = [Piece(text[span.start : span.end], span.name, span.value) for span in spans]
    assert slots == [part for part in parts if part.slot]


@given(pieces)
def test_splitting_then_joining_changes_nothing(parts):
    text, spans = join_pieces(parts)
    split = split_pieces(Example(text, "intent", spans))
    assert [piece.slot is not None for piece in split] == [False, True] * len(spans) + [False]
    assert join_pieces(split) == (text, spans)
