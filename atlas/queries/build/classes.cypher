// Give some programs a label.
UNWIND $ranks AS rank
MATCH (program:Program {rank: rank})
SET program:$($label)
