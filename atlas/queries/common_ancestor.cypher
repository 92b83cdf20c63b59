// The nearest ancestor that two programs share, and the steps up to it from each.
// Programs under different roots give no row.
// :param {program: 24, other: 5108, tree: 'performance'}
UNWIND [0, 1] AS side
WITH side, [$program, $other][side] AS wanted
MATCH (leaf:Program)
WHERE leaf.name = wanted OR leaf.rank = wanted
MATCH route = (leaf)
  (()-[link:PERFORMANCE_PARENT|BEHAVIOR_PARENT|TREE_PARENT]->()
   WHERE coalesce(link.tree, CASE type(link) WHEN 'BEHAVIOR_PARENT' THEN 'behavior' ELSE 'performance' END) = $tree)* (program)
WITH program, side, length(route) AS steps ORDER BY side
WITH program, collect(steps) AS steps
WHERE size(steps) = 2
WITH * ORDER BY steps[0] LIMIT 1
RETURN program, steps[0] AS steps_from_first, steps[1] AS steps_from_second
