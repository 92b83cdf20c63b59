// Every program's size and reward, as two lists.
MATCH (program:Program)
WHERE program.rank IS NOT NULL AND program.size IS NOT NULL AND program.reward IS NOT NULL
RETURN collect(program.size) AS sizes, collect(program.reward) AS rewards
