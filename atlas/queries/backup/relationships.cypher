// The relationships that touch one of `ids`, or whose type and keys are not a shape of ours:
// one of `shapes` or, inside the network, one of `inside`.
CALL () {
  MATCH ()-[link]->()
  WHERE NOT keys(link) IN coalesce($shapes[type(link)], [])
  WITH link, startNode(link) AS start, endNode(link) AS end
  WHERE NOT (start:Network AND end:Network|Subgroup AND keys(link) IN coalesce($inside[type(link)], []))
  RETURN link
  UNION
  UNWIND $ids AS id
  MATCH (node)-[link]-()
  WHERE elementId(node) = id
  RETURN link
}
RETURN type(link) AS type, elementId(startNode(link)) AS start, elementId(endNode(link)) AS end,
       properties(link) AS properties
