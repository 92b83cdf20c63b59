// The programs one mutation away, with the mutation that leads to each.
// :param {program: 'A10-B20-B02'}
MATCH (source:Program)
WHERE source.name = $program OR source.rank = $program
MATCH (source)-[edge:MUTATES_TO]-(program)
WITH * ORDER BY program.rank
OPTIONAL MATCH (said:Mutation {code: CASE endNode(edge) WHEN program THEN edge.mutation ELSE edge.reversal END})
RETURN program, said.words AS mutation
