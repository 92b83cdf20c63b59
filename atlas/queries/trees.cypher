// The trees, each with the attribute that orders it and its smoothness (the mean |z|) in that.
MATCH (tree:Tree)
WHERE tree.attribute IS NOT NULL AND tree.unfinished IS NULL
RETURN tree.name AS tree, tree.attribute AS attribute, tree.low_first AS low_first,
       tree.seed AS seed, tree.smoothness AS smoothness
ORDER BY tree
