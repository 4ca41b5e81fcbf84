"""What a domain is: its schema, its templates and its examples."""
