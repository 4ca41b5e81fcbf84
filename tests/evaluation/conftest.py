import pytest

from sayso.errors import Location
from sayso.evaluation.outcomes import Outcome
from sayso.runtime.parse import Parse, Slot
from sayso.text.examples import Example, Span, Unplaced


@pytest.fixture(scope="session")
def outcome():
    """Makes an outcome from two intents and their slots, each (name, start, end[, value]).

    `unplaced` gives labels with no offsets, each (name, value).
    """

    def make(meant, read, wanted=(), found=(), *, text="buy 5 tsla aapl", kind=None, **more):
        spans = tuple(Span(*slot) for slot in wanted)
        slots = tuple(
            Slot(name, start, end, text[start:end], value[0] if value else text[start:end])
            for name, start, end, *value in found
        )
        decision = more.pop("decision", "act" if read else "reject")
        reasons = more.pop("reasons", ())
        parse = Parse(text, read, more.pop("confidence", 0.95), decision, reasons, slots=slots)
        unplaced = tuple(Unplaced(*label) for label in more.pop("unplaced", ()))
        example = Example(text, meant, spans, kind, Location("test.jsonl", 7), unplaced=unplaced)
        return Outcome(example, parse, **{"risky": False, "could_act": decision == "act"} | more)

    return make
