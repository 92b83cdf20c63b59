// For pairs of ranks: the codes of the mutation from source to target and of the one back, and
// inside the network the target's similarity to the source.
UNWIND range(0, size($targets) - 1) AS at
MATCH (target:Program {rank: $targets[at]})
MATCH (source:Program {rank: $sources[at]})
MATCH (target)-[edge:MUTATES_TO]-(source)
WITH at, edge, startNode(edge) = source AS upwards
RETURN $targets[at] AS target, CASE WHEN upwards THEN edge.mutation ELSE edge.reversal END AS code,
       CASE WHEN upwards THEN edge.reversal ELSE edge.mutation END AS reversal,
       CASE WHEN upwards AND edge.similarity IS :: INTEGER THEN edge.similarity END AS similarity
