"""Answering questions from a user's own pairs. Nothing here needs PyTorch."""

from sayso.responder.pairs import Pair, is_responder, read_pairs
from sayso.responder.responder import Answer, Responder, load_responder

__all__ = ["Answer", "Pair", "Responder", "is_responder", "load_responder", "read_pairs"]
