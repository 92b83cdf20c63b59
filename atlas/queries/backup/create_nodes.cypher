// Make nodes, and return their ids in order.
UNWIND $rows AS row
CREATE (node)
SET node:$(row.labels), node = row.properties
RETURN elementId(node) AS id
