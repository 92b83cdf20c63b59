// How the good programs and the network would change with the reward that counts as good.
// `subtrees` counts the pieces into which those programs fall without their connectors.
// :param {thresholds: [0.27, 0.28, 0.29]}
MATCH (passing:Program)
WHERE passing.size <= 5 AND round(passing.reward, 12) >= reduce(low = 1.0, one IN $thresholds | CASE WHEN one < low THEN round(one, 12) ELSE low END)
MATCH (passing)-[:PERFORMANCE_PARENT*0..]->(member)
WITH member, max(passing.reward) AS best_below
OPTIONAL MATCH (member)-[:PERFORMANCE_PARENT]->(parent)
WITH collect([round(best_below, 12), round(member.reward, 12), round(coalesce(parent.reward, -1.0), 12)]) AS members
UNWIND $thresholds AS threshold
CALL (members, threshold) {
  WITH round(threshold, 12) AS bar
  UNWIND members AS member
  WITH bar, member
  WHERE member[0] >= bar
  RETURN count(*) AS network, count(CASE WHEN member[1] >= bar THEN 1 END) AS good,
         count(CASE WHEN member[1] >= bar > member[2] THEN 1 END) AS subtrees
}
RETURN threshold, good AS good_programs, network - good AS connectors,
       network AS network_programs, subtrees
