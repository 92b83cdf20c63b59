// The paper's Fig. 4D. The network's programs above chance fall into three ensembles: those both
// structurally and behaviourally Bayesian, the distinguishable non-Bayesian ones, and the rest.
// A motif is unique to an ensemble if no other expresses it; the rate is those per program.
// :param {chance: 0.25}
MATCH (program:Program:Network)
WHERE round(program.reward, 12) > round($chance, 12)
WITH program, CASE
  WHEN program:StructurallyBayesian AND program:BehaviorallyBayesian THEN 'bayesian'
  WHEN program:Distinguishable AND NOT program:BehaviorallyBayesian THEN 'distinguishable'
  ELSE 'indistinguishable'
END AS ensemble
OPTIONAL MATCH (program)-[:EXPRESSES]->(motif)
WITH ensemble, count(DISTINCT program) AS programs, collect(DISTINCT motif.name) AS motifs
WITH collect({ensemble: ensemble, programs: programs, motifs: motifs}) AS ensembles
UNWIND ensembles AS own
WITH own, size([name IN own.motifs WHERE single(one IN ensembles WHERE name IN one.motifs)]) AS unique
RETURN own.ensemble AS ensemble, own.programs AS programs, size(own.motifs) AS expressed,
       size(own.motifs) - unique AS shared, unique, toFloat(unique) / own.programs AS rate
ORDER BY ensemble
