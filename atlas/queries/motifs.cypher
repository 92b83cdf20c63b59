// Every motif, with how many programs express it: of all, and of the network.
CALL () {
  MATCH (:Network)-[:EXPRESSES]->(motif:Motif)
  RETURN motif, count(*) AS network
  UNION ALL
  MATCH (motif:Motif)
  WHERE motif.bayesian IS NOT NULL
  RETURN motif, 0 AS network
}
WITH motif, sum(network) AS in_network
RETURN motif.name AS motif, motif.bayesian AS bayesian, motif.group AS subgroup,
       motif.specificity AS specificity, in_network, COUNT { (motif)<-[:EXPRESSES]-() } AS programs
ORDER BY in_network DESC, programs DESC, motif
