// How many programs and mutation edges there are, and how many programs of each class.
RETURN COUNT { (:Program) } AS programs, COUNT { ()-[:MUTATES_TO]->() } AS edges,
       COUNT { (:Good:Program) } AS good, COUNT { (:Connector:Program) } AS connectors,
       COUNT { (:Network:Program) } AS network
