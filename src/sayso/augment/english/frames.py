"""Frames around a command: some keep it a request, and some make it only sound like one."""

import re
from functools import cache
from random import Random

from sayso.augment.english.lexicon import VerbForms, sections, verbs
from sayso.augment.english.moods import MOODS, is_statement, moods_of, sketch
from sayso.augment.neutral import bundled_lines
from sayso.text.examples import Segment

__all__ = [
    "MOODS",
    "as_indirect_request",
    "as_non_request",
    "as_remark",
    "as_request",
    "moods_of",
    "non_request_words",
    "request_words",
    "split_verb",
    "with_chatter",
]

_POLITE = re.compile(
    r"^((please|kindly|just|(can|could|would) you|i (want|need|would like) to|i'd like to) )+", re.I
)
_CHOICE = re.compile(r"\(([^()]*)\)")
_PHRASE = re.compile(r"<(\w+)>")
_NO_OBJECT = re.compile(r"(of|is|are|was|not|i|we|you) ", re.I)
_PARTICLE = re.compile(r" (me|us|out|up|off|on|down|rid|back|to|for|if|when|what|how|only)\b")
_DIRECTION = re.compile(r" (on|off|up|down|back)$| (out|rid|to|from) ")
_PROHIBITION = re.compile(r"(please )?(don['\u2019]?t|do not)(?= (?!forget|you ))", re.I)
_DETERMINER = r"(the|my|our|an?|all|this|that|these|some|any)"
_LINK = re.compile(
    r"[,;:]|\b(to|from|on|off|in|into|at|for|with|by|up|down|out|back|over|if|when|so|and|then)\b"
)
_CLAUSE = re.compile(
    r"[,;:?]|\b(i|we|you|me|it|is|are|was|were|has|have|do|does|did|can|will|not|if|when|what|how|"
    r"please|should|ought|must|needs|goes|be)\b|n't|'s"
)
_WH = re.compile(r"(what|which|where|when|who|how)('?s)? (?!about|come|to |do i |can i |should)")
_WH_BE = re.compile(r"(what|where|when|who|how much|how \w+)(?:'?s| (is|are|was|were))(?= )", re.I)
_PREDICATE = re.compile(r"\w(ing|ed)\b|\b(at|like|for|to|in|on|from|worth|due|left|up|open)\W*$")
_YES_NO = re.compile(r"(is|are|was|were) (there|it)(?= )|(do|have|am|are) (i|we)(?= )", re.I)
_OWN_DOING = re.compile(r"^(?!.*\byou\b).*\b(i|we|let'?s|(let|help) me|gotta|time to)\b")
_DO = re.compile(r"\bdo (?=(i|we) )", re.I)


def request_words() -> set[str]:
    """The words that only make a command polite."""
    return {word for line in bundled_lines(__package__, "harmless.txt") for word in line.split()}


def non_request_words() -> set[str]:
    """The words that may be all that turns a command into none."""
    phrases = sections("phrases.txt")
    groups = [*sections("non-requests.txt").values(), phrases["someday"], phrases["ago"]]
    frames = [frame for group in groups for frame in group]
    return set(re.findall(r"[a-z]+", " ".join(frames)))


def split_verb(segments: list[Segment]) -> tuple[VerbForms, list[Segment]] | None:
    """An imperative's verb and what follows it. None for any other sentence."""
    word, space, rest = _POLITE.sub("", segments[0].text).partition(" ")
    forms = verbs().get(word.lower())
    if not (forms and space) or _NO_OBJECT.match(rest):
        return None
    return forms, _opened(segments, f" {rest}")


def as_request(segments: list[Segment], rng: Random) -> list[Segment]:
    """The same command, asked for in other words."""
    frames = sections("requests.txt")
    if imperative := split_verb(segments):
        is_passive = rng.random() < 0.15 and _is_object(imperative[1])
        framed = _framed(frames["passive" if is_passive else "imperative"], *imperative, rng)
        if imperative[1][0].text.startswith(" me ") and _OWN_DOING.search(framed[0].text):
            return _framed(frames["favour"], *imperative, rng)  # not "can i tell me"
        return framed
    if forms := _verbless_forms(segments):
        name = rng.choice(list(forms))
        return _framed(frames[name], None, forms[name], rng)
    return segments


def as_indirect_request(segments: list[Segment], rng: Random) -> list[Segment]:
    """The same command without its verb: "I'm done with the chart"."""
    if not (imperative := split_verb(segments)):
        return segments
    forms, rest = imperative
    options = []
    for lead, joint, frames in _indirect_frames().get(forms.base, ()):
        if not f"{rest[0].text.lower()}x".startswith(f"{lead} "):
            continue
        following = [Segment(rest[0].text[len(lead) :]), *rest[1:]]
        plain = sketch(following)
        is_whole = bool(lead) or not _DIRECTION.search(plain)  # "get X out" is no "get X"
        fits = _is_cut_by(following, joint) if joint else is_whole
        if fits and not _PARTICLE.match(plain):
            options.append((frames, following, joint))
    if not options:
        return segments
    frames, following, joint = rng.choice(options)
    return _framed(frames, forms, following, rng, joint)


def as_non_request(segments: list[Segment], mood: str, rng: Random) -> list[Segment] | None:
    """The command negated, asked about or reported. None if it has no such form."""
    frames = sections("non-requests.txt")
    if imperative := split_verb(segments):
        if f"{mood} passive" in frames and rng.random() < 0.15 and _is_object(imperative[1]):
            mood = f"{mood} passive"
        return _framed(frames[mood], *imperative, rng) if mood in frames else None
    if f"{mood} question" in frames and (question := _embedded(segments)):
        return _framed(frames[f"{mood} question"], None, question, rng)
    return None


def as_remark(name: Segment, mood: str, rng: Random) -> list[Segment] | None:
    """A sentence about a name that asks for nothing. None if the mood has no such form."""
    frames = sections("remarks.txt").get(mood)
    return _framed(frames, None, [Segment(" "), name, Segment("")], rng) if frames else None


def with_chatter(segments: list[Segment], rng: Random) -> list[Segment]:
    """Any sentence, with a preamble or an aside that changes nothing."""
    if sketch(segments).count(" ") < 2:  # chatter would drown "yes" or "thank you"
        return segments
    draw, segments = rng.random(), segments.copy()
    if draw < 0.75:
        segments[0] = Segment(f"{_expanded('<opening>', rng)} {segments[0].text}")
    if draw > 0.65:
        segments[-1] = Segment(segments[-1].text.rstrip(".?! ") + _expanded("<closing>", rng))
    return segments


@cache
def _indirect_frames() -> dict[str, list[tuple[str, str, list[str]]]]:
    """By verb: the words that must follow it, the word that cuts the rest, and the frames."""
    table: dict[str, list[tuple[str, str, list[str]]]] = {}
    for heading, frames in sections("indirect.txt").items():
        for beginning in heading.split("|"):
            words, _, joint = beginning.partition(" ... ")
            verb, space, lead = words.partition(" ")
            table.setdefault(verb, []).append((space + lead, joint, frames))
    return table


def _verbless_forms(segments: list[Segment]) -> dict[str, list[Segment]]:
    """For a command that is no imperative: the sections that suit it, and what goes in each."""
    first, plain = segments[0].text, sketch(segments)
    whole = _opened(segments, f" {first}")
    if match := _PROHIBITION.match(first):
        return {"prohibition": _opened(segments, first[match.end() :])}
    if question := _embedded(segments):
        forms = {"question": question, "direct question": whole}
        if (subject := _subject(segments)) and plain.startswith("what"):
            forms["answer"] = subject
        return forms
    if is_statement(plain):
        return {"statement": whole}
    is_noun_phrase = re.match(rf"(x|{_DETERMINER}|\w+ (of|for|about)) ", plain)
    return {"fragment": whole} if is_noun_phrase and not _CLAUSE.search(plain) else {}


def _embedded(segments: list[Segment]) -> list[Segment] | None:
    """A question as it follows "tell me". None for any other sentence."""
    first = segments[0].text
    if match := _YES_NO.match(first):
        verb, subject = match[0].lower().split()
        words = subject if verb == "do" else f"{subject} {verb}"
        return _opened(segments, f" if {words}{first[match.end() :]}")
    if not _WH.match(sketch(segments)):
        return None
    if (match := _WH_BE.match(first)) and (rest := _subject(segments)):
        rest[0] = Segment(f" {match[1]}{rest[0].text}")
        return [*rest[:-1], Segment(f"{rest[-1].text} {match[2] or 'is'}")]
    return _opened(segments, f" {_DO.sub('', first)}")


def _subject(segments: list[Segment]) -> list[Segment] | None:
    """The X of "what is X", if it is a noun phrase and nothing more."""
    if not (match := _WH_BE.match(segments[0].text)):
        return None
    rest = _opened(segments, segments[0].text[match.end() :])
    plain = sketch(rest)
    is_more = _PREDICATE.search(plain) or _CLAUSE.search(plain)
    return rest if re.match(" (the|my|our) ", plain) and not is_more else None


def _is_object(rest: list[Segment]) -> bool:
    """Whether what follows a verb is one plain noun phrase."""
    plain = sketch(rest)
    is_more = _LINK.search(plain) or _CLAUSE.search(plain) or plain.endswith(" x")
    return bool(re.match(f" {_DETERMINER} ", plain)) and not is_more


def _is_cut_by(rest: list[Segment], joint: str) -> bool:
    """Whether the word stands once, after an object and before no verb: not "to buy milk"."""
    halves = sketch(rest).split(f" {joint} ")
    if len(halves) != 2 or not all(map(str.strip, halves)) or " from " in halves[0]:
        return False
    return halves[1].split()[0] == "x" or halves[1].split()[0] not in verbs()


def _opened(segments: list[Segment], beginning: str) -> list[Segment]:
    """The segments with another first text and no closing punctuation."""
    opened = [Segment(beginning), *segments[1:]]
    opened[-1] = Segment(opened[-1].text.rstrip(".?! "))
    return opened


def _pick(frames: list[str], rng: Random) -> str:
    """Earlier frames are the commoner ways to speak, and come more often."""
    return frames[int(len(frames) * rng.random() ** 1.4)]


def _expanded(frame: str, rng: Random) -> str:
    phrases = sections("phrases.txt")
    while _CHOICE.search(frame):
        frame = _CHOICE.sub(lambda choice: rng.choice(choice[1].split("|")), frame)
    return _PHRASE.sub(lambda name: _expanded(_pick(phrases[name[1]], rng), rng), frame)


def _framed(
    frames: list[str], verb: VerbForms | None, rest: list[Segment], rng: Random, joint: str = ""
) -> list[Segment]:
    frame = _expanded(_pick(frames, rng), rng).format_map(verb._asdict() if verb else {})
    before, *middle, after = frame.split("...")
    if middle:
        rest = [
            p if p.slot else Segment(p.text.replace(f" {joint} ", f"{middle[0]} ")) for p in rest
        ]
    framed = [Segment((before + rest[0].text).lstrip()), *rest[1:]]
    framed[-1] = Segment((framed[-1].text + after.replace(" ,", ",")).rstrip())
    return framed
