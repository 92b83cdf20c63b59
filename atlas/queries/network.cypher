// Mark the network, which is the good programs and their ancestors, and its connectors.
// `atlas up` has run this; it changes nothing in a finished atlas. In the Browser, put :auto first.
// Only sizes that the atlas holds whole count, so the network is the same with six states loaded.
MATCH (good:Good)-[:PERFORMANCE_PARENT*0..]->(member)
WHERE good.size <= 5
WITH DISTINCT member
CALL (member) {
  SET member:Network
  WITH member
  WHERE NOT member:Good
  SET member:Connector
} IN TRANSACTIONS OF 20000 ROWS
