// The nodes that make up a subject, or only its result `id`, each with all that is attached to it.
MATCH (subject:Subject {name: $subject})
CALL (subject) {
  MATCH (subject)-[:HAS_SESSION*0..1]->(node:Subject|Session) WHERE $id IS NULL
  RETURN node
  UNION
  MATCH (result:Fit|Match|Trajectory)-[:OF]->(subject) WHERE $id IS NULL OR result.id = $id
  UNWIND [result] + [(result)-[:HAS_WEIGHT]->(weight:Weight) | weight] AS node
  RETURN node
}
RETURN elementId(node) AS element, labels(node) AS labels, keys(node) AS keys,
       [(node)-[link]-() | {element: elementId(link), type: type(link), keys: keys(link),
                            start: labels(startNode(link)), end: labels(endNode(link))}] AS links
