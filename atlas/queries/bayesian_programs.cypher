// The programs that discretise the ideal observer.
MATCH (program:StructurallyBayesian)
WHERE program.rank IS NOT NULL
RETURN program
ORDER BY program.rank
