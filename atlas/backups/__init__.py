"""Everything in a graph that cannot be computed again: reading it, filing it, putting it back."""
