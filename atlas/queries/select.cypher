// Programs and their attributes. Every question that lists programs is filtered by this one.
// Any key of `where` may be left out.
// :param {where: {size: [4], good: true, motif: ['lw'], limit: 10}}
MATCH (program:Program)
WITH *
WHERE CASE WHEN keys($where) IN [[], ['limit']] THEN true ELSE
      ($where.size IS NULL OR program.size IN $where.size)
  AND ($where.good IS NULL OR program:Good = $where.good)
  AND ($where.network IS NULL OR program:Network = $where.network)
  AND ($where.connector IS NULL OR program:Connector = $where.connector)
  AND ($where.structurally_bayesian IS NULL OR program:StructurallyBayesian = $where.structurally_bayesian)
  AND ($where.distinguishable IS NULL OR program:Network AND program:Distinguishable = $where.distinguishable)
  AND ($where.behaviorally_bayesian IS NULL OR program:Network AND program:BehaviorallyBayesian = $where.behaviorally_bayesian)
  AND ($where.min_reward IS NULL OR round(program.reward, 12) >= round($where.min_reward, 12))
  AND ($where.max_reward IS NULL OR round(program.reward, 12) <= round($where.max_reward, 12))
  AND ($where.programs IS NULL OR program.name IN $where.programs)
  AND ($where.subgroup IS NULL OR EXISTS { (program)-[:IN_SUBGROUP]->(group) WHERE group.number IN $where.subgroup })
  AND ($where.motif IS NULL OR COUNT { (program)-[:EXPRESSES]->(motif) WHERE motif.name IN $where.motif } = size($where.motif))
END
WITH * LIMIT coalesce($where.limit, 1000000000)
RETURN program.name AS name, program.rank AS rank, program.size AS size, program.reward AS reward,
       program:Good AS good, program:Network AS network, program:Connector AS connector,
       program.wiring_length AS wiring_length, program.distinguishability AS distinguishability,
       program.bayesian_distinguishability AS bayesian_distinguishability,
       CASE WHEN program:Network THEN program:Distinguishable END AS distinguishable,
       program:StructurallyBayesian AS structurally_bayesian,
       CASE WHEN program:Network THEN program:BehaviorallyBayesian END AS behaviorally_bayesian,
       CASE WHEN program:Distinguishable THEN head(COLLECT { MATCH (program)-[:IN_SUBGROUP]->(group) RETURN group.number }) END AS subgroup
