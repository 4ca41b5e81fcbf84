"""Words, spans and labelled examples."""
