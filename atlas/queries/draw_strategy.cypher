// Draw a subject's latest match, the programs that it supports most, and the lineage of the best.
// A null `subject` takes the first three by name.
// :param {subject: null, limit: 3}
OPTIONAL MATCH owner = (found:Match)-[:OF]->(subject:Subject)
WHERE $subject IS NULL OR subject.name = $subject
WITH * ORDER BY coalesce(found.stale, false), found.saved DESC, found.id
WITH subject, head(collect(found)) AS found, head(collect(owner)) AS owner
ORDER BY subject.name LIMIT 3
WITH owner, found, COLLECT {
  MATCH path = (found)-[support:SUPPORTS]->(program:Program)
  WHERE found.verdict = 'strategy'
  RETURN path ORDER BY support.posterior DESC, program.rank LIMIT $limit
} AS supported
WITH *, last(nodes(head(supported))) AS best
RETURN CASE
         WHEN owner IS NULL THEN 'No match is stored' + coalesce(' for ' + $subject, '') + '. Run `atlas match FILE`, then draw again.'
         WHEN found.verdict = 'strategy' THEN owner
         ELSE last(nodes(owner)).name + ' shows no strategy: no program does better than ' + found.verdict + '.'
       END AS subject,
       supported, [(best)-[:PERFORMANCE_PARENT*0..]->(child)-[link:PERFORMANCE_PARENT]->(parent) | [child, link, parent]] AS lineage
