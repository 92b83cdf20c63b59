// The motifs of one program, with the share of its behaviour that each adds.
// :param {program: 'A10-B20-B02'}
MATCH (program:Program)
WHERE program.name = $program OR program.rank = $program
MATCH (program)-[link:EXPRESSES]->(motif)
RETURN motif.name AS motif, link.share AS share, motif.bayesian AS bayesian,
       motif.group AS subgroup, motif.specificity AS specificity
ORDER BY size(motif), motif
