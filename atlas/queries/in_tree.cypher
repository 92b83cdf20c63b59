// One row if a program is in a tree, even as a root with no children; otherwise none.
// :param {program: 'A10-B20-B02', tree: 'behavior'}
MATCH (program:Program {name: $program})
OPTIONAL MATCH (tree:Tree {name: $tree})
WITH program, tree
WHERE CASE $tree
  WHEN 'performance' THEN true
  WHEN 'behavior' THEN program:Network
  ELSE program.name IN tree.roots OR EXISTS { (program)-[:TREE_PARENT {tree: $tree}]-() }
END
RETURN program
