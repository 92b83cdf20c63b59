// Each match's posterior mass on the programs that express a motif, or with a null `motif` on each.
// `matches` holds ids, or is null for all but the stale. One with no mass anywhere keeps a row.
// :param {matches: null, motif: 'lw'}
MATCH (found:Match)-[:OF]->(subject:Subject)
WHERE coalesce(found.id IN $matches, NOT found.stale)
OPTIONAL CALL (found) {
  WITH found.candidate_name AS names, found.candidate_posterior AS posteriors
  WHERE found.verdict = 'strategy'
  UNWIND range(0, size(names) - 1) AS at
  MATCH (:Program {name: names[at]})-[:EXPRESSES]->(motif:Motif)
  WHERE $motif IS NULL OR motif.name = $motif
  WITH motif.name AS motif, sum(posteriors[at]) AS mass
  WHERE $motif IS NOT NULL OR mass >= 1e-6
  RETURN motif, mass
}
RETURN subject.name AS subject, found.verdict AS verdict, coalesce(motif, $motif) AS motif, mass,
       found.id AS id
ORDER BY subject, id, mass DESC, motif
