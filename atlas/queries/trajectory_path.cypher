// A row for each session or block of a trajectory, with what this atlas knows of its program.
// `trajectories` holds ids, or is null for all but the stale.
// :param {trajectories: null}
MATCH (found:Trajectory)-[:OF]->(subject:Subject)
WHERE coalesce(found.id IN $trajectories, NOT found.stale)
WITH subject, properties(found) AS found
UNWIND range(0, size(found.path_name) - 1) AS at
OPTIONAL MATCH (program:Program {name: found.path_name[at]})
WHERE found.path_is_strategy[at]
RETURN subject.name AS subject, found.path_session[at] AS session, found.path_first_trial[at] AS first_trial,
       found.path_scored[at] AS scored, found.path_name[at] AS name, found.path_size[at] AS size,
       found.path_log_likelihood[at] AS log_likelihood, found.path_lapse[at] AS lapse,
       found.path_posterior[at] AS posterior, found.path_step[at] AS step, found.path_abrupt[at] AS abrupt,
       found.path_change_evidence[at] AS change_evidence,
       found.path_change_probability[at] AS change_probability, found.path_is_strategy[at] AS is_strategy,
       CASE WHEN NOT found.path_is_strategy[at] THEN 'no strategy' WHEN program IS NULL THEN 'not in atlas'
            WHEN program:Network THEN 'in network' ELSE 'outside network' END AS standing,
       program.reward AS reward, found.id AS id
ORDER BY subject, id, first_trial
