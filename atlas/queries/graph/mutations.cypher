// For some ranks: the edges to higher ranks, as lists. A missing similarity is -1.
UNWIND $ranks AS rank
MATCH (lower:Program {rank: rank})
CALL (lower) {
  MATCH (lower)-[edge:MUTATES_TO]->(higher)
  WHERE higher.rank IS NOT NULL
  RETURN collect(higher.rank) AS targets, collect(coalesce(edge.mutation, -1)) AS codes,
         collect(coalesce(edge.similarity, -1)) AS similarities
}
RETURN rank, targets, codes, similarities
