// Add mutation edges.
UNWIND range(0, size($lower) - 1) AS at
MATCH (lower:Program {rank: $lower[at]})
MATCH (higher:Program {rank: $higher[at]})
CREATE (lower)-[:MUTATES_TO {mutation: $mutation[at], reversal: $reversal[at]}]->(higher)
