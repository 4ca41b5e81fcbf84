"""Cutting an English encoder's vocabulary down to what English commands use."""

import json
import re

# BERT's placeholders, and letters beyond the Latin and Greek ones.
_UNUSED = re.compile(r"\[unused\d+\]|(##)?(?![\x00-\u03ff])[^\W\d_]")


def latin_only(tokenizer: bytes) -> tuple[bytes, list[int]]:
    """A WordPiece `tokenizer.json` without the unused pieces, and each kept piece's former id."""
    fields = json.loads(tokenizer)
    last_special = max(token["id"] for token in fields["added_tokens"])  # their ids must not move
    pieces = sorted(fields["model"]["vocab"].items(), key=lambda entry: entry[1])
    kept = {piece: old for piece, old in pieces if old <= last_special or not _UNUSED.match(piece)}
    fields["model"]["vocab"] = {piece: new for new, piece in enumerate(kept)}
    return json.dumps(fields, ensure_ascii=False).encode(), list(kept.values())
