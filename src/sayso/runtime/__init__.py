"""Everything a parse needs. Nothing here imports torch."""
