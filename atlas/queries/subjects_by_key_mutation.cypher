// Each match's posterior mass beyond a key mutation, which is named by the `program` that it makes;
// with a null, beyond each. `matches` holds ids, or is null for all but the stale.
// :param {matches: null, program: null}
MATCH (found:Match)-[:OF]->(subject:Subject)
WHERE coalesce(found.id IN $matches, NOT found.stale)
OPTIONAL CALL (found) {
  WITH found.candidate_name AS names, found.candidate_posterior AS posteriors
  WHERE found.verdict = 'strategy'
  UNWIND range(0, size(names) - 1) AS at
  MATCH (:Program {name: names[at]})-[:BEHAVIOR_PARENT*0..]->(child)-[:BEHAVIOR_PARENT {key: true}]->()
  WHERE $program IS NULL OR child.name = $program
  WITH child.name AS key_mutation, sum(posteriors[at]) AS mass
  WHERE $program IS NOT NULL OR mass >= 1e-6
  RETURN key_mutation, mass
}
RETURN subject.name AS subject, found.verdict AS verdict,
       coalesce(key_mutation, $program) AS key_mutation, mass, found.id AS id
ORDER BY subject, id, mass DESC, key_mutation
