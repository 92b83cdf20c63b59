"""Every program of a size with its exact reward, in shards, for sizes too large for the graph."""
