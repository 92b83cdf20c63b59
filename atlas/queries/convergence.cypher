// Pairs that are alike in behaviour but far apart in the behaviour tree, the farthest first.
// Likeness is their confusion over the geometric mean of their distinguishabilities: 1 for programs
// that behave the same. Only pairs in which one is among the other's ten confusions are considered.
// :param {min_likeness: 0.9, min_steps: 6}
MATCH (one:Network)-[link:CONFUSED_WITH]->(two)
WITH one, two, link.probability / sqrt(one.distinguishability * two.distinguishability) AS likeness
WHERE likeness >= $min_likeness
WITH CASE WHEN one.rank < two.rank THEN [one, two] ELSE [two, one] END AS pair, max(likeness) AS likeness
WITH pair[0] AS program, pair[1] AS other, likeness
WITH program, other, likeness,
     [(program)-[:BEHAVIOR_PARENT*0..]->(above) | above.rank] AS first,
     [(other)-[:BEHAVIOR_PARENT*0..]->(above) | above.rank] AS second
WITH program, other, likeness,
     size(first) + size(second) - 2 * size([rank IN first WHERE rank IN second]) AS steps
WHERE steps >= $min_steps
WITH *, [(program)-[:EXPRESSES]->(motif) | motif.name] AS ours,
     [(other)-[:EXPRESSES]->(motif) | motif.name] AS theirs
RETURN program, other.name AS other, likeness, steps,
       size([name IN ours WHERE name IN theirs]) AS shared_motifs
ORDER BY steps DESC, likeness DESC, program.rank, other
