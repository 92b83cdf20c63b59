"""The `Atlas` object, assembled from one class for each kind of question."""
