// Add sessions, or replace their trials in place, so that what users attached to them stays.
MERGE (subject:Subject {name: $subject})
WITH subject
UNWIND $sessions AS given
MERGE (subject)-[:HAS_SESSION]->(session:Session {name: given.name})
SET session += given
