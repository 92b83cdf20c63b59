// The good programs, and the connectors that join them up.
MATCH (program:Network)
WHERE program.rank IS NOT NULL
RETURN program
ORDER BY program.rank
