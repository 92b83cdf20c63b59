// The subject who once had this name, and holds one of these sessions.
MATCH (subject:Subject)
WHERE $subject IN subject.former_names
  AND EXISTS { (subject)-[:HAS_SESSION]->(session:Session) WHERE session.digest IN $digests }
RETURN subject.name AS name
ORDER BY name LIMIT 1
