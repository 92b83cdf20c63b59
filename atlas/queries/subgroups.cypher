// The subgroups, each with its best program and its five most prevalent non-Bayesian motifs.
MATCH (subgroup:Subgroup)<-[:IN_SUBGROUP]-(member:Program)
WITH subgroup, member ORDER BY member.reward DESC, member.rank
WITH subgroup, count(*) AS programs, head(collect(member.name)) AS best, avg(member.reward) AS mean_reward
RETURN subgroup.number AS subgroup, programs, best, mean_reward,
       COLLECT {
         MATCH (motif {bayesian: false})-[link:PREVALENT_IN]->(subgroup)
         WHERE motif.group = subgroup.number
         RETURN motif.name ORDER BY link.prevalence DESC, motif.name LIMIT 5
       } AS motifs
ORDER BY subgroup
