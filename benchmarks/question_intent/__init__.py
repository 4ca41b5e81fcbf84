"""The tables and curves of Di Gennaro et al. See docs/question-intent.md."""
