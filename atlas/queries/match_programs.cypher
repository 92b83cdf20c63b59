// A match's candidates, most probable first, with what this atlas knows of each: nulls, for a
// program that it does not hold. Unless the verdict is 'strategy', they are merely the least bad,
// and have nulls too.
// `id` is a match's, as `atlas matches` lists it; null takes every match.
// :param {id: null}
MATCH (found:Match)-[:OF]->(subject:Subject)
WHERE $id IS NULL OR found.id = $id
WITH subject, properties(found) AS found
UNWIND range(0, size(found.candidate_name) - 1) AS at
OPTIONAL MATCH (program:Program {name: found.candidate_name[at]})
WHERE found.verdict = 'strategy'
WITH * ORDER BY subject.name, found.id, at
RETURN subject.name AS subject, found.verdict AS verdict, found.candidate_name[at] AS name,
       found.candidate_size[at] AS size, found.candidate_log_likelihood[at] AS log_likelihood,
       found.candidate_lapse[at] AS lapse, found.candidate_posterior[at] AS posterior,
       at < found.credible_kept AS credible, program.rank AS rank, program.reward AS reward,
       program:Network AS network,
       CASE WHEN program:Network THEN program:BehaviorallyBayesian END AS behaviorally_bayesian,
       head([(program)-[:IN_SUBGROUP]->(group) | group.number]) AS subgroup, found.id AS id
