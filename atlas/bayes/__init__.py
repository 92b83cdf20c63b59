"""The Bayesian baseline: the ideal observer, and the programs that discretise it."""
