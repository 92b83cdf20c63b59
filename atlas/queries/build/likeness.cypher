// For some programs of the network: the similarity to each neighbour of lower rank, and the
// programs that they are most often confused with.
UNWIND $rows AS row
MATCH (program:Program {rank: row.rank})
WHERE NOT (program)-[:CONFUSED_WITH]->()
CALL (program, row) {
  MATCH (lower:Network)-[edge:MUTATES_TO]->(program)
  SET edge.similarity = row.similarity[toString(lower.rank)]
}
UNWIND range(0, size(coalesce(row.others, [])) - 1) AS at
MATCH (other:Program {rank: row.others[at]})
CREATE (program)-[:CONFUSED_WITH {probability: row.probabilities[at]}]->(other)
