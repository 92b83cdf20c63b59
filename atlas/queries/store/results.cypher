// What identifies each of a subject's results.
MATCH (result:Fit|Match)-[:OF]->(:Subject {name: $subject})
RETURN result.id AS id, CASE WHEN result:Fit THEN 'Fit' ELSE 'Match' END AS kind,
       result.data_digest AS data_digest, result.settings AS settings
