// After sessions have changed: number them, and mark the results whose trials are no longer there.
MATCH (subject:Subject {name: $subject})-[:HAS_SESSION]->(session:Session)
SET session.position = $positions[session.name]
WITH subject, collect(session.digest) AS digests
MATCH (result:Fit|Match|Trajectory)-[:OF]->(subject)
SET result.stale = any(digest IN result.session_digests WHERE NOT digest IN digests)
