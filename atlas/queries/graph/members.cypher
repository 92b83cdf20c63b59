// Those of some ranks that belong to an embedding, even as a root with no children.
MATCH (tree:Tree {name: $tree})
UNWIND $ranks AS rank
MATCH (program:Program {rank: rank})
WHERE EXISTS { (program)<-[:TREE_PARENT {tree: $tree}]-() } OR program.name IN tree.roots
RETURN rank
