// For some ranks: the motifs as one text, and whatever labels and properties a user has added.
UNWIND $ranks AS rank
MATCH (program:Program {rank: rank})
WITH rank, program, [label IN labels(program) WHERE NOT label IN $labels] AS labels
RETURN rank,
       reduce(text = '', name IN [(program)-[:EXPRESSES]->(motif:Motif) | motif.name] | text + ' ' + name) AS motifs,
       CASE WHEN size(labels) > 0 THEN labels END AS labels,
       [key IN keys(program) WHERE NOT key IN $keys | [key, program[key]]] AS properties
