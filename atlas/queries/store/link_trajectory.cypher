// Join a trajectory, or with a null `id` every one, to the programs on its path that the atlas has.
MATCH (found:Trajectory)-[:OF]->(:Subject)
WHERE $id IS NULL OR found.id = $id
CALL (found) {
  MATCH (found)-[old:VISITS]->(program:Program)
  WHERE NOT program.name IN found.path_name AND keys(old) = ['sessions']
  DELETE old
}
UNWIND range(0, size(found.path_name) - 1) AS at
WITH found, found.path_name[at] AS name, collect(DISTINCT found.path_session[at]) AS sessions
MATCH (program:Program {name: name})
MERGE (found)-[link:VISITS]->(program)
SET link.sessions = sessions
RETURN count(*) AS edges
