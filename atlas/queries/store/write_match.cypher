// Add a match, or write over it in place, so that what users attached to it stays.
MATCH (subject:Subject {name: $subject})
MERGE (found:Match {id: $found.id})
SET found += $found
MERGE (found)-[:OF]->(subject)
