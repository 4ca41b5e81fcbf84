"""What of a text a domain's network needs to see: which scripts, and whether capitals."""

import json
import re

from sayso.domain.domain import Domain
from sayso.networks.pretrained import Pretrained
from sayso.runtime.encodings.cased import capitalised
from sayso.text.words import Sentence
from sayso.values.specs import is_free

_OTHER_LETTER = re.compile(r"(?![\x00-\u03ff])[^\W\d_]")  # beyond the Latin and Greek ones
_UNUSED = re.compile(rf"\[unused\d+\]|(##)?{_OTHER_LETTER.pattern}")  # with BERT's placeholders


def is_latin(domain: Domain) -> bool:
    """Whether next to none of the author's lines is in another script."""
    texts = [line.text for line in domain.examples] + [each.text for each in domain.templates]
    return 100 * sum(bool(_OTHER_LETTER.search(text)) for text in texts) < len(texts)


def capitalises_names(domain: Domain) -> bool:
    """Whether a tenth of the labelled lines have a capital in a value that could be anything."""
    schema, lines = domain.schema, 0
    for line in domain.examples:
        sentence = Sentence(line.text)
        capitals = set(capitalised(sentence))
        lines += any(
            capitals.intersection(sentence.words_within(span.start, span.end))
            for span in line.slots
            if is_free(schema.spec_of(line.intent, span.name))
        )
    return 10 * lines > len(domain.examples) + len(domain.templates)


def latin_only(pretrained: Pretrained) -> Pretrained:
    """A WordPiece encoder without its unused subwords, or those of other scripts."""
    fields, weights = json.loads(pretrained.tokenizer), pretrained.weights
    last_special = max(token["id"] for token in fields["added_tokens"])  # their ids must not move
    subwords = sorted(fields["model"]["vocab"].items(), key=lambda entry: entry[1])
    kept = {
        subword: old
        for subword, old in subwords
        if old <= last_special or not _UNUSED.match(subword)
    }
    fields["model"]["vocab"] = {subword: new for new, subword in enumerate(kept)}
    return pretrained._replace(
        weights=weights._replace(words=weights.words[list(kept.values())]),
        tokenizer=json.dumps(fields, ensure_ascii=False).encode(),
    )
