// Draw the network's first programs to express a motif. Each is joined to its parent in the
// behaviour tree if it inherits the motif, and to the motif itself if the motif arises there.
// A null `motif` takes the network's commonest, among the non-Bayesian ones if there are any.
// :param {motif: null, limit: 20}
OPTIONAL MATCH (:Network)-[:EXPRESSES]->(motif:Motif)
WHERE $motif IS NULL OR motif.name = $motif
WITH motif, count(*) AS programs ORDER BY motif.bayesian, programs DESC, motif.name LIMIT 1
OPTIONAL MATCH (program:Network)-[arises:EXPRESSES]->(motif)
WITH * ORDER BY program.rank LIMIT $limit
OPTIONAL MATCH (program)-[inherits:BEHAVIOR_PARENT]->(parent)-[:EXPRESSES]->(motif)
OPTIONAL MATCH (program)-[key:KEY_MUTATION]->(parent)
RETURN coalesce(program, 'No program of the network expresses that motif. `atlas motifs` lists them.') AS program,
       coalesce(key, inherits, arises) AS link, coalesce(parent, motif) AS source
