// How many programs have been measured, which is done in rank order.
MATCH (program:Program)
RETURN count(program.distinguishability) AS measured
