"""The one place where doubts are put into words. Nothing reads those words but people."""

from sayso.decision.doubts import Doubt
from sayso.domain.schema import spoken
from sayso.languages import Language


def reason_for(doubt: Doubt, text: str, language: Language, of_value: str | None = None) -> str:
    """A sentence for the person who typed `text`. `of_value` is a value's own wording of it."""
    if of_value:
        return as_sentence(of_value)
    words = text[doubt.start : doubt.end] if doubt.start is not None else ""
    key = doubt.code if words or doubt.code not in ("verb", "unproven") else f"{doubt.code}_at_all"
    return language.say("doubts", key, words=" ".join(words.split()), slot=spoken(doubt.slot or ""))


def as_sentence(clause: str) -> str:
    """With a capital and a full stop."""
    stop = "" if not clause or clause.endswith((*".?!。？",)) else "."
    return clause[:1].upper() + clause[1:] + stop
