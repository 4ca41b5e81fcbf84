"""The forms in which the names of a list are compared."""

import re

from sayso.text.words import words_of
from sayso.values.phrases import is_plain_words, plainly

SEPARATORS = frozenset("-./'_:\u2010\u2011\u2013")  # inside a name, as good as a space

_SQUEEZABLE = re.compile(r"(?<=\d) (?=\d)|( [&,] | )")
_INNER_MARK = re.compile(r"(?<=[^\W\d])['\u2019.-](?=[^\W\d])")


def name_key(text: str) -> str:
    """The form in which names are compared. Two names clash if their keys are equal."""
    if is_plain_words(text):
        return text.lower()
    words = words_of(text)
    if len(words) > 2 and not SEPARATORS.isdisjoint(words):
        words[1:-1] = [word for word in words[1:-1] if word not in SEPARATORS]
    return " ".join(words)


def squeeze(key: str) -> str:
    """A key without accents or the gaps between its words: "cocacola", "nestle"."""
    key = plainly(key)
    if (letters := key.replace(" ", "")).isalpha():
        return letters
    return _SQUEEZABLE.sub(lambda gap: "" if gap[1] else " ", key)  # "1 23" is not "12 3"


def other_spellings(name: str, key: str, word_for_and: str) -> list[str]:
    """Keys that people also type for a name with marks: "kims office", "salt and pepper"."""
    keys = [key]
    if " " in (joined := name_key(_INNER_MARK.sub("", name))):
        keys.append(joined)
    for bare in [each.replace(" , ", " ").rstrip(" .!'") for each in keys]:
        keys += bare, bare.replace(" & ", f" {word_for_and} "), bare.replace(" & ", " ")
    keys += [plainly(each) for each in keys if " " in each]
    keys.append(key.replace("ı", "i"))  # a capital I folds to i
    return [each for each in dict.fromkeys(keys) if each and each != key]
