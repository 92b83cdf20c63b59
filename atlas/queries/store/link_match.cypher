// Join a match, or with a null `id` every match, to those of its candidates that the atlas has.
MATCH (found:Match)-[:OF]->(:Subject)
WHERE $id IS NULL OR found.id = $id
WITH found, found {.candidate_name, .candidate_log_likelihood, .candidate_lapse, .candidate_posterior} AS lists
CALL (found, lists) {
  MATCH (found)-[old:SUPPORTS]->(program:Program)
  WHERE NOT program.name IN lists.candidate_name AND size(keys(old)) = 3
    AND all(key IN keys(old) WHERE key IN ['log_likelihood', 'lapse', 'posterior'])
  DELETE old
}
UNWIND range(0, size(lists.candidate_name) - 1) AS at
MATCH (program:Program {name: lists.candidate_name[at]})
MERGE (found)-[link:SUPPORTS]->(program)
SET link.log_likelihood = lists.candidate_log_likelihood[at], link.lapse = lists.candidate_lapse[at],
    link.posterior = lists.candidate_posterior[at]
RETURN count(*) AS edges
