// Draw a program with the good programs one mutation away, the lowest ranks first.
// :param {program: 'A10-B01', limit: 9}
OPTIONAL MATCH (program:Program)
WHERE program.name = $program OR program.rank = $program
OPTIONAL MATCH (program)-[edge:MUTATES_TO]-(neighbor:Good)
WITH * ORDER BY neighbor.rank LIMIT $limit
RETURN coalesce(program, 'This atlas has no program of that rank or name.') AS program, edge, neighbor
