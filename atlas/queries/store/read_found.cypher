// A match or a trajectory.
MATCH (found:Match|Trajectory {id: $id})-[:OF]->(:Subject {name: $subject})
RETURN properties(found) AS properties
