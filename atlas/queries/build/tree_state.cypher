// Whether a tree's name is taken, by a whole tree or by links made by hand, or is only left over.
OPTIONAL MATCH (tree:Tree {name: $tree})
WHERE tree.attribute IS NOT NULL
WITH head(collect(tree)) AS tree
RETURN CASE
  WHEN tree IS NULL THEN EXISTS { ()-[:TREE_PARENT {tree: $tree}]->() }
  ELSE tree.unfinished IS NULL
END AS taken
