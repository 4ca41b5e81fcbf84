"""Scoring a model on labelled lines."""
