// One program, with its parent and the number of its neighbours.
// :param {program: 'A10-B20-B02'}
MATCH (program:Program)
WHERE program.name = $program OR program.rank = $program
RETURN program, COUNT { (program)-[:MUTATES_TO]-() } AS degree,
       head([(program)-[:PERFORMANCE_PARENT]->(parent) | parent.name]) AS performance_parent
