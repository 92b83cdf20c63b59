// For a run of ranks: each program's two distinguishabilities, and the motifs that it expresses.
UNWIND range(0, size($overall) - 1) AS at
MATCH (program:Program {rank: $first + at})
SET program.distinguishability = $overall[at], program.bayesian_distinguishability = $bayesian[at]
WITH collect(program) AS programs
UNWIND $motifs AS row
MATCH (motif:Motif {name: row.motif})
WITH programs, motif, row.position AS positions, row.share AS shares
UNWIND range(0, size(positions) - 1) AS at
WITH programs[positions[at]] AS program, motif, shares[at] AS share
CREATE (program)-[:EXPRESSES {share: share}]->(motif)
