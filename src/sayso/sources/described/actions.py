"""What an intent does, and to what, as its name and its description say it."""

import re
from collections.abc import Collection
from itertools import groupby, takewhile
from typing import NamedTuple

from sayso.domain.schema import spoken
from sayso.sources.described.lexicon import MAX_DESCRIPTION, Lexicon

_LONGEST_OBJECT, _LONGEST_SENTENCE = 4, 16  # words


class Action(NamedTuple):
    verbs: list[str]
    objects: list[str]
    sentence: list[str]  # the description's first, as its user would say it
    mood: str  # "reading", "making" or "doing"


def action_of(name: str, description: str, nouns: Collection[str], lexicon: Lexicon) -> Action:
    """`nouns` are those that the intent's slots can stand for."""
    known = {*lexicon.language.verb_forms(), *lexicon["reading"]}
    named = _without(spoken(name), lexicon["jargon"]).split() or spoken(name).split()
    sentence = _first_sentence(description, {*named, *nouns}, lexicon)
    if sentence:
        endings = lexicon.get("finders", "third_person", [])
        bases = (re.sub(ending, base, sentence[0]) for ending, base in endings)
        sentence[0] = next((base for base in bases if base in known or base in named), sentence[0])
    if named[1:] and named[0] not in known and named[-1] in known and sentence[:1] != named[:1]:
        named = [named[-1], *named[:-1]]  # as in "ticket_create"
    # "unpin_note" opens with a verb if "pin" is one.
    known |= {word for word in named[:1] if word[2:] in known or sentence[:1] == [word]}
    known |= {word for word in sentence[:1] if word[2:] in known}

    verbs, objects = [], []
    for words in (named, sentence):
        own, rest = _split_verbs(words, known, lexicon)
        if words is named or not any(verb in lexicon["auxiliary"] for verb in own):
            verbs += own
            objects += _objects(rest, lexicon)
    heads = {verb.split()[0] for verb in verbs}
    is_reading = not heads or (verbs[0].split()[0] in lexicon["reading"])
    mood = "reading" if is_reading else "doing" if heads.isdisjoint(lexicon["making"]) else "making"
    return Action(verbs, objects, sentence, mood)


def _first_sentence(description: str, things: Collection[str], lexicon: Lexicon) -> list[str]:
    text = re.split(r"[.!?;:]\s|\n\s*\n", description.strip()[:MAX_DESCRIPTION].lower())[0]
    text = " ".join(re.sub(r"\(.*?\)", "", text).split())
    for preamble in lexicon["preambles"]:
        text = text.removeprefix(f"{preamble} ")
    for pattern, replacement in lexicon.table.get("rewrites", {}).items():
        text = re.sub(pattern, replacement, text)
    for speaker in lexicon["speakers"]:
        if speaker.split()[-1] not in things:
            text = re.sub(rf"\b{speaker}\b", lexicon["speaker"][0], text)
    return re.findall(r"\w[\w'’-]*|,", _without(text, lexicon["jargon"]))[:_LONGEST_SENTENCE]


def _without(text: str, phrases: list[str]) -> str:
    for phrase in sorted(phrases, key=len, reverse=True):
        text = re.sub(rf"\b{re.escape(phrase)}\b", "", text)
    return text


def _split_verbs(
    words: list[str], known: set[str], lexicon: Lexicon
) -> tuple[list[str], list[str]]:
    """ "turn on or reset the lamp" has two verbs."""
    if not words or words[0] not in known:
        return [], words
    size = 1 + (words[1:2] != [] and words[1] in (*lexicon["particles"], *lexicon["speaker"]))
    verb, rest = " ".join(words[:size]), words[size:]
    if rest[1:] and rest[0] in (",", *lexicon["alternatives"]):
        more, after = _split_verbs(rest[1:], known, lexicon)
        return [verb, *more], after
    return [verb], rest


def _objects(words: list[str], lexicon: Lexicon) -> list[str]:
    """ "recent notes or files in a folder" gives "recent notes", "notes" and "files"."""
    if words[:1] and words[0] in lexicon["questions"]:
        return []
    words = words[1:] if words[:1] and words[0] in lexicon["prepositions"] else words
    kinds = ("prepositions", "conjunctions", "particles", "linking")
    ends = {word for kind in kinds for word in lexicon[kind]}
    phrase = list(takewhile(lambda word: word not in ends, words))
    while "," in phrase and {*phrase[phrase.index(",") :]}.isdisjoint(lexicon["alternatives"]):
        phrase.pop()  # a comma that opens no enumeration ends the object
    objects: list[str] = []
    for is_joint, group in groupby(phrase, lambda word: word in (",", *lexicon["alternatives"])):
        own = [word for word in group if word not in lexicon["determiners"]]
        own = [word for word in own if not lexicon.find("possessive", word)][:_LONGEST_OBJECT]
        if own and not is_joint:
            objects += dict.fromkeys([" ".join(own), " ".join(own[-2:]), own[-1]])
    return objects
