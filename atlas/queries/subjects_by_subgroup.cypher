// Each match's posterior mass on a subgroup, or with a null `subgroup` on each. Only distinguishable
// programs of the network have one. `matches` holds ids, or is null for all but the stale.
// :param {matches: null, subgroup: null}
MATCH (found:Match)-[:OF]->(subject:Subject)
WHERE coalesce(found.id IN $matches, NOT found.stale)
OPTIONAL CALL (found) {
  WITH found.candidate_name AS names, found.candidate_posterior AS posteriors
  WHERE found.verdict = 'strategy'
  UNWIND range(0, size(names) - 1) AS at
  MATCH (:Program {name: names[at]})-[:IN_SUBGROUP]->(group:Subgroup)
  WHERE $subgroup IS NULL OR group.number = $subgroup
  WITH group.number AS subgroup, sum(posteriors[at]) AS mass
  WHERE $subgroup IS NOT NULL OR mass >= 1e-6
  RETURN subgroup, mass
}
RETURN subject.name AS subject, found.verdict AS verdict, coalesce(subgroup, $subgroup) AS subgroup,
       mass, found.id AS id
ORDER BY subject, id, mass DESC, subgroup
