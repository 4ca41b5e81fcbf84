"""List types, and how their names are matched."""
