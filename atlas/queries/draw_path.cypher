// Draw a shortest chain of mutations between two programs.
// :param {program: 'A10-B01', other: 4}
OPTIONAL MATCH (first:Program), (last:Program)
WHERE (first.name = $program OR first.rank = $program) AND (last.name = $other OR last.rank = $other)
OPTIONAL MATCH route = shortestPath((first)-[:MUTATES_TO*0..]-(last))
RETURN coalesce(route, 'This atlas lacks one of these programs, or a chain between them.') AS route
