// The results of one kind that are a subject's, or whose id begins with some text, or did before
// a subject was renamed.
MATCH (result:Fit|Match|Trajectory)-[:OF]->(subject:Subject)
WITH result, result.id AS id, subject.name AS subject
WHERE $kind IN labels(result) AND id IS NOT NULL AND subject IS NOT NULL
  AND (subject = $subject
       OR any(known IN [id] + coalesce(result.former_ids, []) WHERE known STARTS WITH $start))
RETURN id, subject
ORDER BY id
