"""Whether to act on a parse: its contract, its coverage of the text, and its confidence."""
