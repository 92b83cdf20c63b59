// Add properties to relationships.
UNWIND $rows AS row
MATCH ()-[link]->()
WHERE elementId(link) = row.id
SET link += row.properties
