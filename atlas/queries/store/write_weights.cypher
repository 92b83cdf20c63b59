// Add weights to a fit, or write over them in place.
MATCH (fit:Fit {id: $id})
UNWIND $weights AS given
MERGE (fit)-[:HAS_WEIGHT]->(weight:Weight {name: given.name})
SET weight += given
