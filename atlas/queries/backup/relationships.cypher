// The relationships that touch one of `ids`, or whose type and keys are not a shape of ours.
CALL () {
  MATCH ()-[link]->()
  WHERE NOT keys(link) IN coalesce($shapes[type(link)], [])
  RETURN link
  UNION
  UNWIND $ids AS id
  MATCH (node)-[link]-()
  WHERE elementId(node) = id
  RETURN link
}
RETURN type(link) AS type, elementId(startNode(link)) AS start, elementId(endNode(link)) AS end,
       properties(link) AS properties
