// The motifs of a subgroup, or with null of each, the most prevalent first. With `own`, only the
// non-Bayesian ones that are more prevalent here than in any other subgroup.
// :param {subgroup: 1, own: true}
MATCH (motif:Motif)-[link:PREVALENT_IN]->(subgroup:Subgroup)
WHERE ($subgroup IS NULL OR subgroup.number = $subgroup)
  AND (NOT $own OR NOT motif.bayesian AND motif.group = subgroup.number)
RETURN subgroup.number AS subgroup, motif.name AS motif, link.prevalence AS prevalence,
       motif.specificity AS specificity, motif.bayesian AS bayesian
ORDER BY subgroup, prevalence DESC, motif
