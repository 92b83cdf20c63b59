// For some ranks: the motifs, and whatever labels and properties a user has added.
UNWIND $ranks AS rank
MATCH (program:Program {rank: rank})
RETURN rank, [(program)-[:EXPRESSES]->(motif) | motif.name] AS motifs,
       [label IN labels(program) WHERE NOT label IN $labels] AS labels,
       [key IN keys(program) WHERE NOT key IN $keys | [key, program[key]]] AS properties
