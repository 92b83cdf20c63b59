// A program's ancestors, root first, with the mutation that made each from the one before.
// Inside the network a step has a similarity, and under 10 it is key.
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
WITH *, CASE startNode(edge) WHEN parent THEN edge.similarity END AS similarity
RETURN program, depth, similarity, similarity < 10 AS key, said.words AS mutation
ORDER BY depth
