// The trees, each with the attribute that orders it and its smoothness (the mean |z|) in that.
// One that was grown before the atlas was rebuilt with other settings is stale.
MATCH (tree:Tree)
WHERE tree.attribute IS NOT NULL AND tree.unfinished IS NULL
WITH tree, NOT EXISTS {
  (atlas:Atlas) WHERE all(key IN ['hazard', 'p_low', 'p_high', 'max_states', 'evaluation'] WHERE atlas[key] = tree[key])
} AS stale
RETURN tree.name AS tree, tree.attribute AS attribute, tree.low_first AS low_first,
       tree.seed AS seed, CASE WHEN NOT stale THEN tree.smoothness END AS smoothness, stale
ORDER BY tree
