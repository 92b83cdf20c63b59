// A subject's sessions with their trials, in order: all of them, or those named.
MATCH (:Subject {name: $subject})-[:HAS_SESSION]->(session:Session)
WHERE $sessions IS NULL OR session.name IN $sessions
RETURN properties(session) AS session
ORDER BY session.position
