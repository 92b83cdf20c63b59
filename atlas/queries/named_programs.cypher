// Programs by canonical name or by rank, in the order given.
// :param {programs: ['A10-B01', 24]}
UNWIND $programs AS wanted
MATCH (program:Program)
WHERE program.name = wanted OR program.rank = wanted
RETURN program
