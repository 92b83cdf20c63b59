// Add labels and properties to nodes.
UNWIND $rows AS row
MATCH (node)
WHERE elementId(node) = row.id
SET node:$(row.labels), node += row.properties
