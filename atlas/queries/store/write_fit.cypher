// Add a fit, or write over it in place, so that what users attached to it stays.
MATCH (subject:Subject {name: $subject})
MERGE (fit:Fit {id: $fit.id})
SET fit += $fit
MERGE (fit)-[:OF]->(subject)
