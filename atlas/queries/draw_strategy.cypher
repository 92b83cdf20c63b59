// Draw a subject's latest match, the programs that it supports most, and the lineage of the best.
// A null `subject` takes the first three by name.
// :param {subject: null, limit: 3}
OPTIONAL MATCH owner = (found:Match)-[:OF]->(subject:Subject)
WHERE $subject IS NULL OR subject.name = $subject
WITH * ORDER BY coalesce(found.stale, false), found.saved DESC, found.id
WITH subject, head(collect(found)) AS found, head(collect(owner)) AS owner
ORDER BY subject.name LIMIT 3
WITH owner, COLLECT {
  MATCH path = (found)-[support:SUPPORTS]->(program:Program)
  RETURN path ORDER BY support.posterior DESC, program.rank LIMIT $limit
} AS supported
WITH *, last(nodes(head(supported))) AS best
RETURN coalesce(owner, 'No match is stored' + coalesce(' for ' + $subject, '') + '. Run `atlas match FILE`, then draw again.') AS subject,
       supported, [(best)-[:PERFORMANCE_PARENT*0..]->(child)-[link:PERFORMANCE_PARENT]->(parent) | [child, link, parent]] AS lineage
