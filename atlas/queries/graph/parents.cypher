// For some ranks: the rank of the parent in a tree, or null if there is none.
UNWIND $ranks AS rank
MATCH (program:Program {rank: rank})
OPTIONAL MATCH (program)-[link:PERFORMANCE_PARENT|BEHAVIOR_PARENT|TREE_PARENT]->(parent)
WHERE coalesce(link.tree, CASE type(link) WHEN 'BEHAVIOR_PARENT' THEN 'behavior' ELSE 'performance' END) = $tree
RETURN rank, parent.rank AS source
