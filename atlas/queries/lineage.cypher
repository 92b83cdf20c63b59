// A program's ancestors, root first, with the mutation that made each from the one before.
// `tree` is 'performance', 'behavior' or the name of an embedding.
// :param {program: 'A10-B20-B02', tree: 'performance'}
MATCH (leaf:Program)
WHERE leaf.name = $program OR leaf.rank = $program
MATCH route = (leaf)
  (()-[link:PERFORMANCE_PARENT|BEHAVIOR_PARENT|TREE_PARENT]->()
   WHERE coalesce(link.tree, CASE type(link) WHEN 'BEHAVIOR_PARENT' THEN 'behavior' ELSE 'performance' END) = $tree)* ()
WITH reverse(nodes(route)) AS line ORDER BY length(route) DESC LIMIT 1
UNWIND range(0, size(line) - 1) AS depth
WITH depth, line[depth] AS program, CASE WHEN depth > 0 THEN line[depth - 1] END AS parent
OPTIONAL MATCH (program)-[edge:MUTATES_TO]-(parent)
OPTIONAL MATCH (said:Mutation {code: CASE endNode(edge) WHEN program THEN edge.mutation ELSE edge.reversal END})
RETURN program, depth, said.words AS mutation
ORDER BY depth
