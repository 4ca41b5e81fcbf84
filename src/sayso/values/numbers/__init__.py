"""Numbers, and what is counted with them: ordinals, percentages, money and durations."""
