// The counts that the paper reports, in one row.
// :param {chance: 0.25}
MATCH (program:Program:Network)
WITH program, program:Distinguishable AND NOT program:BehaviorallyBayesian AS novel
RETURN count(CASE WHEN program:Connector AND round(program.reward, 12) <= round($chance, 12) THEN 1 END) AS poor_connectors,
       min(CASE WHEN program:Distinguishable THEN program.distinguishability END) AS threshold,
       count(CASE WHEN program:Distinguishable THEN 1 END) AS distinguishable_programs,
       count(CASE WHEN novel THEN 1 END) AS distinguishable_not_bayesian,
       count(CASE WHEN program:StructurallyBayesian THEN 1 END) AS bayesian_in_network,
       count(CASE WHEN program:StructurallyBayesian AND program:Good THEN 1 END) AS bayesian_good
