// Delete an embedding.
// :param {tree: 'wiring'}
CALL () {
  MATCH ()-[link:TREE_PARENT {tree: $tree}]->()
  DELETE link
}
MATCH (tree:Tree {name: $tree})
WHERE tree.attribute IS NOT NULL
DETACH DELETE tree
