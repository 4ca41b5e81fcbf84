"""Slot types: each finds its values in a sentence, resolves them, and samples them."""
