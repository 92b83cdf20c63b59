// A shortest chain of mutations between two programs; with `good`, through good programs only.
// :param {program: 24, other: 5108, good: false}
MATCH (first:Program)
WHERE first.name = $program OR first.rank = $program
MATCH (last:Program)
WHERE last.name = $other OR last.rank = $other
MATCH route = shortestPath((first)-[:MUTATES_TO*0..]-(last))
WHERE all(stop IN nodes(route) WHERE NOT $good OR stop:Good OR stop = first OR stop = last)
WITH nodes(route) AS line
UNWIND range(0, size(line) - 1) AS step
WITH step, line[step] AS program, CASE WHEN step > 0 THEN line[step - 1] END AS before
OPTIONAL MATCH (program)-[edge:MUTATES_TO]-(before)
OPTIONAL MATCH (said:Mutation {code: CASE endNode(edge) WHEN program THEN edge.mutation ELSE edge.reversal END})
RETURN program, step, said.words AS mutation
ORDER BY step
