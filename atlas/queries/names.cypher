// The names of programs given by name or rank; null for one that is not in the atlas.
// :param {programs: ['A10-B01', 24]}
UNWIND $programs AS wanted
OPTIONAL MATCH (program:Program)
WHERE program.name = wanted OR program.rank = wanted
RETURN wanted, CASE WHEN program.rank IS NOT NULL THEN program.name END AS name
