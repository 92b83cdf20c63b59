// Mark the network, which is the good programs and their ancestors, and its connectors.
// `atlas up` has run this; it changes nothing in a finished atlas.
MATCH (good:Good)-[:PERFORMANCE_PARENT*0..]->(member)
WHERE good.size <= 5
WITH DISTINCT member
SET member:Network
WITH member
WHERE NOT member:Good
SET member:Connector
