// What identifies each of a subject's results.
MATCH (result:Fit|Match|Trajectory)-[:OF]->(:Subject {name: $subject})
RETURN result.id AS id,
       CASE WHEN result:Fit THEN 'Fit' WHEN result:Match THEN 'Match' ELSE 'Trajectory' END AS kind,
       result.data_digest AS data_digest, result.settings AS settings
