// Give each program its parent: the neighbour of lowest rank among those ranked below it.
// A two-state program that does worse than chance is taken only when there is no other.
// `atlas up` has run this; it changes nothing in a finished atlas. In the Browser, put :auto first.
// :param {chance: 0.25}
MATCH (candidate:Program)
WITH candidate, candidate.rank + CASE
  WHEN candidate.size = 2 AND round(candidate.reward, 12) < round($chance, 12) THEN 1000000000
  ELSE 0
END AS preference
MATCH (candidate)-[:MUTATES_TO]->(child)
WITH child, min(preference) % 1000000000 AS parent_rank
WHERE NOT (child)-[:PERFORMANCE_PARENT]->()
WITH parent_rank, collect(child) AS children
MATCH (parent:Program {rank: parent_rank})
UNWIND children AS child
CALL (child, parent) {
  CREATE (child)-[:PERFORMANCE_PARENT]->(parent)
} IN TRANSACTIONS OF 2000 ROWS
