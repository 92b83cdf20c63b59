// Every node, grouped by its labels and property keys, with whichever of our keys it has.
MATCH (node)
RETURN labels(node) AS labels, keys(node) AS keys, collect(elementId(node)) AS ids,
       collect(node.name) AS name, collect(node.number) AS number, collect(node.code) AS code
