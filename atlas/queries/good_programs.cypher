// The programs that earn at least as much as win-stay, lose-go.
MATCH (program:Good)
WHERE program.rank IS NOT NULL
RETURN program
ORDER BY program.rank
