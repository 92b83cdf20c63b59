// The motifs of each program on a lineage, root first, and those gained and lost at each step.
// :param {program: 'A10-B20-B02', tree: 'performance'}
MATCH (leaf:Program)
WHERE leaf.name = $program OR leaf.rank = $program
MATCH route = (leaf)
  (()-[link:PERFORMANCE_PARENT|BEHAVIOR_PARENT|TREE_PARENT]->()
   WHERE coalesce(link.tree, CASE type(link) WHEN 'BEHAVIOR_PARENT' THEN 'behavior' ELSE 'performance' END) = $tree)* ()
WITH reverse(nodes(route)) AS line ORDER BY length(route) DESC LIMIT 1
UNWIND range(0, size(line) - 1) AS depth
WITH depth, line[depth] AS program, CASE WHEN depth > 0 THEN line[depth - 1] END AS parent
WITH depth, program, coalesce([(parent)-[:EXPRESSES]->(motif) | motif.name], []) AS before,
     COLLECT { MATCH (program)-[:EXPRESSES]->(motif) RETURN motif.name AS name ORDER BY size(name), name } AS motifs
RETURN program, depth, motifs, [name IN motifs WHERE NOT name IN before] AS gained,
       COLLECT { UNWIND before AS name WITH name WHERE NOT name IN motifs RETURN name ORDER BY size(name), name } AS lost
ORDER BY depth
