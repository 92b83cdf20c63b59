// Give each program of the network its parent by behaviour: the most similar neighbour of lower
// rank, and among equals the lowest. A mutation that leaves a similarity under 10 is key.
// `atlas up` has run this; it changes nothing in a finished atlas. In the Browser, put :auto first.
MATCH (child:Program:Network)
WHERE NOT (child)-[:BEHAVIOR_PARENT]->()
CALL (child) {
  MATCH (parent:Network)-[edge:MUTATES_TO]->(child)
  WITH parent, edge.similarity AS similarity ORDER BY similarity DESC, parent.rank LIMIT 1
  CREATE (child)-[:BEHAVIOR_PARENT {similarity: similarity, key: similarity < 10}]->(parent)
} IN TRANSACTIONS OF 2000 ROWS
