// Draw a program's ancestors in the performance tree and, inside the network, the behaviour tree.
// :param {program: 24}
OPTIONAL MATCH (leaf:Program)
WHERE leaf.name = $program OR leaf.rank = $program
OPTIONAL CALL (leaf) {
  MATCH (leaf)-[:PERFORMANCE_PARENT*0..]->(child)-[link:PERFORMANCE_PARENT]->(parent)
  RETURN child, link, parent
  UNION
  MATCH (leaf)-[:BEHAVIOR_PARENT*0..]->(child)-[link:BEHAVIOR_PARENT]->(parent)
  OPTIONAL MATCH (child)-[key:KEY_MUTATION]->(parent)
  RETURN child, coalesce(key, link) AS link, parent
}
RETURN coalesce(child, leaf, 'This atlas has no program of that rank or name.') AS program, link, parent
