"""Behaviour: what programs do on a task, how alike they are, and the motifs that they express."""
