// The stored trajectories of one subject, or of all if `subject` is null. `first` and `last` are the
// programs at the two ends, or null where the subject had no strategy.
// :param {subject: null}
MATCH (found:Trajectory)-[:OF]->(subject:Subject)
WHERE $subject IS NULL OR subject.name = $subject
RETURN found.id AS id, subject.name AS subject, found.trials AS trials, size(found.path_name) AS steps,
       size([flag IN found.path_is_strategy WHERE flag]) AS with_strategy,
       size([step IN found.path_step WHERE step IN ['mutation', 'jump']]) AS changes,
       size([flag IN found.path_abrupt WHERE flag]) AS abrupt_changes,
       CASE WHEN found.path_is_strategy[0] THEN found.path_name[0] END AS first,
       CASE WHEN found.path_is_strategy[-1] THEN found.path_name[-1] END AS last,
       found.model AS model, found.max_states AS max_states, found.stale AS stale, found.saved AS saved
ORDER BY subject, saved, id
