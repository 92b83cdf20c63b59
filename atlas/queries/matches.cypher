// The stored matches of one subject, or of all if `subject` is null. A stale match's trials were
// replaced. Only a match whose verdict is 'strategy' has a best program.
// :param {subject: null}
MATCH (found:Match)-[:OF]->(subject:Subject)
WHERE $subject IS NULL OR subject.name = $subject
WITH subject, found, CASE found.verdict WHEN 'strategy' THEN 0 END AS first
RETURN found.id AS id, subject.name AS subject, found.trials AS trials, found.verdict AS verdict,
       found.candidate_name[first] AS best, found.candidate_posterior[first] AS posterior,
       found.candidate_lapse[first] AS lapse, found.credible_size AS credible_size,
       found.log_bayes_factor AS log_bayes_factor, found.model AS model,
       found.max_states AS max_states, found.stale AS stale, found.saved AS saved
ORDER BY subject, saved, id
