// Where a motif first appears on a program's lineage (depth 0), and the descendants that inherit
// it from there without a break.
// :param {program: 'A10-B20-B02', motif: 'lw', tree: 'performance', heirs: true}
MATCH (leaf:Program)
WHERE leaf.name = $program OR leaf.rank = $program
MATCH route = (leaf)
  (()-[link:PERFORMANCE_PARENT|BEHAVIOR_PARENT|TREE_PARENT]->()
   WHERE coalesce(link.tree, CASE type(link) WHEN 'BEHAVIOR_PARENT' THEN 'behavior' ELSE 'performance' END) = $tree)* (origin)
WHERE EXISTS { (origin)-[:EXPRESSES]->(own) WHERE own.name = $motif }
WITH origin ORDER BY length(route) DESC LIMIT 1
MATCH (origin)
  ((parents)<-[link:PERFORMANCE_PARENT|BEHAVIOR_PARENT|TREE_PARENT]-(heir)
   WHERE coalesce(link.tree, CASE type(link) WHEN 'BEHAVIOR_PARENT' THEN 'behavior' ELSE 'performance' END) = $tree
     AND $heirs AND EXISTS { (heir)-[:EXPRESSES]->(own) WHERE own.name = $motif })* (program)
RETURN program, size(parents) AS depth, last(parents).name AS parent,
       head([(program)-[shown:EXPRESSES]->(own) WHERE own.name = $motif | shown.share]) AS share
ORDER BY depth, program.rank
