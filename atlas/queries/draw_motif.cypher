// Draw a motif, the program in the behaviour tree from which it spreads furthest, and the first
// of the descendants that inherit it from there without a break.
// A null `motif` takes the network's commonest, among the non-Bayesian ones if there are any.
// :param {motif: null, limit: 14}
OPTIONAL MATCH (:Network)-[:EXPRESSES]->(motif:Motif)
WHERE $motif IS NULL OR motif.name = $motif
WITH motif, count(*) AS programs ORDER BY motif.bayesian, programs DESC, motif.name LIMIT 1
OPTIONAL MATCH (origin:Network)-[arises:EXPRESSES]->(motif)
WHERE NOT (origin)-[:BEHAVIOR_PARENT]->()-[:EXPRESSES]->(motif)
OPTIONAL MATCH line = (origin) (()<-[:BEHAVIOR_PARENT]-(heir) WHERE (heir)-[:EXPRESSES]->(motif))* (last)
WITH motif, arises, origin, line ORDER BY last.rank
WITH motif, arises, origin, collect(line) AS lines ORDER BY size(lines) DESC, origin.rank LIMIT 1
UNWIND CASE WHEN origin IS NULL THEN [null] ELSE lines[..$limit] END AS line
WITH *, nodes(line)[-1] AS program, last(relationships(line)) AS inherits
OPTIONAL MATCH (program)-[key:KEY_MUTATION WHERE inherits IS NOT NULL]->()
RETURN coalesce(program, 'No program of the network expresses that motif. `atlas motifs` lists them.') AS program,
       coalesce(key, inherits, arises) AS link, motif
ORDER BY [step IN nodes(line) | step.rank]
