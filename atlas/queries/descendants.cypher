// The programs below one in a tree, nearest first. A null `depth` sets no limit.
// :param {program: 'A10-B20-B02', tree: 'performance', depth: 1}
MATCH (top:Program)
WHERE top.name = $program OR top.rank = $program
CALL (top) {
  // A path's length cannot be a parameter, and children should not cost a walk of the whole subtree.
  MATCH (top)<-[link:PERFORMANCE_PARENT|BEHAVIOR_PARENT|TREE_PARENT]-(program)
  WHERE $depth = 1 AND coalesce(link.tree, CASE type(link) WHEN 'BEHAVIOR_PARENT' THEN 'behavior' ELSE 'performance' END) = $tree
  RETURN program, top AS parent, 1 AS depth
  UNION ALL
  WITH top WHERE coalesce($depth <> 1, true)
  MATCH (top)<-[links:PERFORMANCE_PARENT|BEHAVIOR_PARENT|TREE_PARENT*]-(program)
  WHERE all(link IN links WHERE coalesce(link.tree, CASE type(link) WHEN 'BEHAVIOR_PARENT' THEN 'behavior' ELSE 'performance' END) = $tree)
  RETURN program, endNode(last(links)) AS parent, size(links) AS depth
}
WITH program, parent, depth
WHERE $depth IS NULL OR depth <= $depth
WITH * ORDER BY depth, program.rank
// Selection: the Python API narrows the rows here, before their mutations are looked up.
OPTIONAL MATCH (program)-[edge:MUTATES_TO]-(parent)
OPTIONAL MATCH (said:Mutation {code: CASE endNode(edge) WHEN program THEN edge.mutation ELSE edge.reversal END})
RETURN program, depth, parent.name AS parent, said.words AS mutation
