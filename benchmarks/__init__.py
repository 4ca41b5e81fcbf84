"""Measurements of Sayso and its peers. See docs/benchmarks.md."""
