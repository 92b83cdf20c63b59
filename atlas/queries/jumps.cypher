// Where the performance tree jumps in behaviour: the links inside the network whose similarity is
// under 10, the least similar first, beside what the behaviour tree manages for the same program.
MATCH (program:Network)-[:PERFORMANCE_PARENT]->(parent)
MATCH (parent)-[edge:MUTATES_TO]->(program)
WHERE edge.similarity < 10
MATCH (program)-[best:BEHAVIOR_PARENT]->(alike)
MATCH (said:Mutation {code: edge.mutation})
RETURN program, parent.name AS parent, edge.similarity AS similarity, alike.name AS behavior_parent,
       best.similarity AS behavior_similarity, said.words AS mutation
ORDER BY similarity, program.rank
