import pytest

from sayso.text.spelling import Speller

SPELLER = Speller(["cancel", "minute", "minutes", "piece", "sell", "seal", "subscription"])


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("cancle", "cancel"),
        ("acncel", "cancel"),
        ("minuts", "minutes"),
        ("subscrpton", "subscription"),
        ("apiece", "apiece"),  # another first letter is another word
        ("sewl", "sewl"),  # as near to two words
        ("xyzq", "xyzq"),
    ],
)
def test_only_a_clearly_nearest_word_is_taken(typed, read):
    assert SPELLER.repair(typed) == read
