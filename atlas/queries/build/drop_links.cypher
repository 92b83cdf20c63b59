// Delete the links of an embedding.
MATCH ()-[link:TREE_PARENT {tree: $tree}]->()
CALL (link) { DELETE link } IN TRANSACTIONS OF 2000 ROWS
