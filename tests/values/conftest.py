import pytest

from sayso.text.words import Sentence


@pytest.fixture(scope="session")
def found():
    """The texts that a type finds in a sentence."""

    def find(value_type, text):
        sentence = Sentence(text)
        return [sentence.typed(*span) for span in value_type.find(sentence)]

    return find
