// Delete exactly these. A relationship that has been added since fails the whole transaction.
CALL () {
  UNWIND $links AS element
  MATCH ()-[link]->() WHERE elementId(link) = element
  DELETE link
}
UNWIND $nodes AS element
MATCH (node) WHERE elementId(node) = element
DELETE node
