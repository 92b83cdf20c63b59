// The ranks of the programs in the network.
MATCH (program:Program:Network)
WITH program.rank AS rank ORDER BY rank
RETURN collect(rank) AS ranks
