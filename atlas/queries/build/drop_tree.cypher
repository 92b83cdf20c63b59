// Delete the node of an embedding whose links are gone.
MATCH (tree:Tree {name: $tree})
WHERE tree.attribute IS NOT NULL
DETACH DELETE tree
