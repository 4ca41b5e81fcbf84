"""Functions as a domain, whether they are Python's or a language model's tools."""
