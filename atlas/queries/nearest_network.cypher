// The network program that is fewest mutations from each of some programs, and among equals the lowest
// rank. With a null `programs`: from the best program of each stored match that found a strategy.
// :param {programs: ['A10-B01', 'A11-B00']}
UNWIND coalesce($programs, COLLECT {
  MATCH (found:Match {verdict: 'strategy'}) RETURN DISTINCT found.candidate_name[0]
}) AS name
MATCH (start:Program {name: name})
// Widen a ring of mutations until it touches the network.
WITH name, reduce(ring = {steps: 0, programs: [start]}, step IN range(1, 30) |
  CASE WHEN any(program IN ring.programs WHERE program:Network) THEN ring
  ELSE {steps: step, programs: COLLECT {
    UNWIND ring.programs AS program MATCH (program)-[:MUTATES_TO]-(next) RETURN DISTINCT next
  }} END) AS ring
UNWIND ring.programs AS program
WITH name, ring.steps AS steps, program WHERE program:Network
WITH * ORDER BY program.rank
RETURN name, head(collect(program.name)) AS nearest, steps AS steps_to_network
