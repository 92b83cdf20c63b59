// One row if a program is in an embedding, even as a root with no children; otherwise none.
// :param {program: 'A10-B20-B02', tree: 'wiring'}
MATCH (program:Program {name: $program}), (tree:Tree {name: $tree})
WHERE tree.seed IS NOT NULL OR program[tree.attribute] IS NOT NULL
   OR (program)-[:TREE_PARENT {tree: $tree}]-()
RETURN program
