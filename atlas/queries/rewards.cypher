// Every program's reward, as two lists.
MATCH (program:Program)
WHERE program.rank IS NOT NULL AND program.reward IS NOT NULL
RETURN collect(program.rank) AS ranks, collect(program.reward) AS rewards
