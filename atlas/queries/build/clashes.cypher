// Which of the atlas's labels and relationship types are in use on this server.
CALL () {
  CALL db.labels() YIELD label AS name RETURN name
  UNION
  CALL db.relationshipTypes() YIELD relationshipType AS name RETURN name
}
WITH name
WHERE name IN $names
  AND (EXISTS { MATCH (node) WHERE name IN labels(node) } OR EXISTS { MATCH ()-[link]->() WHERE type(link) = name })
RETURN name
ORDER BY name
