// Add motifs.
UNWIND $rows AS row
MERGE (motif:Motif {name: row.motif})
SET motif.bayesian = row.bayesian, motif.group = row.group, motif.specificity = row.specificity
