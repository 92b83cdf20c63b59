"""Every small strategy for two-armed foraging, and how they are related."""
