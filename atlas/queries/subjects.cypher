// Every subject, with how much is stored of it. Its other properties are its metadata.
MATCH (subject:Subject)
WITH subject, [(subject)-[:HAS_SESSION]->(session:Session) | coalesce(session.trials, 0)] AS lengths
WHERE subject.name IS NOT NULL
RETURN subject.name AS subject, size(lengths) AS sessions,
       reduce(total = 0, length IN lengths | total + length) AS trials,
       COUNT { (:Fit)-[:OF]->(subject) } AS fits, COUNT { (:Match)-[:OF]->(subject) } AS matches,
       properties(subject) AS metadata
ORDER BY subject
