// Every program's reward, with its name and rank, as three lists.
MATCH (program:Program)
WHERE program.rank IS NOT NULL AND program.reward IS NOT NULL
RETURN collect(program.name) AS names, collect(program.rank) AS ranks,
       collect(program.reward) AS rewards
