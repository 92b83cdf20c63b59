// Each change of program on a trajectory, with a shortest `route` of mutations and the key mutations
// crossed. A key mutation is named by the program that it makes, and splits the behaviour tree in two:
// a change `gained` it by moving into that program's descendants, and `lost` it by moving out.
// That is defined only between two strategies of the network, and `standing` says if they are not.
// `trajectories` holds ids, or is null for all but the stale.
// :param {trajectories: null}
MATCH (found:Trajectory)-[:OF]->(subject:Subject)
WHERE coalesce(found.id IN $trajectories, NOT found.stale)
UNWIND range(1, size(found.path_name) - 1) AS at
WITH * WHERE found.path_name[at] <> found.path_name[at - 1]
OPTIONAL MATCH (before:Program {name: found.path_name[at - 1]})
OPTIONAL MATCH (after:Program {name: found.path_name[at]})
OPTIONAL MATCH route = shortestPath((before)-[:MUTATES_TO*]-(after))
OPTIONAL MATCH (before)-[edge:MUTATES_TO]-(after)
OPTIONAL MATCH (said:Mutation {code: CASE endNode(edge) WHEN after THEN edge.mutation ELSE edge.reversal END})
WITH *, CASE WHEN NOT (found.path_is_strategy[at - 1] AND found.path_is_strategy[at]) THEN 'no strategy'
             WHEN before IS NULL OR after IS NULL THEN 'not in atlas'
             WHEN before:Network AND after:Network THEN 'in network' ELSE 'outside network' END AS standing
WITH *, CASE standing WHEN 'in network' THEN [side IN [before, after] | COLLECT {
  MATCH (side)-[:BEHAVIOR_PARENT*0..]->(child)-[:BEHAVIOR_PARENT {key: true}]->()
  RETURN child.name ORDER BY child.rank
}] END AS keys
RETURN subject.name AS subject, found.path_session[at] AS session, found.path_first_trial[at] AS first_trial,
       CASE WHEN found.path_is_strategy[at - 1] THEN found.path_name[at - 1] END AS previous,
       CASE WHEN found.path_is_strategy[at] THEN found.path_name[at] END AS name,
       found.path_step[at] AS step, found.path_abrupt[at] AS abrupt,
       found.path_change_probability[at] AS change_probability, standing,
       [name IN keys[1] WHERE NOT name IN keys[0]] AS gained,
       [name IN keys[0] WHERE NOT name IN keys[1]] AS lost,
       CASE WHEN standing <> 'no strategy' THEN said.words END AS mutation,
       CASE WHEN standing <> 'no strategy' THEN [stop IN nodes(route) | stop.name] END AS route,
       found.id AS id
ORDER BY subject, id, first_trial
