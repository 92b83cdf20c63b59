"""The paper's figures, computed again and set beside the published ones."""
