// Some properties of some nodes.
UNWIND $ids AS id
MATCH (node)
WHERE elementId(node) = id
RETURN id, [key IN $keys | node[key]] AS values
