// Draw the key mutations with the most descendants, and the behaviour tree from them to its root.
// :param {limit: 10}
OPTIONAL MATCH (mutant:Program)-[:KEY_MUTATION]->()
WITH mutant, COUNT { (mutant)<-[:BEHAVIOR_PARENT*]-() } AS descendants
ORDER BY descendants DESC, mutant.rank LIMIT $limit
OPTIONAL MATCH (mutant)-[:BEHAVIOR_PARENT*0..]->(child)-[link:BEHAVIOR_PARENT]->(parent)
OPTIONAL MATCH (child)-[key:KEY_MUTATION]->(parent)
RETURN DISTINCT coalesce(child, 'This atlas has no key mutation.') AS program,
       coalesce(key, link) AS link, parent
