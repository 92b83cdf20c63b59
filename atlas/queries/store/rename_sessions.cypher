// Give some of a subject's sessions new names, from a map of the old ones.
MATCH (:Subject {name: $subject})-[:HAS_SESSION]->(session:Session)
WHERE session.name IN keys($names)
SET session.name = $names[session.name]
