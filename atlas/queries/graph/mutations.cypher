// For some ranks: the edges to higher ranks, as one row of lists. A missing value is -1.
UNWIND $ranks AS rank
MATCH (:Program {rank: rank})-[edge:MUTATES_TO]->(higher)
RETURN collect(rank) AS source, collect(coalesce(higher.rank, -1)) AS target,
       collect(coalesce(edge.mutation, -1)) AS code,
       collect(CASE WHEN edge.similarity IS :: INTEGER NOT NULL THEN edge.similarity ELSE -1 END) AS similarity
