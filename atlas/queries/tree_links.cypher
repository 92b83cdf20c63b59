// Each program of a tree with its parent, and Eq. 6's z-score of an attribute across that link.
// A list of `values` by rank, if not null, stands in for the attribute.
// :param {tree: 'performance', attribute: 'reward', values: null}
MATCH (any:Program)
WITH stDevP(coalesce($values[any.rank], any[$attribute])) AS spread
MATCH (program)-[link:PERFORMANCE_PARENT|BEHAVIOR_PARENT|TREE_PARENT]->(parent)
WHERE coalesce(link.tree, CASE type(link) WHEN 'BEHAVIOR_PARENT' THEN 'behavior' ELSE 'performance' END) = $tree
WITH program, parent, spread,
     coalesce($values[program.rank] - $values[parent.rank], program[$attribute] - parent[$attribute]) AS rise
RETURN program, parent.name AS parent, CASE WHEN spread > 0 THEN rise / spread ELSE 0.0 * rise END AS z
ORDER BY program.rank
