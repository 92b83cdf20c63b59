// Those of some ranks that belong to an embedding, even as a root with no children.
MATCH (tree:Tree {name: $tree})
UNWIND $ranks AS rank
MATCH (program:Program {rank: rank})
WHERE tree.seed IS NOT NULL OR program[tree.attribute] IS NOT NULL
   OR EXISTS { (program)<-[:TREE_PARENT {tree: $tree}]-() }
RETURN rank
