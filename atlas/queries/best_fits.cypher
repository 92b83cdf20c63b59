// Each subject's best model, by evidence. Only fits of the same trials can be compared, so of the
// fits that are not stale, those of the most trials compete; between equals, the latest saved.
// `margin` is the log Bayes factor against the runner-up.
MATCH (fit:Fit {stale: false})-[:OF]->(subject:Subject)
WITH subject, fit ORDER BY fit.log_evidence DESC, fit.id
WITH subject, fit.data_digest AS data, collect(fit) AS rivals, max(fit.saved) AS latest
WITH subject, rivals ORDER BY rivals[0].trials DESC, latest DESC
WITH subject, head(collect(rivals)) AS rivals
WITH subject, rivals, rivals[0] AS best
RETURN best.id AS id, subject.name AS subject, best.trials AS trials,
       best.log_evidence AS log_evidence, best.converged AS converged, size(rivals) AS compared,
       best.log_evidence - rivals[1].log_evidence AS margin, best.model AS model
ORDER BY subject
