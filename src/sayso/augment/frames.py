"""Frames around a command: some keep it a request, and some make it only sound like one."""

import re
from functools import cache
from random import Random

from sayso.augment.lexicon import Lexicon, VerbForms
from sayso.augment.moods import is_statement
from sayso.augment.segments import sketch
from sayso.domain.templates import Grammar, Rule, Template
from sayso.errors import Location
from sayso.languages import listed
from sayso.text.examples import Segment
from sayso.text.words import words_of

Command = list[Segment]  # plain text and slots in turn


class Frames:
    """A language's frames are templates. Without any, each command stays as it is."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, language = lexicon, lexicon.language
        self._sections = language.sections
        self._origin = origin = Location(f"languages/{language.base}")
        phrases = self._sections("phrases").items()
        self._grammar = Grammar(
            Rule(name, f"({'|'.join(lines)})", origin) for name, lines in phrases
        )
        self._template = cache(self._parse)
        table = language.table("commands")
        openings = listed(f"{table.get('opening', '')},{table.get('asking', '')}")
        longest_first = map(re.escape, sorted(openings, key=len, reverse=True))
        self._courtesy = re.compile(f"^(({'|'.join(longest_first)}) )+", re.I)
        # By verb: the words that must follow it, the word that cuts the rest, and the frames.
        self._indirect: dict[str, list[tuple[str, str, list[str]]]] = {}
        for heading, frames in self._sections("indirect").items():
            for beginning in heading.split("|"):
                words, _, joint = beginning.partition(" ... ")
                verb, space, lead = words.partition(" ")
                self._indirect.setdefault(verb, []).append((space + lead, joint, frames))

    def non_request_words(self) -> set[str]:
        """The words that may be all that turns a command into none."""
        frames = [frame for group in self._sections("non-requests").values() for frame in group]
        words = set(words_of(" ".join(frames)))
        rules = [lines for name, lines in self._sections("phrases").items() if name in words]
        return words.union(*(words_of(line) for lines in rules for line in lines))

    def split_verb(self, command: Command) -> tuple[VerbForms, Command] | None:
        """An imperative's verb and what follows it. None for any other sentence."""
        word, space, rest = self._courtesy.sub("", command[0].text).partition(" ")
        forms = self._lexicon.verbs.get(word.lower())
        if not (forms and space) or self._lexicon["no_object"].match(rest):
            return None
        return forms, _opened(command, f" {rest}")

    def as_request(self, command: Command, rng: Random) -> Command:
        """The same command, asked for in other words."""
        frames, lexicon = self._sections("requests"), self._lexicon
        if not frames:
            return command
        if imperative := self.split_verb(command):
            verb, rest = imperative
            is_passive = rng.random() < 0.15 and self._is_object(rest)
            framed = self._framed(
                frames["passive" if is_passive else "imperative"], verb, rest, rng
            )
            is_favour = lexicon["for_the_speaker"].match(rest[0].text)
            if is_favour and lexicon["speakers_own_doing"].search(framed[0].text):
                return self._framed(frames["favour"], verb, rest, rng)  # not "can i tell me"
            return framed
        if forms := self._verbless_forms(command):
            name = rng.choice(list(forms))
            return self._framed(frames[name], {}, forms[name], rng)
        return command

    def as_indirect_request(self, command: Command, rng: Random) -> Command:
        """The same command without its verb: "I'm done with the list"."""
        if not (imperative := self.split_verb(command)):
            return command
        verb, rest = imperative
        options = []
        for lead, joint, frames in self._indirect.get(verb["base"], ()):
            if not f"{rest[0].text.lower()}x".startswith(f"{lead} "):
                continue
            following = [Segment(rest[0].text[len(lead) :]), *rest[1:]]
            plain = sketch(following)
            is_whole = lead or not self._lexicon["direction"].search(plain)  # not "get X out"
            fits = self._is_cut_by(following, joint) if joint else is_whole
            if fits and not self._lexicon["particle"].match(plain):
                options.append((frames, following, joint))
        if not options:
            return command
        frames, following, joint = rng.choice(options)
        return self._framed(frames, verb, following, rng, joint)

    def as_non_request(self, command: Command, mood: str, rng: Random) -> Command | None:
        """The command negated, asked about or reported. None if it has no such form."""
        frames = self._sections("non-requests")
        if imperative := self.split_verb(command):
            if (
                f"{mood} passive" in frames
                and rng.random() < 0.15
                and self._is_object(imperative[1])
            ):
                mood = f"{mood} passive"
            return self._framed(frames[mood], *imperative, rng) if mood in frames else None
        if f"{mood} question" in frames and (question := self._embedded(command)):
            return self._framed(frames[f"{mood} question"], {}, question, rng)
        return None

    def as_remark(self, name: Segment, mood: str, rng: Random) -> Command | None:
        """A sentence about a name that asks for nothing. None if the mood has no such form."""
        frames = self._sections("remarks").get(mood)
        return self._framed(frames, {}, [Segment(" "), name, Segment("")], rng) if frames else None

    def with_chatter(self, command: Command, rng: Random) -> Command:
        """Any sentence, with a preamble or an aside that changes nothing."""
        # Chatter would drown "yes" or "thank you".
        if not self._sections("phrases") or sketch(command).count(" ") < 2:
            return command
        draw, command = rng.random(), command.copy()
        if draw < 0.75:
            command[0] = Segment(self._sample("<opening> {rest}", {}, rng)[0] + command[0].text)
        if draw > 0.65:
            closing = self._sample("{rest}<closing>", {}, rng)[1]
            command[-1] = Segment(command[-1].text.rstrip(".?! ") + closing)
        return command

    def _verbless_forms(self, command: Command) -> dict[str, Command]:
        """For a command that is no imperative: the sections that suit it, and what goes in each."""
        first, plain, lexicon = command[0].text, sketch(command), self._lexicon
        whole = _opened(command, f" {first}")
        if match := lexicon["prohibition"].match(first):
            return {"prohibition": _opened(command, first[match.end() :])}
        if question := self._embedded(command):
            forms = {"question": question, "direct question": whole}
            if (subject := self._subject(command)) and lexicon["asks_for_a_thing"].match(plain):
                forms["answer"] = subject
            return forms
        if is_statement(plain, lexicon):
            return {"statement": whole}
        is_fragment = lexicon["noun_phrase"].match(plain) and not lexicon["clause"].search(plain)
        return {"fragment": whole} if is_fragment else {}

    def _embedded(self, command: Command) -> Command | None:
        """A question as it follows "tell me". None for any other sentence."""
        first, lexicon = command[0].text, self._lexicon
        little = lexicon.settings.get("embedded_question", {})
        if match := lexicon["yes_or_no"].match(first):
            verb, subject = match[0].lower().split()
            words = subject if verb == little["helper"] else f"{subject} {verb}"
            return _opened(command, f" {little['whether']} {words}{first[match.end() :]}")
        if not lexicon["open_question"].match(sketch(command)):
            return None
        if (match := lexicon["what_is"].match(first)) and (rest := self._subject(command)):
            rest[0] = Segment(f" {match[1]}{rest[0].text}")
            return [*rest[:-1], Segment(f"{rest[-1].text} {match[2] or little['be']}")]
        return _opened(command, f" {lexicon['helper_verb'].sub('', first)}")

    def _subject(self, command: Command) -> Command | None:
        """The X of "what is X", if it is a noun phrase and nothing more."""
        lexicon = self._lexicon
        if not (match := lexicon["what_is"].match(command[0].text)):
            return None
        rest = _opened(command, command[0].text[match.end() :])
        plain = sketch(rest)
        is_more = lexicon["predicate"].search(plain) or lexicon["clause"].search(plain)
        return rest if lexicon["subject"].match(plain) and not is_more else None

    def _is_object(self, rest: Command) -> bool:
        """Whether what follows a verb is one plain noun phrase."""
        plain, lexicon = sketch(rest), self._lexicon
        is_more = lexicon["link"].search(plain) or lexicon["clause"].search(plain)
        return bool(lexicon["object"].match(plain)) and not is_more and not plain.endswith(" x")

    def _is_cut_by(self, rest: Command, joint: str) -> bool:
        """Whether the word stands once, after an object and before no verb: not "to get milk"."""
        halves, lexicon = sketch(rest).split(f" {joint} "), self._lexicon
        if (
            len(halves) != 2
            or not all(map(str.strip, halves))
            or lexicon["source"].search(halves[0])
        ):
            return False
        return halves[1].split()[0] == "x" or halves[1].split()[0] not in lexicon.verbs

    def _parse(self, frame: str) -> Template:
        return self._grammar.template(frame, "", self._origin)

    def _sample(self, frame: str, verb: VerbForms, rng: Random) -> list[str]:
        """The texts around each {rest} of the frame."""
        texts = [""]
        for segment in self._template(frame).sample(rng):
            if segment.slot == "rest":
                texts.append("")
            else:
                texts[-1] += verb[segment.slot] if segment.slot else segment.text
        return texts

    def _framed(
        self, frames: list[str], verb: VerbForms, rest: Command, rng: Random, joint: str = ""
    ) -> Command:
        frame = frames[int(len(frames) * rng.random() ** 1.4)]  # earlier ones are commoner
        before, *middle, after = self._sample(frame, verb, rng)
        for text in middle:
            rest = [
                p if p.slot else Segment(p.text.replace(f" {joint} ", f"{text} ")) for p in rest
            ]
        framed = [Segment((before + rest[0].text).lstrip()), *rest[1:]]
        framed[-1] = Segment((framed[-1].text + after.replace(" ,", ",")).rstrip())
        return framed


@cache
def frames_of(lexicon: Lexicon) -> Frames:
    return Frames(lexicon)


def _opened(command: Command, beginning: str) -> Command:
    """The command with another first text and no closing punctuation."""
    opened = [Segment(beginning), *command[1:]]
    opened[-1] = Segment(opened[-1].text.rstrip(".?! "))
    return opened
