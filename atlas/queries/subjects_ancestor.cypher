// The nearest ancestor in a tree that the best programs of some matches share, and the steps up to it
// from each. It is null if one has no strategy, or no place in the tree. `matches` holds ids, or is
// null for all but the stale.
// :param {matches: null, tree: 'performance'}
MATCH (found:Match)-[:OF]->(subject:Subject)
WHERE coalesce(found.id IN $matches, NOT found.stale)
WITH collect({subject: subject.name, verdict: found.verdict, id: found.id, line: COLLECT {
  MATCH route = (leaf:Program {name: found.candidate_name[0]})
    (()-[link:PERFORMANCE_PARENT|BEHAVIOR_PARENT|TREE_PARENT]->()
     WHERE coalesce(link.tree, CASE type(link) WHEN 'BEHAVIOR_PARENT' THEN 'behavior' ELSE 'performance' END) = $tree)* (above)
  WHERE found.verdict = 'strategy' AND ($tree <> 'behavior' OR leaf:Network)
  RETURN above.name ORDER BY length(route)
}}) AS members
WITH members, head([name IN members[0].line WHERE all(other IN members WHERE name IN other.line)]) AS ancestor
UNWIND members AS member
RETURN member.subject AS subject, member.verdict AS verdict, ancestor,
       head([at IN range(0, size(member.line) - 1) WHERE member.line[at] = ancestor]) AS steps,
       member.id AS id
ORDER BY subject, id
