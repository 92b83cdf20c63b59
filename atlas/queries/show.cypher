// One program, with its motifs, its parents and the number of its neighbours.
// :param {program: 'A10-B20-B02'}
MATCH (program:Program)
WHERE program.name = $program OR program.rank = $program
OPTIONAL MATCH (program)-[link:BEHAVIOR_PARENT]->(alike)
RETURN program, COUNT { (program)-[:MUTATES_TO]-() } AS degree,
       head([(program)-[:PERFORMANCE_PARENT]->(parent) | parent.name]) AS performance_parent,
       alike.name AS behavior_parent, link.similarity AS similarity,
       COLLECT { MATCH (program)-[:EXPRESSES]->(motif) RETURN motif.name AS name ORDER BY size(name), name } AS motifs
