"""Fuzz every value type: python fuzz/fuzz_values.py -max_total_time=60

Keep each failing text as an example in tests/values/test_registry.py.
"""

import json
import sys
from datetime import datetime
from zoneinfo import ZoneInfo

import atheris

with atheris.instrument_imports(include=["sayso.values", "sayso.text"]):
    from sayso.text.exact_json import to_json
    from sayso.text.words import Sentence
    from sayso.values.registry import build_types
    from sayso.values.specs import BUILT_IN, ListSpec, PatternSpec

    LANGUAGES = ("en", "en", "en", "de", "fr", "zh", "ja", "tr", "sv")
    SPECS = BUILT_IN | {
        "list": ListSpec({"KO": ("coca-cola", "3m"), "SPX": ("s&p 500", "general index")}),
        "ticket": PatternSpec(r"[A-Z]{2}\d+"),
    }
    TYPES = [build_types(SPECS, language) for language in LANGUAGES]

NOW = datetime(2027, 3, 13, 23, 30, tzinfo=ZoneInfo("America/New_York"))
# Random bytes seldom spell a word, so most inputs are read as a choice of these.
WORDS = """
0 00 1 2 5 12 24 30 31 99 500 2027 1,500 1.5 9.30 1.2.3 9999999999999999999 ٣ ½ ²
- + . , : / ' $ € % @ & k m M h s d mn t z a the of and to at on in from between
one zero twenty hundred million dozen half quarter point oh minus few couple
hour days month year daily ago later next last this week now today tonight may
feb friday sun noon morning am pm utc pst th first usd dollars cents bps
coca cola general indx AB zwei tausend halb uhr cent demi 十 万 两 零 点 半 月 年 负 元
third quarters lakh over or so about pesos more e ^ 分之 块 毛 第 个
"""
FRAGMENTS = WORDS.split()


def check(types: dict, text: str) -> None:
    sentence = Sentence(text)
    for value_type in types.values():
        position, parts = 0, [text]
        for start, stop in value_type.find(sentence):
            assert position <= start < stop <= len(sentence.words)
            position = stop
            parts.append(sentence.typed(start, stop))
        for part in parts:
            value, doubt, alternatives = value_type.resolve(part, NOW)
            assert value is not None or doubt
            json.loads(to_json([value, alternatives]))
            if value is not None and hasattr(value_type, "describe"):
                assert value_type.describe(value)


def fuzz(data: bytes) -> None:
    if not data:
        return
    if data[0] >= 224:
        text = data[1:].decode(errors="ignore")
    else:  # two bytes choose a fragment, and whether it touches the one before
        pairs = zip(data[1::2], data[2::2], strict=False)
        text = "".join(" " * (gap % 3 > 0) + FRAGMENTS[n % len(FRAGMENTS)] for n, gap in pairs)
    try:
        check(TYPES[data[0] % len(TYPES)], text)
    except Exception as error:
        error.add_note(f"text: {text!r}")
        raise


if __name__ == "__main__":
    atheris.Setup(sys.argv, fuzz)
    atheris.Fuzz()
