// What this atlas was built for, and how much it holds.
MATCH (atlas:Atlas)
WHERE atlas.format IS NOT NULL AND atlas.max_states IS NOT NULL
RETURN properties(atlas) AS atlas
