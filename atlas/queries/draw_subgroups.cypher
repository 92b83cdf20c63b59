// Draw each subgroup with its best programs and the most prevalent of its own motifs.
// :param {programs: 1, motifs: 1}
OPTIONAL MATCH (subgroup:Subgroup)
WITH subgroup ORDER BY subgroup.number
RETURN coalesce(subgroup, 'This atlas has too few distinguishable programs to form subgroups.') AS subgroup,
       COLLECT {
         MATCH path = (member:Program)-[:IN_SUBGROUP]->(subgroup)
         RETURN path ORDER BY member.reward DESC, member.rank LIMIT $programs
       } AS programs,
       COLLECT {
         MATCH path = (motif:Motif {bayesian: false})-[link:PREVALENT_IN]->(subgroup)
         WHERE motif.group = subgroup.number
         RETURN path ORDER BY link.prevalence DESC, motif.name LIMIT $motifs
       } AS motifs
