// Each match's posterior mass on a program and its descendants in a tree; with a null `program`, on
// each ancestor of its best program, root first. `matches` holds ids, or is null for all but the stale.
// :param {matches: null, program: 'A10-B20-B02', tree: 'performance'}
MATCH (found:Match)-[:OF]->(subject:Subject)
WHERE coalesce(found.id IN $matches, NOT found.stale)
OPTIONAL CALL (found) {
  WITH found.candidate_name AS names, found.candidate_posterior AS posteriors
  WHERE found.verdict = 'strategy'
  UNWIND range(0, size(names) - 1) AS at
  MATCH route = (leaf:Program {name: names[at]})
    (()-[link:PERFORMANCE_PARENT|BEHAVIOR_PARENT|TREE_PARENT]->()
     WHERE coalesce(link.tree, CASE type(link) WHEN 'BEHAVIOR_PARENT' THEN 'behavior' ELSE 'performance' END) = $tree)* (above)
  WHERE $tree <> 'behavior' OR leaf:Network
  WITH above, sum(posteriors[at]) AS mass, max(CASE at WHEN 0 THEN length(route) END) AS steps
  WHERE coalesce(above.name = $program, steps IS NOT NULL)
  RETURN above.name AS ancestor, steps, mass
}
RETURN subject.name AS subject, found.verdict AS verdict, coalesce(ancestor, $program) AS ancestor,
       steps, mass, found.id AS id
ORDER BY subject, id, steps DESC
