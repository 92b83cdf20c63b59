// The programs that express all of a set of motifs, found from the rarest of them.
// :param {motifs: ['lw', 'LWll']}
MATCH (rarest:Motif)
WHERE rarest.name IN $motifs
WITH rarest ORDER BY COUNT { (rarest)<-[:EXPRESSES]-() } LIMIT 1
MATCH (rarest)<-[:EXPRESSES]-(program:Program)
WITH program ORDER BY program.rank
WHERE size($motifs) = 1
   OR COUNT { (program)-[:EXPRESSES]->(motif) WHERE motif.name IN $motifs } = size($motifs)
RETURN program
