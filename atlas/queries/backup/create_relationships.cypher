// Make relationships.
UNWIND $rows AS row
MATCH (start), (end)
WHERE elementId(start) = row.start AND elementId(end) = row.end
CREATE (start)-[link:$(row.type)]->(end)
SET link = row.properties
