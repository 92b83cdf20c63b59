// Whose weight passed a value, and where it first did: a row for each fit that is not stale.
// It must be beyond the value by `reach` standard deviations; 1.96 asks for the whole 95% interval.
// `trial` counts from 1 through all the fit's sessions.
// :param {weight: 'bias', value: 1.0, below: false, reach: 0.0}
MATCH (subject:Subject)<-[:OF]-(fit:Fit {stale: false})-[:HAS_WEIGHT]->(weight:Weight {name: $weight})
WHERE CASE WHEN $below THEN weight.min < $value ELSE weight.max > $value END
WITH subject, fit, weight.values AS values, weight.std AS std, CASE WHEN $below THEN -1 ELSE 1 END AS sign
CALL (values, std, sign) {
  UNWIND range(0, coalesce(size(values), 0) - 1) AS at
  WITH at WHERE sign * (values[at] - $value) > $reach * std[at]
  RETURN at LIMIT 1
}
WITH subject, fit, at, values[at] AS value, [first IN fit.first_trials WHERE first <= at + 1] AS begun
RETURN subject.name AS subject, fit.sessions[size(begun) - 1] AS session, at + 1 AS trial,
       at + 2 - begun[-1] AS trial_in_session, value, fit.id AS id, fit.model AS model
ORDER BY subject, id
