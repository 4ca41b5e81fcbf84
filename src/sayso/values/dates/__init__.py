"""The `datetime` type: words are glossed in English, matched by a grammar, then placed in time."""
