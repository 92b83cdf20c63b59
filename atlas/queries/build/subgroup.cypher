// Add one subgroup, with its members and the prevalence of each of their motifs.
MERGE (subgroup:Subgroup {number: $number, programs: size($ranks)})
WITH subgroup
CALL (subgroup) {
  UNWIND $ranks AS rank
  MATCH (program:Program {rank: rank})
  MERGE (program)-[:IN_SUBGROUP]->(subgroup)
}
UNWIND $motifs AS row
MATCH (motif:Motif {name: row.motif})
MERGE (motif)-[:PREVALENT_IN {prevalence: row.prevalence}]->(subgroup)
