// Draw the key mutations with the most descendants, and the behaviour tree from them to its root.
// The rows come branch by branch, which keeps the Browser's layout from tangling.
// :param {limit: 8}
OPTIONAL MATCH (mutant:Network)-[:KEY_MUTATION]->()
WITH mutant, COUNT { (mutant)<-[:BEHAVIOR_PARENT*]-() } AS descendants
ORDER BY descendants DESC, mutant.rank LIMIT $limit
OPTIONAL MATCH (mutant)-[:BEHAVIOR_PARENT*0..]->(program)
WITH DISTINCT program
OPTIONAL MATCH (program)-[link:BEHAVIOR_PARENT]->()
OPTIONAL MATCH (program)-[key:KEY_MUTATION]->()
WITH *, reverse([(program)-[:BEHAVIOR_PARENT*0..]->(above) | above.rank]) AS branch
RETURN coalesce(program, 'This atlas has no key mutation.') AS program, coalesce(key, link) AS link
ORDER BY branch
