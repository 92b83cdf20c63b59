// The stored fits of one subject, or of all if `subject` is null. A stale fit's trials were replaced.
// :param {subject: null}
MATCH (fit:Fit)-[:OF]->(subject:Subject)
WHERE $subject IS NULL OR subject.name = $subject
RETURN fit.id AS id, subject.name AS subject, fit.trials AS trials, fit.log_evidence AS log_evidence,
       fit.converged AS converged, fit.stale AS stale, fit.free_parameters AS free_parameters,
       fit.model AS model, fit.settings AS settings, fit.saved AS saved
ORDER BY subject, saved, id
