"""Frames around a command: some keep it a request, and some make it only sound like one."""

import re
from random import Random

from sayso.augment.english.lexicon import VerbForms, verbs
from sayso.text.examples import Piece

# (a|b) is a choice. The command's verb goes in the field, and the rest of it follows at "...".
_REQUESTS = [
    "(please|pls|just|now|ok|okay|hey|yo|alright|quick,|hi,|right,|ok now|kindly) {base}...",
    "(can|could|would|will) (you|u) (please |just |||){base}...(?||| please| for me)",
    "(i want to|i'd like to|i need to|i wanna|i would like to|i need you to|i want you to) "
    "{base}...",
    "(let's|lets|let me|time to|go ahead and|help me|go and|gotta|i'm ready to|i'll) {base}...",
    "{base}...(| ,|,) (please|pls|thanks|thx|for me|now|right now|asap|real quick|will you|cheers)",
    "(would you mind|do you mind|mind|how about|i'm interested in) {gerund}...(?|| for me?)",
    "(don't forget to|make sure you|be sure to|any chance you could|i'd love to|try to) {base}...",
    "(can i|could i|can we|may i|is it possible to|it'd be great if you could) {base}...(?|)",
    "(i changed my mind|actually|never mind|on second thought|no worries|that's enough), {base}...",
]
# Ways to ask that have no verb of command, for commands with these verbs.
_INDIRECT = {
    ("remove", "delete", "hide", "close", "cancel", "clear", "disable", "dismiss", "stop"): [
        "i (don't|do not|dont) (want|need)...( anymore| any more|)",
        "(i no longer (want|need)|i'm done with|i am finished with|enough of|"
        "i've had enough of)...",
        "(no more|away with|i'm sick of|stop showing)...",
        "(i want|i'd like|get|make)... (gone|off|out of here|out of the way)",
    ],
    ("show", "display", "list", "view", "open", "check"): [
        "(i want to|i'd like to|let me|can i|i need to|let's) "
        "(see|look at|have a look at|check)...",
        "(i'd like a look at|give me an overview of|a rundown of|take me to|run me through)...",
    ],
    ("add", "buy", "get", "order", "book", "create", "apply", "play"): [
        "(i want|i'd like|i need|i'll take|i'll have|can i get|can i have|let's have|gimme)...",
    ],
}
_NON_REQUESTS = {
    "negation": [
        "(don't|do not|dont|please don't|never|pls dont|no, don't|wait, do not|don't you) "
        "{base}...",
        "(don't|do not) {base}... (yet|just yet|after all|today|for now|whatever you do)",
        "i (don't|do not|never) (want|need|intend|plan|asked you|said) to {base}...",
        "(no need to|let's not|i'd rather not|you shouldn't|better not|i won't|we must not) "
        "{base}...",
        "(i'm not|we're not) (going to|ready to|about to|asking you to) {base}...",
        "(hold off on|avoid|don't bother|no point|forget about|i'm not|refrain from) {gerund}...",
    ],
    "advice": [
        "(should i|should we|do you think i should|ought i to|would you advise me to) "
        "{base}...(?|)",
        "(is it|would it be) (wise|smart|safe|a good idea|a mistake|risky|too late) "
        "to {base}...(?|)",
        "(is now|is this|is today|when is|what's) (a good|the right|the best|a bad) "
        "time to {base}...",
        "(is it worth|do you recommend|would you suggest|what do you think about|thoughts on) "
        "{gerund}...",
        "(not sure|wondering|i can't decide|tell me|any idea) (if i should|whether to) {base}...",
        "(why|when|how|where) should i {base}...",
        "{base}... (or not|or wait|, good idea|, yes or no|, what do you think)?",
    ],
    "report": [
        "(i|we|i just|i already|i finally|i accidentally|he|she|they|someone|you) {past}...",
        "(i|we|my friend|my brother|my boss|a colleague|my wife) {past}... "
        "(yesterday|last week|earlier|this morning|last year|an hour ago|on monday|by mistake)",
        "(yesterday|last month|earlier today|last night|a while back) (i|we|my dad) {past}...",
        "(i've|i have|we've|i had|she has|i've already|i've never|i should have) {participle}...",
        "(i used to|i was going to|i forgot to|he told me to|i meant to|my sister wanted to) "
        "{base}...",
        "(i regret|i remember|i was|thanks for|they were) {gerund}...",
        "(did i|did you|did anyone|why did you|when did i) {base}...(?|)",
        "(glad i|i wish i had not|who|sorry i) {past}...",
    ],
    "musing": [
        "(i might|maybe i'll|i may|perhaps i will|one day i'll) "
        "{base}... (someday|later|next year|)",
        "(i'm thinking about|i'm considering|i dream of|i hate|i love|imagine) {gerund}...",
        "(what if i|suppose i|if only i) {past}...",
        "(what happens if i|what would it cost if i|people often|everyone says to|i never) "
        "{base}...",
    ],
    "explain": [
        "(how do i|how does one|how do people|teach me how to|explain how to) {base}...(?|)",
        "(what does it mean to|why would anyone|why can't i|is it legal to) {base}...(?|)",
    ],
}
# Talk about a listed name that asks for nothing.
_REMARKS = {
    "advice": [
        "is... (any good|worth it|a good choice|overrated|a safe bet|better than the rest)(?|)",
        "(what do you think of|what's your opinion on|do you like|how do you feel about)...(?|)",
    ],
    "report": [
        "... (was|has been|seemed|looked) (great|awful|fine|a disaster|quiet|wild)"
        "( yesterday| last week| all year|)",
        "(i lost a lot on|i read about|my friend works at|we talked about|i did well with)...",
    ],
    "musing": [
        "(i love|i hate|i really like|i don't trust|i'm worried about|"
        "everyone is talking about)...",
        "... (is|looks|seems) (great|terrible|my favourite|overrated|boring|so confusing|useless)",
    ],
    "explain": [
        "(explain|define|who invented|who runs|what is the history of|teach me about)...",
        "(what does|how does|how exactly does)... (mean|stand for|work)(?|)",
        "(why is|why did)... (so popular|do that|change so much|matter)(?|)",
    ],
    "forecast": [
        "(will|do you think|is)... (get better|going to improve|recover|last|fall|rise)"
        "( soon| next year| tomorrow|)(?|)",
        "where will... be (in a year|next week|by december)(?|)",
    ],
}
# How to tell that an author's own example is in a mood, which makes that mood a command.
_MOODS = {
    "negation": r"^(please )?(i )?(don'?t|do not|never|no need)\b",
    "advice": r"\b(should (i|we)|do i need|do you (think|recommend)|is it (worth|wise|safe|"
    "a good))",
    "report": r"^(i|we|my \w+|someone|he|she|they) ((just|already) )?(\w+ed|was|were|had|got|lost|"
    r"made|sent|took|didn'?t|did not|haven'?t|hasn'?t|have not|has not|forgot)\b",
    "musing": r"^(i (might|may|think|love|hate|wish|feel)|maybe|what if|what happens)\b",
    "explain": r"^(how (do|does|can)|why|explain|define|who (is|was|invented))\b|\bmean(ing)?\b",
    "forecast": r"^(when |where |what )?will (?!you)|\bgoing to (be|rain|snow)\b|\bforecast",
}
MOODS = tuple(_MOODS)
_POLITE = re.compile(
    r"^((please|kindly|just|(can|could|would) you|i (want|need|would like) to|i'd like to) )+", re.I
)
_CHOICE = re.compile(r"\(([^()]*)\)")


def moods_of(text: str) -> set[str]:
    plain = text.lower().replace("\u2019", "'")
    return {mood for mood, pattern in _MOODS.items() if re.search(pattern, plain)}


def request_words() -> set[str]:
    """The words that only make a command polite."""
    fields = re.compile(r"\{\w+\}")
    return {word for frame in _REQUESTS for word in re.findall(r"\w+", fields.sub("", frame))}


def split_verb(pieces: list[Piece]) -> tuple[VerbForms, list[Piece]] | None:
    """An imperative's verb and what follows it. None for any other sentence."""
    word, space, rest = _POLITE.sub("", pieces[0].text).partition(" ")
    forms = verbs().get(word.lower())
    if not (forms and space) or rest.startswith(("of ", "is ", "are ", "was ")):
        return None
    following = [Piece(f" {rest}"), *pieces[1:]]
    following[-1] = Piece(following[-1].text.rstrip(".?! "))
    return forms, following


def as_request(pieces: list[Piece], rng: Random) -> list[Piece]:
    """The same command, asked for in other words."""
    imperative = split_verb(pieces)
    return _framed(rng.choice(_REQUESTS), *imperative, rng) if imperative else pieces


def as_indirect_request(pieces: list[Piece], rng: Random) -> list[Piece]:
    """The same command without its verb: "I'm done with the chart"."""
    if imperative := split_verb(pieces):
        forms, rest = imperative
        frames = next((frames for group, frames in _INDIRECT.items() if forms.base in group), None)
        if frames and not re.match(r" (me|out|up|off|on|down|rid|back)\b", rest[0].text):
            return _framed(rng.choice(frames), forms, rest, rng)
    return pieces


def as_non_request(pieces: list[Piece], mood: str, rng: Random) -> list[Piece] | None:
    """The command negated, asked about or reported. None if it has no such form."""
    imperative = split_verb(pieces)
    if not imperative or mood not in _NON_REQUESTS:
        return None
    return _framed(rng.choice(_NON_REQUESTS[mood]), *imperative, rng)


def as_remark(name: Piece, mood: str, rng: Random) -> list[Piece] | None:
    """A sentence about a name that asks for nothing. None if the mood has no such form."""
    if mood not in _REMARKS:
        return None
    return _framed(rng.choice(_REMARKS[mood]), None, [Piece(" "), name, Piece("")], rng)


def _framed(frame: str, verb: VerbForms | None, rest: list[Piece], rng: Random) -> list[Piece]:
    while _CHOICE.search(frame):
        frame = _CHOICE.sub(lambda choice: rng.choice(choice[1].split("|")), frame)
    before, _, after = frame.format_map(verb._asdict() if verb else {}).partition("...")
    framed = [Piece((before + rest[0].text).lstrip()), *rest[1:]]
    framed[-1] = Piece((framed[-1].text + after.replace(" ,", ",")).rstrip())
    return framed
